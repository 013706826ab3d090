package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.History.View;
import dev.snowtag.emulator.RequestLog;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CancelTest {
  @AutoClose private static final Emulator EMULATOR = Emulator.start();

  private Connection job;
  private String acme;
  private String acmeAgain;
  private String globex;

  @BeforeEach
  void startThreeQueries() throws SQLException {
    EMULATOR.history().clear();
    job = DriverManager.getConnection(EMULATOR.jdbcUrl("shop") + "&warehouse=shop_wh");
    send("CREATE TABLE IF NOT EXISTS orders (id INT)");
    acme = start("acme", "SELECT SYSTEM$WAIT(600) FROM orders");
    acmeAgain = start("acme", "SELECT SYSTEM$WAIT(601)");
    globex = start("globex", "SELECT SYSTEM$WAIT(602)");
  }

  @AfterEach
  void stopThem() throws SQLException {
    send("SELECT SYSTEM$CANCEL_ALL_QUERIES(CURRENT_SESSION())");
    assertThat(running()).isEmpty();
    job.close();
  }

  @Test
  void itListsWhatItWouldStopAndStopsThatOnlyWithYes() throws SQLException {
    Cli listed = cancel("--where", "tenant=acme").succeeded();

    assertThat(listed.out())
        .containsPattern("would stop +" + acme + " .* Exports.run:31 +web-1:7 +SELECT")
        .contains(acmeAgain, "Nothing was stopped")
        .doesNotContain(globex);
    assertThat(running()).hasSize(3);

    assertThat(
            cancel("--where", "tenant=acme", "--yes", "-o", "json")
                .fields("query_id", "site", "jvm", "cancelled"))
        .containsExactly(
            acme + " com.shop.Exports.run:31 web-1:7 true",
            acmeAgain + " com.shop.Exports.run:31 web-1:7 true");
    assertThat(running()).containsExactly(globex);
  }

  @Test
  void theFiltersOfQueriesPickAmongThoseThatRun() {
    assertThat(listed("--table", "orders")).containsExactly(acme);
    assertThat(listed("--sql", "wait(602")).containsExactly(globex);
    assertThat(listed("--app", "shop", "--slowest", 2)).containsExactly(acme, acmeAgain);
    assertThat(listed("--where", "site=Exports.run:31")).hasSize(3);
    assertThat(listed("--app", "other")).isEmpty();
  }

  @Test
  void aQueryThatHasRunForHoursIsFoundByItsKeyAndByItsAge() {
    EMULATOR
        .history()
        .add(
            View.QUERY_HISTORY,
            List.of(
                Map.of(
                    "QUERY_ID", "old",
                    "QUERY_TAG", "{\"snowtag\":1,\"batch\":\"nightly\"}",
                    "EXECUTION_STATUS", "RUNNING",
                    "START_TIME", Instant.now().minus(Duration.ofHours(9)),
                    "END_TIME", Instant.EPOCH)));

    assertThat(listed("--where", "batch=nightly")).containsExactly("old");
    assertThat(listed("--until", "2h")).containsExactly("old");
  }

  @Test
  void anIdIsStoppedEvenWhereHistoryCannotBeRead() throws SQLException {
    try (Emulator.Rule noHistory = EMULATOR.refuse(it -> it.sql().contains("QUERY_HISTORY"))) {
      Cli stopped = cancel(acme.toUpperCase(Locale.ROOT), "--yes", "-o", "json");

      assertThat(stopped.fields("query_id", "site", "cancelled"))
          .containsExactly(acme + " null true");
      assertThat(stopped.err()).contains("Cancelled 1 of 1 query", "Their sites are unknown");
    }
    assertThat(running()).containsExactly(acmeAgain, globex);
    assertThat(cancel(acme, "--yes").succeeded().out()).containsPattern("ended +" + acme);

    Cli unknown = cancel("no-such-id", globex, "--yes");
    assertThat(unknown.exitCode()).isEqualTo(3);
    assertThat(unknown.out()).contains("No query with the ID no-such-id is running");
    assertThat(running()).containsExactly(acmeAgain);
  }

  @Test
  void aQueryThatTheRoleMayNotCancelGetsItsGrantAndTheOthersAreStopped() throws SQLException {
    try (Emulator.Rule denied = EMULATOR.refuse(it -> it.sql().contains("CANCEL_QUERY('" + acme))) {
      Cli cancel =
          Cli.run(
              "cancel", "--app", "shop", "--yes", "--url", EMULATOR.jdbcUrl() + "&role=on_call");

      assertThat(cancel.exitCode()).isEqualTo(1);
      assertThat(cancel.out())
          .containsPattern("NOT STOPPED +" + acme)
          .contains("Cancelled 2 of 3", "GRANT OPERATE ON WAREHOUSE SHOP_WH TO ROLE ON_CALL;");
    }
    assertThat(running()).containsExactly(acme);
  }

  @Test
  void itNeverCancelsItsOwnStatements() throws SQLException {
    try (RequestLog log = EMULATOR.recordRequests()) {
      assertThat(listed("--app", "snowtag", "--yes")).isEmpty();
      assertThat(listed("--sql", "query_history", "--yes")).isEmpty();

      assertThat(log.requests()).noneMatch(request -> request.sql().contains("SYSTEM$CANCEL"));
    }
    assertThat(running()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "--yes, Say what to stop",
    "--yes;--since;1h, Say what to stop",
    "--yes;--where;tenant=, needs a value",
    "--yes;--sql;, needs a value",
    "--yes;;, is no query's ID",
    "--yes;some-id;--app;shop, not both",
    "--yes;--where;tennant=acme, No query has the key",
    "--yes;--app;shop;--journal;., acts on an account"
  })
  void whatIsUnclearStopsNothing(String arguments, String cause) throws SQLException {
    Cli refused = cancel((Object[]) arguments.split(";", -1));

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains(cause);
    assertThat(running()).hasSize(3);
  }

  private static List<String> listed(Object... filters) {
    return cancel(Stream.concat(Stream.of(filters), Stream.of("-o", "json")).toArray())
        .fields("query_id");
  }

  private static Cli cancel(Object... arguments) {
    return Cli.run(
        Stream.concat(Stream.of("cancel", "--url", EMULATOR.jdbcUrl()), Stream.of(arguments))
            .toArray());
  }

  private String start(String tenant, String sql) throws SQLException {
    SnowflakeStatement statement = job.createStatement().unwrap(SnowflakeStatement.class);
    statement.setParameter(
        "QUERY_TAG",
        "{\"snowtag\":1,\"app\":\"shop\",\"run\":\"r\",\"caller\":\"com.shop.Exports.run\",\"line\":31,"
            + ("\"jvm\":\"web-1:7\",\"tenant\":\"" + tenant + "\"}"));
    statement.executeAsyncQuery(sql);
    return statement.getQueryID();
  }

  /** A cancelled query takes a moment to end. */
  private List<String> running() throws SQLException {
    send("SELECT SYSTEM$WAIT(200, 'milliseconds')");
    List<String> ids = new ArrayList<>();
    try (Statement statement = job.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT query_id FROM TABLE(INFORMATION_SCHEMA.QUERY_HISTORY_BY_SESSION())"
                    + " WHERE execution_status = 'RUNNING' AND query_tag <> '' ORDER BY 1")) {
      while (rows.next()) {
        ids.add(rows.getString(1));
      }
    }
    return ids;
  }

  private void send(String sql) throws SQLException {
    try (Statement statement = job.createStatement()) {
      statement.execute(sql);
    }
  }
}
