package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.source.local.LocalDatabase;
import dev.snowtag.cli.source.local.QueryTypes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryTypesTest {
  @Test
  void theSemicolonsOfABodyEndNoStatement() throws SQLException {
    String procedure = "create procedure p() as $$ begin select $1; return ?; end $$";
    List<String> types = new ArrayList<>();
    try (LocalDatabase database = new LocalDatabase(0)) {
      for (String sql : List.of(procedure, procedure + "; call p()", "select $1; select ?")) {
        database.duck(
            "SELECT " + QueryTypes.of(LocalDatabase.literal(sql)) + " AS kind",
            row -> types.add(row.text("kind")));
      }
    }

    assertThat(types).containsExactly("CREATE", "MULTI_STATEMENT", "MULTI_STATEMENT");
  }
}
