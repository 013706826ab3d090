package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.History.View;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** From a query's ID, a table or a tenant to the site. */
class OnCallTest {
  private static final String ID = "01b5c1c6-0002-8691-0000-a9950068a0c6";
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  @Test
  void showFindsAQueryOfLastMonthWithAllThatIsKnownOfIt() {
    double then = -Duration.ofDays(30).toSeconds();
    Account.has(
        from("before", then - 5, "load", "SELECT 1").tag("version", "4.12", "commit", "abc1234"),
        from(ID, then, "book", "UPDATE t SET a = 1/0")
            .tag("version", "4.12", "commit", "abc1234", "tenant", "acme")
            .with("COMPILATION_TIME", 200)
            .with("EXECUTION_TIME", 800)
            .failing("Division by zero"),
        Past.query("stranger", then + 1, then + 2).sql("SELECT 'other run'"));

    Cli shown = Account.askUntilNow("show", ID.toUpperCase(Locale.ROOT), "--check");

    assertThat(shown.exitCode()).isEqualTo(4);
    assertThat(shown.out())
        .containsSubsequence(
            "Site        a.Job.book:7\n",
            "Path        a.Job.book:7\n            > a.Db.run:3\n",
            "Error       002003: Division by zero",
            "App         shop, version 4.12, commit abc1234",
            "Run         r\n",
            "Labels      tenant=acme",
            "1.0 s: 200 ms compiling, 0 ms queued, 0 ms blocked, 800 ms executing",
            "https://app.snowflake.com/snowtag/emulator/#/compute/history/queries/" + ID,
            "NEIGHBOURS",
            "Job.load:7",
            ">  Job.book:7")
        .doesNotContain("other run");
    assertThat(Account.askUntilNow("show", ID.replace('6', '7')).exitCode()).isEqualTo(3);
  }

  @Test
  void showTellsARunAQueryAndATraceApart() {
    Account.has(
        from("q1", 0, "load", "SELECT 1").tag("trace_id", TRACE),
        from("q2", 2, "load", "SELECT 1").tag("run", ID),
        from("q3", 4, "load", "SELECT 1"));
    assertThat(Account.ask("show", "q1", "-o", "json").fields("query_id")).containsExactly("q1");
    assertThat(Account.ask("show", TRACE, "-o", "json").fields("query_id")).containsExactly("q1");
    assertThat(Account.ask("show", ID, "-o", "json").fields("query_id")).containsExactly("q2");
    assertThat(Account.ask("show", "r", "-o", "json").fields("query_id"))
        .containsExactly("q1", "q3");
  }

  @Test
  void aLoopIsOneLineForEachSiteAndAServiceIsSummedUp() {
    List<Past> queries = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      String trace = "%032d".formatted(i);
      queries.add(
          from("a" + i, 20 * i, "find", "SELECT * FROM t WHERE id = " + i).tag("trace_id", trace));
      Past save = from("b" + i, 20 * i + 1, "save", "UPDATE t SET a = " + i).tag("trace_id", trace);
      queries.add(i == 500 ? save.failing("No") : save);
    }
    Account.has(queries);

