package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What counts as a difference between two runs. Each method of the job shows one case. */
class ComparisonTest {
  private static List<Map<String, Object>> differences;
  private static Books books;
  private static String run;
  private static int second;

  private static Past step(String method, int line, String sql, int seconds) {
    second += seconds;
    return Past.query("q" + second, second - seconds, second)
        .tag("run", run, "caller", "Job." + method, "line", line, "via", "Job.main")
        .with("QUERY_TYPE", sql.startsWith("SELECT") ? "SELECT" : "INSERT")
        .with("ROWS_INSERTED", 1)
        .sql(sql);
  }

  private static Past step(String method, int line, String sql) {
    return step(method, line, sql, 1);
  }

  private static Past onPool(Past step) {
    return step.with(
        "QUERY_TAG", ((String) step.columns.get("QUERY_TAG")).replace(",\"via\":\"Job.main\"", ""));
  }

  private static void addRun(String name, boolean a) {
    run = name;
    books.add(step("comment", 1, "-- don't\nSELECT " + (a ? "a" : "b") + " FROM t WHERE k = 'x'"));
    books.add(step("errors", 2, "SELECT 1").failing(a ? "Lock timed out" : "Division by zero"));
    books.add(
        step("sameError", 3, "SELECT 2")
            .failing("Statement '" + (a ? "01ab-7" : "01cd-9") + "' locked it"));
    books.add(step("swap", a ? 4 : 5, a ? "DELETE FROM t" : "INSERT INTO t SELECT 1"));
    books.add(step("swap", a ? 5 : 4, a ? "INSERT INTO t SELECT 1" : "DELETE FROM t"));
    books.add(step("rows", 6, "INSERT INTO x SELECT 1").with("ROWS_INSERTED", a ? 10 : 0));
    books.add(step("rows", 7, "INSERT INTO y SELECT 1").with("ROWS_INSERTED", a ? 0 : 10));
    books.add(step("slower", 8, "SELECT 3", a ? 400 : 760));
    books.add(step("lists", 9, "SELECT 1 FROM t WHERE k IN " + (a ? "(1)" : "(-1, 2, 'x')")));
    books.add(step("lines", 10, "SELECT same FROM t"));
    books.add(step("lines", 11, "SELECT " + (a ? "one" : "other") + " FROM t"));
    for (String table : a ? List.of("p", "q", "r") : List.of("r", "q", "p")) {
      Past task = step("parallel", 12, "INSERT INTO " + table + " SELECT 1");
      books.add(table.equals("q") || (a && table.equals("p")) ? task : onPool(task));
    }
    books.add(
        a
            ? step("syntax", 13, "SELECT 4")
            : step("syntax", 13, "<redacted>").failing("Syntax error"));
  }

  @BeforeAll
  static void compare(@TempDir Path folder) {
    books = new Books(folder);
    addRun("a", true);
    addRun("b", false);
    for (boolean good : new boolean[] {true, false}) {
      run = good ? "good" : "bad";
      books.add(step("transaction", 1, "BEGIN"));
      Past work = step("work", 2, "INSERT INTO t SELECT 1");
      books.add(good ? work : work.failing("Division by zero"));
      books.add(good ? step("transaction", 3, "COMMIT") : step("transaction", 4, "ROLLBACK"));
    }
    differences = books.ask("diff", "a", "b").rows();
  }

  @Test
  void eachDifferenceIsFoundAtItsLineAndNothingElseIs() {
    assertThat(differences)
        .extracting(row -> row.get("caller") + ":" + row.get("line") + " " + row.get("differs_in"))
        .containsExactly(
            "Job.comment:1 sql",
            "Job.errors:2 outcome",
            "Job.swap:5 order",
            "Job.rows:6 rows",
            "Job.slower:8 time",
            "Job.lists:9 values",
            "Job.lines:11 sql",
            "Job.syntax:13 outcome");
  }

  @Test
  void theFailureComesBeforeTheRollbackThatItCaused() {
    Cli diff = books.onExport("diff", "good", "bad", "--check");

    assertThat(diff.exitCode()).isEqualTo(4);
    assertThat(diff.out())
        .containsPattern("First difference: Job.work:2")
        .contains("Job.transaction:4");
  }
}
