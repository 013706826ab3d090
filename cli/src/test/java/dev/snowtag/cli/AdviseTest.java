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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
    assertThat(answer.fields("saving_ms").stream().map(Long::valueOf).toList())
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
        .containsExactly(
            "n-plus-one shop-day4 100 98000",
            "full-scan shop-day4 100 2000",
            "regression shop-day4 100 0");
    assertThat(lastDay.fields("evidence").get(0)).endsWith("It began with version 4.12.");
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
