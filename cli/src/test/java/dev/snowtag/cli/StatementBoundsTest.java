package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.History.View;
import dev.snowtag.emulator.RequestLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Snowflake expands each mention of a CTE as it compiles, so every statement must stay small. */
class StatementBoundsTest {
  private static final int MOST_CTES = 12;
  private static final int MOST_READS = 4;
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  /** Each command that reads history, with the options that make it send the most. */
  static final List<String> COMMANDS =
      List.of(
          "runs --app shop --where site=Job.load",
          "show a --by site,team,hour",
          "show waiter",
          "trace " + TRACE + " --full",
          "queries --table ledger --where team=ops -o json",
          "now",
          "cancel --where team=ops",
          "limits DIR/limits",
          "diff a b",
          "check a --update --baseline DIR/baseline",
          "review --base HEAD --source DIR",
          "annotate DIR/a/Job.java --source DIR",
          "advise",
          "advise b --journal DIR/journal",
          "steps --by team",
          "limits DIR/limits.properties",
          "cost --by site,team --per day --compare",
          "cost --by team --journal DIR/journal",
          "coverage",
          "report --file DIR/report.html",
          "export --file DIR/spans.json");

  @TempDir static Path folder;

  private static Past sent(String run, String id, double second, String method, String sql) {
    return Past.query(id, second, second + 0.2)
        .sql(sql)
        .session(run.hashCode())
        .tag("app", "shop", "run", run, "team", "ops", "trace_id", TRACE, "step", "GET /")
        .tag("step_id", run, "caller", "a.Db.run", "line", 3)
        .tag("path", "a.Job." + method + ":4 > Db.run:3");
  }

  /** It has one of all that sets off a further statement: a loop, a parent, a retry and a lock. */
  @BeforeAll
  static void history() throws IOException {
    List<Past> queries = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      String sql = "select n from carts where id in (" + i + ", 1".repeat(i % 2) + ")";
      queries.add(sent(i < 50 ? "a" : "b", "q" + i, 0.21 * i, "load", sql));
    }
    String update = "update ledger set n = 1";
    queries.addAll(
        List.of(
            sent("a", "failed", 30, "book", "delete from t").failing("No"),
            sent("a", "retry", 31, "book", "delete from t"),
            sent("a", "call", 40, "call", "").call(7).with("END_TIME", Past.at(45)),
            Past.query("inside", 41, 42).session(7),
            sent("a", "holder", 50, "post", update)
                .with("QUERY_TYPE", "UPDATE")
                .with("END_TIME", Past.at(90)),
            sent("b", "waiter", 51, "post", update)
                .with("QUERY_TYPE", "UPDATE")
                .with("TRANSACTION_BLOCKED_TIME", 39_000)
                .with("END_TIME", Past.at(91)),
            sent("c", "stuck", -60, "post", update)
                .with("EXECUTION_STATUS", "BLOCKED")
                .with("END_TIME", Instant.EPOCH)));
    Account.has(queries);
    Files.writeString(folder.resolve("limits"), "a.when.team=ops\na.max_concurrent=1");
    Account.EMULATOR
        .history()
        .add(
            View.WAREHOUSE_METERING_HISTORY,
            List.of(
                Map.of(
                    "WAREHOUSE_NAME",
                    "WH",
                    "START_TIME",
                    Past.at(0),
                    "END_TIME",
                    Past.at(3600),
                    "CREDITS_USED_COMPUTE",
                    1)));

    Repository code = Repository.in(folder);
    code.write("a/Job.java", "package a;\nclass Job {\n  void load() {\n    db.run(1);\n  }\n}\n");
    code.commit();
    code.replace("a/Job.java", "run(1)", "run(2)")
        .write("V2__drop.sql", "alter table carts drop column n;\n")
        .write("limits.properties", "loops.max_queries=10\n")
        .write("journal/.keep", "");
    new JournalFile(folder.resolve("journal"), "b", 0).query("Job.load:4", "select ?").ends();
  }

  @ParameterizedTest
  @FieldSource("COMMANDS")
  void eachStatementOfACommandIsWithinTheBounds(String command) {
    try (RequestLog log = Account.EMULATOR.recordRequests()) {
      Account.askUntilNow(
              Stream.of(command.split(" "))
                  .map(it -> it.replace("DIR", folder.toString()))
                  .toArray())
          .succeeded();

      assertThat(log.requests()).isNotEmpty().allSatisfy(request -> assertBounded(request.sql()));
    }
  }

  @Test
  void soIsTheView() {
    assertBounded(Cli.run("view", "--label", "team").succeeded().out());
  }

  @Test
  void noCommandThatReadsHistoryIsLeftOut() {
    List<String> all =
        Cli.run("--help").out().lines().filter(line -> line.matches("  [a-z]+  .*")).toList();

    // The doctor only runs the statements of the others.
    Set<String> readNone = Set.of("view", "doctor", "attach", "emulator", "completion", "warmup");
    assertThat(all.stream().map(line -> line.strip().split(" ", 2)[0]))
        .filteredOn(name -> !readNone.contains(name))
        .containsExactlyInAnyOrderElementsOf(
            COMMANDS.stream().map(command -> command.split(" ", 2)[0]).distinct().toList());
  }

  @Test
  void readsAreCountedWithEachCteExpanded() {
    Expansion expansion =
        new Expansion(
            """
            WITH a AS (SELECT 1, b FROM SNOWFLAKE.ACCOUNT_USAGE.QUERY_HISTORY), -- FROM a
              b AS (WITH c AS (SELECT * FROM a, a x) SELECT * FROM c JOIN TABLE(RESULT_SCAN('id')))
            SELECT a, b, 'FROM b' FROM b WHERE n IN (SELECT n FROM b) UNION ALL SELECT 1, a FROM a
            """);

    assertThat(expansion.ctes).isEqualTo(3);
    assertThat(expansion.reads).isEqualTo(Map.of("QUERY_HISTORY", 5, "'id'", 2));
  }

  private static void assertBounded(String sql) {
    Expansion expansion = new Expansion(sql);
    assertThat(expansion.ctes).as(sql).isLessThanOrEqualTo(MOST_CTES);
    assertThat(expansion.reads.values()).as(sql).allMatch(times -> times <= MOST_READS);
  }
}
