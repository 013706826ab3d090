package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  void anExportThatCannotBePricedStillGetsAReportThatSaysWhy(@TempDir Path folder)
      throws IOException {
    Path export =
        Files.writeString(
            folder.resolve("a.csv"), "QUERY_TAG,START_TIME\nx,2026-12-01T00:00:00Z\n");
    Path page = folder.resolve("r.html");

    assertThat(Cli.run("report", "--csv", export, "--file", page).succeeded().out())
        .contains("with 1 query", "The report has no cost.", "WAREHOUSE_SIZE");
    assertThat(ReportFile.read(page).json("report").get("priced").asBoolean()).isFalse();
    assertThat(ReportFile.read(page).numbers("figure.credits")[0]).isNaN();
  }
}
