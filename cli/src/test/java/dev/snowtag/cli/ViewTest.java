package dev.snowtag.cli;

import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewTest {
  @Test
  void theViewHasTheTagsKeysAndGivesTheJobItsOwnTagBack() throws SQLException {
    Account.has(
        query("ours", 0, 1).tag("run", "r", "caller", "Job.a", "line", 7),
        query("text", 1, 2).tag("run", "r", "prior", "nightly"),
        query("json", 2, 3)
            .tag("run", "theirs", "snowtag_run", "r", "app", "orders", "cost centre", "42"),
        query("foreign", 3, 4).with("QUERY_TAG", "{\"app\":\"dbt\"}"),
        query("call", 10, 20).call(1).tag("run", "r"),
        query("inside", 11, 12).session(1).with("QUERY_TAG", "session"));
    List<String> rows = new ArrayList<>();

    try (Connection connection = Account.EMULATOR.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          Cli.run(
                  "view",
                  "--name",
                  "tagged_queries",
                  "--label",
                  "cost centre,tag,App,user_name,TAG_tag")
              .succeeded()
              .out());
      ResultSet result =
          statement.executeQuery(
              "SELECT query_id, run, \"COST CENTRE\", parent_query_id, original_tag FROM tagged_queries ORDER BY start_time");
      while (result.next()) {
        rows.add(
            String.join(
                " ",
                result.getString(1),
                result.getString(2),
                result.getString(3),
                result.getString(4),
                result.getString(5)));
      }
    }

    assertThat(rows)
        .containsExactly(
            "ours r null null null",
            "text r null null nightly",
            "json r 42 null {\"cost centre\":\"42\",\"run\":\"theirs\"}",
            "foreign null null null {\"app\":\"dbt\"}",
            "call r null null null",
            "inside r null call session");
  }
}
