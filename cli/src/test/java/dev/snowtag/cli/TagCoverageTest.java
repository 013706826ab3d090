package dev.snowtag.cli;

import static dev.snowtag.cli.Account.EMULATOR;
import static dev.snowtag.cli.Account.ask;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.History.View;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TagCoverageTest {
  @BeforeEach
  void tenCreditsFromSixSessions() {
    Account.has(
        hours(1, 0, 2, "ETL").tag("app", "billing"),
        hours(1, 2, 2, "ETL").with("QUERY_ID", "look-up").with("WAREHOUSE_SIZE", null),
        hours(2, 2, 3.5, "OLD"),
        hours(3, 3.5, 6.5, "SPARK").with("QUERY_TAG", "nightly"),
        hours(4, 6.5, 7.5, "NEW"),
        hours(5, 7.5, 9.5, "ANA"),
        hours(6, 9.5, 10, "LATE"),
        hours(7, 10, 12, "CLI").tag("app", "snowtag"));
    EMULATOR
        .history()
        .add(
            View.SESSIONS,
            List.of(
                session(1, "JDBC 4.4.1"),
                session(2, "JDBC 3.9.2"),
                session(3, "JDBC 3.13.30"),
                session(3, "JDBC 3.13.30"),
                session(4, "JDBC 4.10.0"),
                session(5, "PythonConnector 3.12.0")));
  }

  @Test
  void listsTheUntaggedJdbcWorkloadsDearestFirst() {
    Cli answer = ask("coverage", "-o", "json");

    assertThat(answer.fields("user_name", "driver_version", "supported", "credits", "application"))
        .containsExactly(
            "SPARK 3.13.30 true 3 com.acme.Job3",
            "OLD 3.9.2 false 1.5 com.acme.Job2",
            "NEW 4.10.0 null 1 com.acme.Job4",
            "LATE null null 0.5 null");
    assertThat(answer.rows().get(0))
        .containsEntry("query_tag", "nightly")
        .containsEntry("share", 0.3)
        .containsEntry("tagged_share", 0.2);
    assertThat(ask("coverage").out())
        .contains("tagged 20.0% of the credits: 2.00 of 10.00. Clients other than JDBC used 20.0%.")
        .containsPattern("OLD +JDBC 3.9.2 +no: upgrade it")
        .contains("it lags by up to 3 hours");
  }

  @Test
  void withoutTheViewItNamesTheRoleAndListsEveryUser() {
    EMULATOR.history().allowAccountUsage(false);

    Cli answer = ask("coverage", "-o", "json");

    assertThat(answer.fields("user_name")).containsExactly("SPARK", "ANA", "OLD", "NEW", "LATE");
    assertThat(answer.err()).contains("tagged 20.0%", "SNOWFLAKE.SECURITY_VIEWER");
  }

  private static Past hours(int session, double from, double to, String user) {
    return query("q" + session, from * 3600, to * 3600).session(session).with("USER_NAME", user);
  }

  private static Map<String, Object> session(int id, String client) {
    return Map.of(
        "SESSION_ID",
        id,
        "CREATED_ON",
        Past.at(-30 * 86_400),
        "CLIENT_APPLICATION_ID",
        client,
        "CLIENT_ENVIRONMENT",
        "{\"APPLICATION\":\"com.acme.Job" + id + "\"}");
  }
}
