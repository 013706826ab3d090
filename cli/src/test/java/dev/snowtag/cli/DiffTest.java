package dev.snowtag.cli;

import static dev.snowtag.cli.Account.ask;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  private static Past step(String run, String via, double from, double to, String sql) {
    return Past.query(run + via, from, to)
        .tag("run", run, "caller", "com.acme.Db.run", "line", run.length(), "via", via)
        .sql(sql)
        .rows(10);
  }

  @BeforeAll
  static void history() {
    Account.has(
        step("good", "Job.setUp", 0, 1, "CREATE TABLE SNOWPARK_TEMP_TABLE_A1 (n INT)"),
        step("good", "Job.extract", 1, 2, "SELECT * FROM orders WHERE day = '2027-01-01' LIMIT 5"),
        step("good", "Job.join", 2, 3, "SELECT * FROM a JOIN b ON a.id = b.id"),
        step("good", "Job.check", 3, 4, "SELECT 1 / n FROM t"),
        step("good", "Job.publish", 4, 5, "COMMIT"),
        step("bad", "Job.setUp", 10, 11.5, "CREATE TABLE SNOWPARK_TEMP_TABLE_B2\n  (n INT)"),
        step("bad", "Job.extract", 12, 13, "SELECT * FROM orders WHERE day = 'it''s' LIMIT 6"),
        step("bad", "Job.join", 13, 73, "SELECT * FROM a JOIN b").rows(100),
        step("bad", "Job.check", 73, 74, "SELECT 1 / n FROM t").failing("Division by zero"));
  }

  @Test
  void itPointsAtTheFirstCallerThatDiffersEvenBehindOneHelperClass() {
    assertThat(ask("diff", "good", "bad").succeeded().out())
        .contains(
            """
            Job.join, through Db.run
              sql      A: SELECT * FROM a JOIN b ON a.id = b.id
                       B: SELECT * FROM a JOIN b
              rows     10 -> 100
              time     1.0 s -> 1m 00s
            """,
            """
            3 of 5 sites differ.
            First difference: Job.join, through Db.run
            First failure:    Job.check, through Db.run
            """);
  }

  @Test
  void sitesBehindAHelperThatFillsCallerAndViaAreToldApart() {
    Account.has(
        layered("mon", "Job.load:4", 0, "INSERT INTO a VALUES (1)"),
        layered("mon", "Job.convert:9", 1, "SELECT 1 / n FROM t"),
        layered("mon", "Job.audit:14", 2, "INSERT INTO log VALUES (1)"),
        layered("tue", "Job.load:4", 10, "INSERT INTO a VALUES (1)"),
        layered("tue", "Job.convert:9", 11, "SELECT 1 / n FROM t").failing("Division by zero"));
    try {
      assertThat(ask("diff", "mon", "tue").succeeded().out())
          .contains(
              """
              com.acme.Job.convert:9, through Db.send
                outcome  A: ok
                         B: failed: Division by zero

              com.acme.Job.audit:14, through Db.send
                missing  only in A: INSERT INTO log VALUES (1)

              2 of 3 sites differ.
              """);
    } finally {
      history();
    }
  }

  private static Past layered(String run, String site, double from, String sql) {
    String path = "com.acme." + site + " > Db.run:1 > Db.retry:2 > Db.send:3";
    return Past.query(run + site, from, from + 1)
        .tag(
            "run",
            run,
            "caller",
            "com.acme.Db.send",
            "line",
            3,
            "via",
            "Db.retry < Db.run",
            "path",
            path)
        .sql(sql);
  }

  @Test
  void movedLinesJitterAndTemporaryNamesAreNoDifference() {
    assertThat(ask("diff", "good", "bad", "-o", "json").fields("via", "differs_in"))
        .containsExactly(
            "Job.extract values",
            "Job.join sql rows time",
            "Job.check outcome",
            "Job.publish missing");
  }

  @Test
  void checkTellsAScriptWhetherTheRunsDiffer() {
    assertThat(ask("diff", "good", "bad", "--check").exitCode()).isEqualTo(4);
    assertThat(ask("diff", "good", "good", "--check").succeeded().out()).contains("No difference");
  }

  @Test
  void aStagingTablesNameLetterCaseAndSpacingPassTheCheck(@TempDir Path folder) {
    for (String run : List.of("mon", "tue")) {
      String id = UUID.nameUUIDFromBytes(run.getBytes(UTF_8)).toString();
      new JournalFile(folder, run, 0)
          .query("Job.load:1", "create temporary table stg_" + id.replace("-", "") + " (id int)")
          .query("Job.load:2", "drop table \"orders-staging-" + id + "\"")
          .query("Job.load:3", run.equals("mon") ? "select a,b from t" : "SELECT a , b\nFROM T")
          .ends();
    }

    Cli.run("diff", "mon", "tue", "--check", "--journal", folder).succeeded();
  }

  @Test
  void theSecondRunMayComeFromAnotherSource(@TempDir Path folder) throws IOException {
    Path export =
        Files.writeString(
            folder.resolve("prod.csv"),
            "START_TIME;QUERY_TAG\n"
                + Past.T0
                + ";{\"snowtag\":1,\"run\":\"good\",\"via\":\"Job.other\"}\n");

    assertThat(
            ask("diff", "good", "good", "--csv-b", export, "-o", "json")
                .fields("via", "queries_a", "queries_b"))
        .contains("Job.other null 1", "Job.join 1 null");
  }
}
