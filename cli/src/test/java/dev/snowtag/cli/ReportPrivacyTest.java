package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is made to be shared holds no value from SQL or from an error, unless it is asked to. */
class ReportPrivacyTest {
  private static final String WORD = "zq7xv";
  private static final String NUMBER = "80417263";

  /** Each has a place for a word, {@code W}, or for a number, {@code N}. */
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT * FROM people WHERE mail = 'it''s {W}' AND pin IN ({N}, -{N}.5)",
          "select $${W}$$, 'a\\' {W}' /* {W} */ from people -- {W}",
          "INSERT INTO people VALUES ({N}, '{W}'), (2, '{W}')",
          "CREATE STAGE s URL = 's3://b/{W}' CREDENTIALS = (aws_secret_key=ab/{W}+{W})",
          "ALTER USER ada SET password = Winter.{W}",
          "CREATE INTEGRATION i api_key=\"{W}\"",
          "COPY INTO people FROM \"s3://b/c?sig={W}\"",
          "EXECUTE IMMEDIATE 'DELETE FROM people WHERE mail = ''{W}'''",
          "CREATE FUNCTION f() RETURNS TEXT LANGUAGE PYTHON AS $$ key = \"{W}\" $$",
          "SELECT * FROM people WHERE mail = 'cut by history {W}");

  private static final List<String> ERRORS =
      List.of(
          "Numeric value '{W}' is not recognized",
          "String 'o'{W}' is too long and would be truncated",
          "Duplicate row detected during DML action\nRow Values: [{N}, \"{W}\"]",
          "SQL compilation error:\nsyntax error line 1 at position 7 unexpected ''{W}''.",
          "Number out of representable range: type FIXED, value {N}");

  @TempDir Path folder;

  private static String planted(String text, int serial) {
    return text.replace("{W}", WORD + serial).replace("{N}", NUMBER + serial);
  }

  /** Random statements, tagged and not, and a loop, so that advice has an example too. */
  private static List<Past> history() {
    Random random = new Random(24);
    List<Past> queries = new ArrayList<>();
    for (int i = 0; i < 240; i++) {
      boolean loops = i >= 120;
      int kind = loops ? 0 : random.nextInt(STATEMENTS.size());
      Past query =
          Past.query("q" + i, i, i + 0.9).sql(planted(STATEMENTS.get(kind), i)).rows(1).session(7);
      if (loops || random.nextBoolean()) {
        query.tag(
            "app",
            "crm",
            "run",
            loops ? "loop" : "r" + i,
            "caller",
            "com.acme.Crm.send",
            "line",
            3);
      }
      if (!loops && random.nextBoolean()) {
        query.failing(planted(ERRORS.get(random.nextInt(ERRORS.size())), i));
      }
      queries.add(query);
    }
    return queries;
  }

  private ReportFile report(Object... options) throws IOException {
    Files.writeString(
        folder.resolve("Crm.java"),
        "package com.acme;\nclass Crm { // Don't.\n  db.run(\"ALTER USER ada SET password = '%s'\");\n}\n"
            .formatted(WORD));
    Files.writeString(
        folder.resolve("seed.sql"), "-- People\n" + planted(STATEMENTS.get(2), 0) + ";\n");
    Path page = folder.resolve("report.html");
    Account.has(history());
    Account.ask(
            Stream.concat(Stream.of("report", "-f", page, "--source", folder), Stream.of(options))
                .toArray())
        .succeeded();
    return ReportFile.read(page);
  }

  @Test
  void aReportHasShapesAndMaskedErrors() throws IOException {
    ReportFile file = report();
    assertThat(file.json("report").get("findings")).isNotEmpty();
    assertThat(file.allText())
        .contains(
            "SELECT * FROM people WHERE mail = ? AND pin IN (", "Numeric value ? is not recognized")
        .contains("seed.sql:2", "// Don't.", "SET password = '?'")
        .doesNotContain(WORD, NUMBER);
  }

  @Test
  void withSqlItHasThemAsTheyWereAndSaysSo() throws IOException {
    assertThat(report("--with-sql").allText())
        .contains(
            planted(STATEMENTS.get(0), 200),
            "Numeric value '" + WORD,
            "SET password = '" + WORD + "'")
        .contains("holds SQL and errors as they were");
  }

  @Test
  void spansHaveThemOnlyWithSql() {
    Account.has(history());
    assertThat(Account.ask("export", "--file", "-").succeeded().out())
        .contains("Crm.send")
        .doesNotContain(WORD, NUMBER);
    assertThat(Account.ask("export", "--file", "-", "--with-sql").succeeded().out())
        .contains(WORD, NUMBER);
  }
}
