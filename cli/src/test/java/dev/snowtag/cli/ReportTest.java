package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report's file. These tests need no browser. */
class ReportTest {
  @Test
  void itLoadsNothingAndHoldsNoMarkupOrPasswordOfItsSource() throws IOException {
    ReportFile file = ReportFile.read(HOSTILE.page());
    assertThat(file.markup())
        .contains("default-src 'none'")
        .doesNotContain("http://", "https://", "<img", "<!--");
    assertThat(file.allText()).contains("<img").doesNotContain(Account.EMULATOR.password());
  }

  @Test
  void ofACheckoutItHoldsOnlyTheLinesAroundASite() throws IOException {
    assertThat(ReportFile.read(FAILING.page()).allText())
        .contains("db.query(MARGINS);")
        .doesNotContain("package com.acme;", FAILING.page().getParent().toString());
  }

  @Test
  void whereLeavesOtherQueriesOutOfTheFileAndMayNameAnOwner(@TempDir Path folder)
      throws IOException {
    Path page = folder.resolve("r.html");
    assertThat(FAILING.ask("report", "--where", "user=ada", "--file", page).succeeded().out())
        .contains("with 1 query", "only the queries that fit --where");
    assertThat(ReportFile.read(page).allText())
        .contains("UPDATE orders")
        .doesNotContain("grace", "tableau");

    Path code = FAILING.page().resolveSibling("FAILING");
    assertThat(
            FAILING
                .ask(
                    "report",
                    "--where",
                    "owner=@acme/finance-data",
                    "--source",
                    code,
                    "--file",
                    page)
                .succeeded()
                .out())
        .contains("with 1 query");
  }

  @Test
  void eachFindingCountsJustTheQueriesThatAreMarkedAsItsOwn() throws IOException {
    for (Reports report : List.of(Reports.WASTEFUL, Reports.SERVICE, Reports.DECEMBER)) {
      ReportFile file = ReportFile.read(report.page());
      List<String> marks = file.texts("field.findings");
      JsonNode findings = file.json("report").get("findings");
      assertThat(findings).isNotEmpty();
      for (int i = 0; i < findings.size(); i++) {
        String index = String.valueOf(i);
        assertThat(marks)
            .filteredOn(list -> List.of(list.split(" ")).contains(index))
            .hasSize(findings.get(i).get("queries").asInt());
      }
    }
  }

  @Test
  void aLineThatMovedIsOneSiteAtItsLatestLine() throws IOException {
    assertThat(ReportFile.read(Reports.WASTEFUL.page()).texts("key.0"))
        .containsOnly("com.acme.Carts.count:9", "com.acme.Carts.items:4");
  }

  @Test
  void anOlderRunsAdviceDoesNotCallAWasteGoneThatIsStillThere(@TempDir Path folder)
      throws IOException {
    Path page = folder.resolve("r.html");
    Reports.WASTEFUL.ask("report", "tuesday", "--file", page).succeeded();
    JsonNode findings = ReportFile.read(page).json("report").get("findings");
    assertThat(findings).hasSize(1);
    assertThat(findings.at("/0/queries").asInt()).isEqualTo(120);
    assertThat(findings.at("/0/evidence").asText()).doesNotContain("not in", "since");
  }

  @Test
  void onlyAFailureThatItsOwnRequestSentAgainCountsAsRetried() throws IOException {
    ReportFile file = ReportFile.read(Reports.SERVICE.page());
    List<String> ids = file.texts("field.id");
    double[] retried = file.numbers("figure.retried");
    assertThat(ids)
        .filteredOn(id -> retried[ids.indexOf(id)] == 1)
        .containsExactly("order-5-first");
  }

  @Test
  void anExportThatCannotBePricedStillGetsAReportThatSaysWhy(@TempDir Path folder)
      throws IOException {
    Path export =
        Files.writeString(
            folder.resolve("a.csv"), "QUERY_TAG,START_TIME\nx,2026-12-01T00:00:00Z\n");
    Path page = folder.resolve("r.html");

    assertThat(Cli.run("report", "--csv", export, "--file", page).succeeded().out())
        .contains("with 1 query", "The report has no cost.", "WAREHOUSE_SIZE");
    assertThat(ReportFile.read(page).json("report").get("priced").asBoolean()).isFalse();
    assertThat(ReportFile.read(page).numbers("figure.credits")).isEmpty();
  }
}
