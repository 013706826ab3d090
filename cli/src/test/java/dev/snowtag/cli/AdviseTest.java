package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.workloads.Client;
import dev.snowtag.cli.workloads.Textbook;
import dev.snowtag.cli.workloads.Workload;
import dev.snowtag.emulator.History.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseTest {
  @TempDir static Path folder;

  private static final List<Workload> WORKLOADS = new ArrayList<>();
  private static Cli answer;

  @BeforeAll
  static void adviseOnEveryCase() throws IOException {
    Textbook.CASES.forEach(
        (name, work) -> {
          Workload workload = new Workload(name, 18, Past.T0);
          work.accept(workload);
          WORKLOADS.add(workload);
        });
    Path export = Workload.export(folder.resolve("history.csv"), WORKLOADS);
    answer = Cli.run("advise", "--csv", export, "-o", "json");
  }

  @Test
  void findsEachWasteAtItsSiteAndNothingInHealthyWork() {
    assertThat(answer.fields("kind", "site"))
        .containsExactlyInAnyOrderElementsOf(
            WORKLOADS.stream().flatMap(workload -> workload.planted.stream()).toList());
    assertThat(answer.fields("kind")).startsWith("keeps-awake");
    assertThat(answer.fields("saving_ms").stream().skip(1).map(Long::valueOf).toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void theEvidenceNamesTheLoopTheRivalAndTheRelease() {
    assertThat(finding("binds"))
        .containsEntry("queries", 60)
        .containsEntry("elapsed_ms", 6000)
        .containsEntry("saving_ms", 5800)
        .containsEntry("sql", "select * from t where id = ?");
    assertThat(evidence("binds")).contains("60 look-ups", "the loop at Job.load:11", "hides");
    assertThat(evidence("polling")).contains("every 30.1 s", "keeps its warehouse awake");
    assertThat(evidence("crowded")).contains("1m 30s", "behind com.acme.crowded.Dao.other:40.");
    assertThat(evidence("locked")).contains("held by com.acme.locked.Dao.other:40.");
    assertThat(evidence("slower")).contains("is slower-day4, of version 4.12, at commit 018561b");
    assertThat(finding("slower")).containsEntry("runs", 3).containsEntry("saving_ms", 74_000);
  }

  @Test
  void aSiteWithSeveralWastesSavesItsTimeOnlyOnce() {
    Workload app = new Workload("shop", 18, Past.T0);
    for (int day = 0; day < 5; day++) {
      Client job = app.run("day" + day, day * 4).version(day < 3 ? "4.11" : "4.12");
      for (int i = 0; i < (day < 3 ? 2 : 100); i++) {
        job.at("Job.main:3 > Dao.find:9", "select a from t where lower(b) = 'k" + i + "'")
            .rows(1)
            .scans(500, 500)
            .takes(1000);
      }
    }
    Account.has();
    Account.EMULATOR.history().add(View.QUERY_HISTORY, app.rows);

    Cli lastDay = Account.ask("advise", "day4", "-o", "json");

    assertThat(lastDay.fields("kind", "run", "queries", "saving_ms"))
        .containsExactly("n-plus-one shop-day4 100 98000", "full-scan shop-day4 100 2000");
    assertThat(lastDay.fields("evidence").get(0)).endsWith("It began with version 4.12.");
  }

  @Test
  void ofEquallySlowQueriesTheExampleIsTheSameInAnyOrderOfTheRows() throws IOException {
    Workload app = new Workload("shop", 18, Past.T0);
    Client job = app.run("day0", 0);
    for (int i = 0; i < 60; i++) {
      job.at("Job.main:3 > Dao.find:9", "select a from t where b = " + i).rows(1).takes(100);
    }
    Path inOrder = export("in-order", app);
    List<String> lines = new ArrayList<>(Files.readAllLines(inOrder));
    Collections.reverse(lines.subList(1, lines.size()));
    Path reversed = Files.write(folder.resolve("reversed.csv"), lines);

    List<String> example = advise(inOrder).fields("kind", "query_id", "sql");

    assertThat(example).singleElement().asString().startsWith("n-plus-one ");
    assertThat(advise(reversed).fields("kind", "query_id", "sql")).isEqualTo(example);
  }

  @Test
  void aWasteIsSaidToBeGoneOnlyFromRunsThatLackIt() throws IOException {
    Workload app = new Workload("shop", 18, Past.T0);
    for (int day = 0; day < 6; day++) {
      lookUps(app.run("day" + day, day * 4), day < 4 ? 60 : 2);
    }
    Path file = export("older", app);

    assertThat(advise(file, "day0").fields("evidence").get(0)).doesNotContain("since");
    assertThat(advise(file, "day3").fields("evidence").get(0))
        .endsWith("It is not in the 2 runs since.");
    assertThat(advise(file).fields("runs", "mended_in")).containsExactly("4 null");
  }

  @Test
  void aWasteThatALaterVersionLacksIsMendedWithWhatItSaved() throws IOException {
    Workload app = new Workload("shop", 18, Instant.parse("2026-11-02T00:00:00Z"));
    for (int day = 0; day < 4; day++) {
      Client job =
          app.run("day" + day, day * 24).version(day < 2 ? "1.0" : "1.1").key("team", "finance");
      job.at("Job.main:2 > Mart.build:5", "insert into mart select * from t")
          .rows(900)
          .takes(60_000 + 4000 * (day % 3));
      if (day < 2) {
        lookUps(job, 60);
      } else {
        job.at("Job.main:3 > Dao.findAll:9", "select a from t join keys using (b)")
            .rows(60)
            .takes(300);
      }
    }
    Workload other = new Workload("ads", 18, Instant.parse("2026-11-03T00:00:00Z"));
    lookUps(other.run("a", 0).key("team", "growth").key("tier", "*gold*"), 60);
    Path file = export("mended", app, other);

    assertThat(advise(file).fields("app", "labels", "since", "mended_in"))
        .containsExactly(
            "ads {team=growth, tier=*gold*} 2026-11-03 null", "shop {team=finance} 2026-11-02 1.1");
    assertThat(
            Cli.run(
                    "advise",
                    "--from",
                    file,
                    "--where",
                    "team=finance",
                    "--check",
                    "-o",
                    "markdown")
                .succeeded()
                .out())
        .contains("No findings in 4 runs. 1 earlier finding has been mended.")
        .contains("**Mended in version 1.1: n-plus-one** at `com.acme.shop.Dao.find:9`")
        .contains(
            "It saved 59 queries and 5.7 s a run, as measured.",
            "since 2026-11-02, in shop, with team=finance")
        .doesNotContain("ads");
    assertThat(Cli.run("advise", "--from", file, "--app", "ads", "-o", "markdown").out())
        .contains("tier=\\*gold\\*")
        .doesNotContain("'k");
    assertThat(Cli.run("advise", "day1", "--from", file, "--check").exitCode()).isEqualTo(4);
  }

  @Test
  void aWasteWhoseLineMovesAndWhoseSqlIsEditedIsNotMended() throws IOException {
    Workload app = new Workload("shop", 18, Past.T0);
    lookUps(app.run("a", 0), 60);
    Client job = app.run("b", 4).version("1.1");
    for (int i = 0; i < 60; i++) {
      job.at("Job.main:3 > Dao.find:12", "select a, c from t where b = " + i).rows(1).takes(100);
    }

    assertThat(advise(export("edited", app)).fields("site", "runs", "mended_in"))
        .containsExactly("com.acme.shop.Dao.find:12 2 null");
  }

  @Test
  void neitherACrashNorLessDataIsAMending() throws IOException {
    Workload crashed = new Workload("crashed", 18, Past.T0);
    Workload quiet = new Workload("quiet", 18, Past.T0);
    for (int day = 0; day < 2; day++) {
      Client job = crashed.run("day" + day, day * 4).version("1." + day);
      job.at("Job.main:2 > Dao.prepare:5", "create table t (a int)").takes(100);
      lookUps(job, day == 0 ? 60 : 0);
      lookUps(quiet.run("day" + day, day * 4).version("1." + day), day == 0 ? 60 : 25);
    }

    Cli answer = advise(export("unmended", crashed, quiet));

    assertThat(answer.fields("app", "mended_in")).containsExactly("crashed null", "quiet null");
    assertThat(answer.fields("evidence").get(0)).doesNotContain("since");
  }

  @Test
  void equalRunsAreNoRegressionWhereOnlyTheOlderAreAttributed() throws IOException {
    Workload app = new Workload("etl", 18, Past.T0);
    for (int day = 0; day < 5; day++) {
      Client job = app.run("day" + day, day * 12).size("2X-Large");
      job.at("Job.main:2 > Job.big:5", "select count(*) from big").rows(1).takes(5000);
      app.rows.get(app.rows.size() - 1).put("CREDITS_ATTRIBUTED_COMPUTE", day < 4 ? 0.044 : null);
      for (int i = 0; i < 30; i++) {
        job.at("Job.main:3 > Job.look:9", "select a from t where b = " + i).rows(1).takes(110);
      }
    }

    assertThat(advise(export("equal", app), "latest").rows()).isEmpty();
  }

  @Test
  void aLoopOnEightThreadsSavesLessThanItsRunTook() throws IOException {
    Workload app = new Workload("shop", 18, Past.T0);
    Client job = app.run("a", 0).roundTrip(1);
    job.at("Job.main:3", "select sku from stock").rows(200).takes(100);
    for (int thread = 0; thread < 8; thread++) {
      Client worker = job.fork();
      for (int i = 0; i < 25; i++) {
        worker
            .at("Job.main:5 > Job.level:9", "select n from stock where sku = ?")
            .rows(1)
            .takes(100);
      }
    }

    Map<String, Object> finding = advise(export("pool", app)).rows().get(0);

    assertThat(finding).containsEntry("kind", "n-plus-one").containsEntry("elapsed_ms", 20_000);
    assertThat((int) finding.get("saving_ms")).isBetween(2400, 2650);
  }

  @Test
  void aSpillThatCausesARegressionIsOneFindingThatSavesTheExcess() throws IOException {
    Workload app = new Workload("shop", 18, Past.T0);
    for (int day = 0; day < 6; day++) {
      app.run("day" + day, day * 12)
          .at("Job.main:3 > Mart.rank:9", "create table r as select * from t order by a")
          .rows(900)
          .spills(day < 3 ? 0 : 90_000, day < 3 ? 0 : 30_000)
          .takes(day < 3 ? 100_000 : 400_000);
    }

    Cli answer = advise(export("spilling", app));

    assertThat(answer.fields("kind", "runs", "saving_ms")).containsExactly("regression 3 900000");
    assertThat(answer.fields("evidence", "advice").get(0))
        .contains("cause is a spill", "30.0 GB to remote", "fewer columns");
  }

  @Test
  void aLockWhoseHolderIsNotInTheSourceIsNotBlamedOnAnEarlierRun() throws IOException {
    Workload app = new Workload("shop", 18, Past.T0);
    for (int day = 0; day < 2; day++) {
      app.run("day" + day, day * 24)
          .at("Job.main:3 > Stock.adjust:9", "update stock set a = 0")
          .rows(900)
          .isBlocked(day * 60_000L)
          .takes(900);
    }

    assertThat(advise(export("holder", app)).fields("kind", "evidence"))
        .containsExactly(
            "lock-wait Waits for a lock for 1m 00s of its 1m 00s in a run. Its holder is unknown.");
  }

  @Test
  void aJournalFindsARepeatInsideTransactions() throws IOException {
    Path journal = Files.createDirectories(folder.resolve("journal"));
    JournalFile file = new JournalFile(journal, "r", 0);
    for (int i = 0; i < 100; i++) {
      file.query("Job.main:3", "alter session set autocommit=false")
          .query("Job.main:4", "select name from types", "hash", "same")
          .query("Job.main:5", "commit")
          .query("Job.main:6", "alter session set autocommit=true");
    }
    file.ends();

    Cli answer = Cli.run("advise", "--journal", journal, "-o", "json");

    assertThat(answer.fields("kind", "site", "queries", "saving_credits"))
        .containsExactly(
            "needless-transaction a.Job.main:5 300 null", "repeated-query a.Job.main:4 100 null");
    assertThat(answer.err()).contains("Not checked: keeps-awake.", "Not checked: insight.");
  }

  @Test
  void untaggedHistoryGetsAdviceByUserAndShape() throws IOException {
    Workload history = new Workload("any", 18, Past.T0);
    lookUps(history.run("a", 0).untagged("ETL"), 60);
    Client pooled = history.run("b", 0).untagged("WEB");
    for (int i = 0; i < 200; i++) {
      lookUps(pooled.pause(history.between(0, 900)), 1);
    }
    Path file = export("untagged", history);

    assertThat(advise(file).fields("kind", "site", "app", "run", "user_name", "queries"))
        .containsExactly("n-plus-one null null null ETL 60");
    assertThat(Cli.run("advise", "--from", file).out())
        .contains(
            "n-plus-one, in untagged queries of ETL",
            "1 finding in the untagged queries of 2 users.");
    assertThat(Cli.run("advise", "--from", file, "--where", "user_name=WEB", "--check").exitCode())
        .isEqualTo(3);
  }

  @Test
  void theCommandsOwnQueriesAndTheAgentsLookUpAreNothingToJudge() {
    Account.has(
        Past.query("q", 0, 1).sql("show parameters like 'query_tag'").with("QUERY_TYPE", "SHOW"));

    assertThat(Account.askUntilNow("advise").exitCode()).isEqualTo(3);
  }

  @Test
  void anInsightIsPutOnItsLineUnlessItIsPraiseOrSaidAlready() {
    Workload app = new Workload("shop", 18, Past.T0);
    Client job = app.run("a", 0);
    job.at("Job.main:3 > Dao.pairs:9", "select * from a, b").rows(9000).takes(9000);
    job.at("Job.main:4 > Dao.sorted:19", "select * from a order by b")
        .spills(9000, 9000)
        .takes(9000);
    Account.has();
    Account.EMULATOR.history().add(View.QUERY_HISTORY, app.rows);
    Account.EMULATOR
        .history()
        .add(
            View.QUERY_INSIGHTS,
            List.of(
                insight(app.rows.get(0), "JOIN_WITH_NO_JOIN_CONDITION", true),
                insight(app.rows.get(0), "FILTER_WITH_CLUSTERING_KEY", false),
                insight(app.rows.get(1), "REMOTE_SPILLAGE", true)));

    Cli answer = Account.ask("advise", "-o", "json");

    assertThat(answer.fields("kind", "site", "saving_ms"))
        .containsExactly(
            "spill com.acme.shop.Dao.sorted:19 4500", "insight com.acme.shop.Dao.pairs:9 null");
    assertThat(answer.fields("evidence", "advice", "saving_credits").get(1))
        .contains("join with no join condition", "Snowflake suggests: Add a condition. null");
  }

  private static Map<String, Object> insight(
      Map<String, Object> query, String type, boolean isOpportunity) {
    return Map.of(
        "QUERY_ID",
        query.get("QUERY_ID"),
        "START_TIME",
        query.get("START_TIME"),
        "END_TIME",
        query.get("END_TIME"),
        "INSIGHT_TYPE_ID",
        "QUERY_INSIGHT_" + type,
        "SUGGESTIONS",
        "[\"Add a condition.\"]",
        "IS_OPPORTUNITY",
        isOpportunity);
  }

  private static void lookUps(Client job, int count) {
    for (int i = 0; i < count; i++) {
      job.at("Job.main:3 > Dao.find:9", "select a from t where b = 'k" + i + "'")
          .rows(1)
          .takes(100);
    }
  }

  private static Path export(String name, Workload... workloads) throws IOException {
    return Workload.export(folder.resolve(name + ".csv"), List.of(workloads));
  }

  private static Cli advise(Path file, String... run) {
    return Cli.run(
        Stream.concat(Stream.of("advise", "--from", file, "-o", "json"), Stream.of(run)).toArray());
  }

  @Test
  void aKindThatTheSourceCannotShowIsNamed() throws IOException {
    Path narrow =
        Workload.export(
            folder.resolve("narrow.csv"),
            only("needle", "logins", "updates"),
            "PARTITIONS_TOTAL",
            "SESSION_ID",
            "ROWS_UPDATED",
            "ROWS_PRODUCED",
            "WAREHOUSE_SIZE");

    assertThat(Cli.run("advise", "--csv", narrow, "--check").succeeded().out())
        .contains("No findings in 3 runs.")
        .contains("Not checked: full-scan, connection-per-query.", "commit-per-row for 60 changes")
        .contains("Not checked: repeated-query for statements with bind variables");
  }

  @Test
  void aLoopOfUpdatesIsFoundBeforeAccountUsageHasIt() {
    Account.has();
    Account.EMULATOR.history().add(View.QUERY_HISTORY, only("updates").get(0).rows);
    Account.EMULATOR.history().setLag(View.QUERY_HISTORY, Duration.ofDays(6));

    Cli recent = Account.ask("advise", "-o", "json");

    assertThat(recent.fields("kind", "queries")).containsExactly("row-by-row 60");
    assertThat(recent.err()).contains("Not checked: full-scan and spill for 61 queries");
  }

  @Test
  void aCheckFailsOnAFindingAndPutsItOnItsLine() throws IOException {
    Path code = Files.createDirectories(folder.resolve("code"));
    Files.writeString(
        code.resolve("Dao.java"), "package com.acme.inserts;" + "\n".repeat(17) + "save();");
    Files.writeString(code.resolve("CODEOWNERS"), "* @data");
    Path file = Workload.export(folder.resolve("small.csv"), only("inserts", "literals"));

    Cli sarif = Cli.run("advise", "--csv", file, "--check", "--source", code, "-o", "sarif");

    assertThat(sarif.exitCode()).isEqualTo(4);
    assertThat(Cli.JSON.readTree(sarif.out()).at("/runs/0/results").toString())
        .contains("\"ruleId\":\"row-by-row\"", "\"uri\":\"Dao.java\"", "\"startLine\":18")
        .doesNotContain("'a'");
    assertThat(Cli.run("advise", "--csv", file, "--source", code).succeeded().out())
        .contains("Dao.java:18, owned by @data", "18  save();")
        .contains("no one file for com.acme.literals.Dao.work:18");
    assertThat(Cli.run("advise", "--csv", file, "--check", "--app", "none").exitCode())
        .isEqualTo(3);
  }

  private static List<Workload> only(String... apps) {
    return WORKLOADS.stream().filter(workload -> List.of(apps).contains(workload.app)).toList();
  }

  private static Map<String, Object> finding(String app) {
    return answer.rows().stream()
        .filter(row -> app.equals(row.get("app")))
        .findFirst()
        .orElseThrow();
  }

  private static String evidence(String app) {
    return (String) finding(app).get("evidence");
  }
}
