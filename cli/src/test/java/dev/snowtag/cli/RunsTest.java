package dev.snowtag.cli;

import static dev.snowtag.cli.Account.ask;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The commands runs, show and trace. */
class RunsTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final String HOSTILE = "it's \\ \"x\" $$ ? 🙂";

  private static Past orders(
      String id, double from, double to, String run, String scope, String via) {
    return query(id, from, to)
        .tag(
            "app",
            "orders",
            "run",
            run,
            "scope",
            scope,
            "caller",
            "com.acme.Db.update",
            "line",
            42,
            "via",
            via + " < Job.main");
  }

  @BeforeAll
  static void history() {
    Account.has(
        orders("a1", 0, 2, "night-41", "load", "Job.load").tag("trace_id", TRACE),
        orders("b1", 100, 100.25, "night-42", "load", "Job.load")
            .sql("INSERT INTO t\n  VALUES (?)")
            .rows(1000),
        orders("b2", 101, 101.25, "night-42", "load", "Job.load")
            .sql("INSERT INTO t\n  VALUES (?)")
            .rows(500),
        orders("b3", 102, 190, "night-42", "publish", "Job.publish")
            .sql("SELECT * FROM gone")
            .failing("SQL compilation error:\nObject 'GONE' does not exist."),
        query("c1", 200, 201)
            .tag("app", "api", "run", "the job's own", "snowtag_run", HOSTILE, "trace_id", TRACE)
            .sql("=1+1 \u001b[2J"),
        query("dbt", 300, 301).with("QUERY_TAG", "{\"app\":\"dbt\",\"run\":\"not ours\"}"),
        query("broken", 300, 301).with("QUERY_TAG", "{\"snowtag\":1,\"run\":\"cut"),
        query("array", 300, 301).with("QUERY_TAG", "[1, 2]"),
        query("number", 300, 301).with("QUERY_TAG", "42"),
        query("text", 300, 301).with("QUERY_TAG", "nightly"));
  }

  @Test
  void runsAreListedLatestFirstAndOtherToolsTagsDoNoHarm() {
    assertThat(
            ask("runs", "-o", "json")
                .fields("run", "app", "status", "queries", "elapsed_ms", "first_failure"))
        .containsExactly(
            HOSTILE + " api ok 1 1000 null",
            "night-42 orders failed 3 90000 com.acme.Db.update:42 < Job.publish < Job.main",
            "night-41 orders ok 1 2000 null");
  }

  @Test
  void runsCanBeNarrowed() {
    assertThat(ask("runs", "--failed", "-o", "json").fields("run")).containsExactly("night-42");
    assertThat(ask("runs", "--app", "orders", "--since", Past.at(50), "-o", "json").fields("run"))
        .containsExactly("night-42");
    assertThat(ask("runs", "--limit", 1).out())
        .contains("the latest 1 of 3 runs")
        .doesNotContain("night");
  }

  @Test
  void showGroupsByScopeFoldsRepeatsAndSpellsOutErrors() {
    Cli shown = ask("show", "42", "--check");

    assertThat(shown.exitCode()).isEqualTo(4);
    assertThat(shown.out())
        .startsWith("Run night-42 of orders\n")
        .contains(
            """
            took 1m 30s, 3 queries, 1 failed

                    SITE             AT    TOOK   ROWS  SQL
            load
                    Job.load      +0 ms  500 ms  1,500  (2 times) INSERT INTO t VALUES (?)
            publish
            FAILED  Job.publish  +2.0 s  1m 28s         SELECT * FROM gone
                    Error 002003: SQL compilation error:
                    Object 'GONE' does not exist.
                    at Job.publish, on the path Job.main > Job.publish > Db.update:42
                    query b3
            """);
  }

  @Test
  void latestIsTheLatestRunOfTheApp() {
    assertThat(ask("show", "latest", "--app", "orders", "-o", "json").fields("query_id", "line"))
        .containsExactly("b1 42", "b2 42", "b3 42");
  }

  @Test
  void textFromHistoryStaysText() {
    assertThat(ask("show", HOSTILE, "--full").succeeded().out())
        .contains(HOSTILE, "=1+1")
        .doesNotContain("\u001b");
    assertThat(ask("show", HOSTILE, "-o", "csv").out()).contains(",'=1+1 ");
  }

  @Test
  void anUnknownRunSaysWhatWasSearched() {
    Cli missing = ask("show", "not ours");

    assertThat(missing.exitCode()).isEqualTo(3);
    assertThat(missing.err()).contains("No run matches \"not ours\"", "Covers ", "ACCOUNT_USAGE");
  }

  @Test
  void aPartOfSeveralRunsNamesThem() {
    Cli unclear = ask("show", "night");

    assertThat(unclear.exitCode()).isEqualTo(2);
    assertThat(unclear.err()).contains("night-42, night-41");
  }

  @Test
  void aTraceSpansRunsAndApps() {
    assertThat(
            ask("trace", "00-" + TRACE + "-00f067aa0ba902b7-01", "-o", "json")
                .fields("query_id", "app"))
        .containsExactly("a1 orders", "c1 api");
  }
}
