package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.EMULATOR;
import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private static final String OWN = " from table(information_schema.query_history_by_session()) ";

  private final History history = EMULATOR.history();
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Jdbc.connect();
    history.clear();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void bindValuesAreKeptAndAStatementWithNoneHasAnEmptyArray() throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("select ?")) {
      for (String value : List.of("red", "blue", "red")) {
        statement.setString(1, value);
        statement.execute();
      }
    }
    run(connection, "select 1");
    assertThat(
            rows(
                connection,
                "select query_text, count(distinct bind_values), max(array_size(bind_values))"
                    + OWN
                    + "where execution_status = 'SUCCESS' group by 1 order by 1"))
        .containsExactly("select 1|1|0", "select ?|2|1");
    assertThat(rows(connection, "show hybrid tables in account limit 1")).isEmpty();
  }

  @Test
  void eachQueryHasItsOutcomeAndTimes() throws SQLException {
    run(
        connection,
        "/* gone */ create table t (a int) -- kept",
        "insert into t values (1), (2)",
        "select system$wait(50, 'milliseconds')");
    assertFails(connection, "select * from missing", 2003, "MISSING");
    assertThat(
            rows(
                connection,
                "select query_type, execution_status, error_code, rows_produced, warehouse_size"
                    + OWN
                    + "order by query_id"))
        .containsExactly(
            "CREATE_TABLE|SUCCESS|null|0|null",
            "INSERT|SUCCESS|null|2|X-Small",
            "SELECT|SUCCESS|null|1|X-Small",
            "UNKNOWN|FAILED_WITH_ERROR|2003|null|null",
            "UNKNOWN|RUNNING|null|null|null");
    assertThat(one(connection, "select query_text" + OWN + "where query_type = 'CREATE_TABLE'"))
        .isEqualTo("create table t (a int) -- kept");
    assertThat(
            one(
                connection,
                "select execution_time >= 50, total_elapsed_time = datediff(ms, start_time, end_time)"
                    + OWN
                    + "where query_text like 'select system%'"))
        .isEqualTo("TRUE|TRUE");
  }

  @Test
  void childrenKeepTheSessionsTag() throws SQLException {
    run(connection, "alter session set query_tag = 'session' multi_statement_count = 0");
    try (Statement statement = connection.createStatement()) {
      statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", "own");
      statement.execute("select 1; select 2");
    }
    assertThat(
            rows(
                connection,
                "select query_type, query_tag"
                    + OWN
                    + "where query_text rlike 'select [12].*' order by query_id"))
        .containsExactly("MULTI_STATEMENT|own", "SELECT|session", "SELECT|session");
  }

  @Test
  void theFunctionCutsBeforeItFilters() throws SQLException {
    Instant start = Instant.now().minus(Duration.ofHours(2)).truncatedTo(ChronoUnit.SECONDS);
    history.add(
        History.View.QUERY_HISTORY,
        IntStream.range(0, 12_000)
            .mapToObj(
                i ->
                    Map.of(
                        "query_tag",
                        "n" + i,
                        "user_name",
                        "ETL",
                        "start_time",
                        start,
                        "end_time",
                        start.plusMillis(i)))
            .toList());
    String count = "select count(*) from table(information_schema.query_history%s)";
    assertThat(one(connection, count.formatted("()"))).isEqualTo("100");
    assertThat(
            one(connection, count.formatted("(result_limit => 10000)") + " where query_tag = 'n0'"))
        .isEqualTo("0");
    assertThat(
            one(
                connection,
                count.formatted(
                    "_by_user('etl', end_time_range_end => to_timestamp_ltz("
                        + (start.toEpochMilli() + 4)
                        + ", 3))")))
        .isEqualTo("5");
    assertFails(connection, count.formatted("(result_limit => 10001)"), 1008, "RESULT_LIMIT");
    assertThatThrownBy(
            () ->
                run(
                    connection,
                    count.formatted(
                        "(end_time_range_start => dateadd(day, -8, current_timestamp()))")))
        .hasMessageContaining("7 days");
  }

  @Test
  void theViewsLagAndCanBeDenied() throws SQLException {
    Instant now = Instant.now();
    history.add(
        History.View.WAREHOUSE_METERING_HISTORY,
        List.of(
            Map.of("START_TIME", now.minusSeconds(3600), "END_TIME", now, "CREDITS_USED", 0.25)));
    String credits =
        "select sum(credits_used) from snowflake.account_usage.warehouse_metering_history";
    String failures =
        "select error_code from snowflake.account_usage.query_history where execution_status = 'FAIL'";
    assertFails(connection, "select * from missing", 2003, "MISSING");
    assertThat(one(connection, credits)).isEqualTo("null");
    assertThat(rows(connection, failures)).isEmpty();

    Arrays.stream(History.View.values()).forEach(view -> history.setLag(view, Duration.ZERO));
    assertThat(one(connection, credits)).isEqualTo("0.250000000");
    assertThat(rows(connection, failures)).containsExactly("2003");

    history.allowAccountUsage(false);
    assertFails(connection, credits, 2003, "not authorized");
    history.allowAccountUsage(true);
  }

  @Test
  void aLoginIsASessionWithItsDriverAndApplication() throws SQLException {
    history.setLag(History.View.SESSIONS, Duration.ZERO);
    try (Connection job = Jdbc.connect()) {
      String own = " from snowflake.account_usage.sessions where session_id = current_session()";

      assertThat(one(job, "select client_application_id" + own))
          .isEqualTo("JDBC " + job.getMetaData().getDriverVersion());
      assertThat(one(job, "select parse_json(client_environment):APPLICATION::varchar" + own))
          .isEqualTo(System.getProperty("sun.java.command").split(" ", 2)[0]);
    }
  }

  @Test
  void aBadRowAddsNothing() throws SQLException {
    Instant now = Instant.now();
    List<Map<String, Object>> rows =
        List.of(
            Map.of("START_TIME", now, "END_TIME", now, "USER_NAME", "GHOST"),
            Map.of("COLOUR", "red"));
    assertThatThrownBy(() -> history.add(History.View.QUERY_HISTORY, rows))
        .hasMessageContaining("no column COLOUR");
    assertThat(
            rows(
                connection,
                "select * from table(information_schema.query_history_by_user('ghost'))"))
        .isEmpty();
  }
}