    assertThat(Account.ask("show", "r").out())
        .containsPattern("Job.find:7 .* \\(1,000 times\\) SELECT \\* FROM t WHERE id = \\?")
        .containsPattern("Job.save:7 .* \\(999 times\\) UPDATE")
        .containsPattern("TRACE .*\n0+500 .* 2 +1 ")
        .contains("the failed and the slowest of 1,000");
    assertThat(Account.ask("show", "r", "--by", "hour").out())
        .containsPattern("HOUR .*\n(.*:00:00 .*\n){6}\n");
    assertThat(Account.ask("show", "r", "-o", "json").rows()).hasSize(2000);
  }

  @Test
  void queriesFiltersByAnyKeyTextFailureOrSlowness() {
    Account.has(
        from("a", 0, "load", "SELECT  *\nFROM t").tag("tenant", "o'neil"),
        from("b", 2, "book", "DELETE FROM t").tag("tenant", "acme").failing("No"),
        Past.query("c", 4, 90).with("USER_NAME", "ANN"));

    assertThat(found()).containsExactly("c", "b", "a");
    assertThat(found("--where", "tenant=o'neil")).containsExactly("a");
    assertThat(found("--where", "tenant=o'neil", "--where", "tenant=acme", "--failed"))
        .containsExactly("b");
    assertThat(found("--where", "tenant=", "--where", "user_name=ann")).containsExactly("c");
    assertThat(found("--where", "site=Job.book")).containsExactly("b");
    assertThat(found("--sql", "select * from")).containsExactly("a");
    assertThat(found("--sql", "%")).isEmpty();
    assertThat(found("--slowest", 2)).containsExactly("c", "a");
    assertThat(Account.ask("queries", "--where", "tenat=acme").err())
        .contains("tags have:", "tenant");
  }

  @Test
  void aTableIsFoundByItsNameAndBehindViews() throws SQLException {
    Account.has();
    Account.EMULATOR.history().setLag(View.ACCESS_HISTORY, Duration.ZERO);
    try (Connection connection = Account.EMULATOR.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("create or replace table orders as select 1 id");
      statement.execute("create or replace view recent as select * from orders");
      Account.EMULATOR.history().clear();
      statement.execute("create or replace table orders_archive as select 'orders' name");
      statement.execute("select * from recent");
      statement.execute("delete from public.Orders");
    }
    assertThat(
            Account.askUntilNow("queries", "--table", "orders", "-o", "json")
                .fields("access", "sql"))
        .containsExactly("wrote delete from public.Orders", "read select * from recent");

    Account.EMULATOR.history().allowAccountUsage(false);
    assertThat(Account.askUntilNow("queries", "--table", "orders").out())
        .containsPattern("wrote .* delete from")
        .doesNotContain("from recent")
        .contains(
            "GRANT DATABASE ROLE SNOWFLAKE.GOVERNANCE_VIEWER TO ROLE SYSADMIN;", "--journal DIR");
  }

  @Test
  void aTableIsFoundBehindThousandsOfLaterQueriesOnALookAlike() {
    List<Past> queries = new ArrayList<>();
    for (int i = 0; i < 2100; i++) {
      String table = i < 2 || i == 2099 ? "orders" : "orders_archive";
      queries.add(from("q" + i, 2 * i, "load", "SELECT * FROM " + table));
    }
    Account.has(queries);

    assertThat(found("--table", "orders", "--limit", 2)).containsExactly("q2099", "q1");
    assertThat(found("--table", "orders")).containsExactly("q2099", "q1", "q0");
    assertThat(found("--table", "orders_archive", "--limit", 2)).containsExactly("q2098", "q2097");
  }

  @Test
  void nowLeavesOutWhatHasEndedAndReachesBackAsFarAsItMust() {
    Account.has(
        from("done", 0, "load", "SELECT 1"),
        from("stuck", 5, "book", "SELECT a FROM t")
            .with("EXECUTION_STATUS", "QUEUED")
            .with("END_TIME", Instant.EPOCH));
    assertThat(Account.askUntilNow("now", "-o", "json").fields("query_id", "status", "site"))
        .containsExactly("stuck queued a.Job.book:7");
  }

  @Test
  void watchingAsksAgainOnOneLogin() throws Exception {
    Account.has();
    List<Long> sessions = new CopyOnWriteArrayList<>();
    Thread watcher = new Thread(() -> Account.askUntilNow("now", "--watch", "1ms"));
    CountDownLatch rounds = new CountDownLatch(2);
    try (Emulator.Rule counting =
        Account.EMULATOR.onRequest(
            request -> {
              sessions.add(request.sessionId());
              if (request.sql().contains("AS oldest_ms")) {
                rounds.countDown();
              }
            })) {
      watcher.start();
      assertThat(rounds.await(1, TimeUnit.MINUTES)).isTrue();
    } finally {
      watcher.interrupt();
      watcher.join();
    }
    assertThat(sessions).containsOnly(sessions.get(0));
  }

  private static List<String> found(Object... filters) {
    List<Object> arguments = new ArrayList<>(List.of("queries", "-o", "json"));
    arguments.addAll(List.of(filters));
    return Account.ask(arguments.toArray()).fields("query_id");
  }

  /** A second's query of run r, from a method of a job, through a helper. */
  private static Past from(String id, double seconds, String method, String sql) {
    return Past.query(id, seconds, seconds + 1)
        .sql(sql)
        .tag("app", "shop", "run", "r", "caller", "a.Db.run", "line", 3)
        .tag("path", "a.Job." + method + ":7 > Db.run:3");
  }
}
