package dev.snowtag.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyTest {
  @AutoClose private final StagedFiles db = new StagedFiles();

  @ParameterizedTest
  @CsvSource({
    "continue, PARTIALLY_LOADED|5|3|5|2, 4",
    "skip_file, LOAD_FAILED|5|0|1|2, 1",
    "skip_file_2, LOAD_FAILED|5|0|2|2, 1",
    "skip_file_3, PARTIALLY_LOADED|5|3|3|2, 4",
    "'''skip_file_39%''', LOAD_FAILED|5|0|2|2, 1",
    "'''skip_file_40%''', PARTIALLY_LOADED|5|3|3|2, 4"
  })
  void onErrorDecidesForEachFileAndReportsItsFirstFault(String onError, String counts, String total)
      throws SQLException {
    db.put("bad.csv", "a,1\nbb,x\nc\nd,4\ne,5\n");
    db.put("good.csv", "z,9\n");
    db.run("create table t (name varchar, id int)");
    assertThat(db.rows("copy into t from @s on_error = " + onError))
        .satisfiesExactly(
            bad ->
                assertThat(bad)
                    .isEqualTo(
                        "s/bad.csv|"
                            + counts
                            + "|Numeric value 'x' is not recognized|2|4|\"T\"[\"ID\":2]"),
            good -> assertThat(good).matches("s/good.csv\\|LOADED\\|1\\|1\\|\\d\\|0(\\|null){4}"));
    assertThat(db.one("select count(*) from t")).isEqualTo(total);
  }

  @Test
  void aFileIsLoadedOnceUntilItChangesOrTheTableIsTruncated() throws SQLException {
    db.put("f.csv", "1\n");
    db.run("create table t (a int)", "copy into t from @s", "delete from t");
    assertThat(db.one("copy into t from @s")).isEqualTo("Copy executed with 0 files processed.");
    assertThat(db.one("copy into t from @s files = ('f.csv')")).contains("LOAD_SKIPPED");
    db.run("copy into t from @s force = true", "remove @s");
    db.put("f.csv", "2\n");
    db.run("copy into t from @s");
    assertThat(db.rows("select * from t")).containsExactly("1", "2");
    for (String reset : List.of("truncate table t", "create or replace table t (a int)")) {
      db.run(reset, "copy into t from @s");
      assertThat(db.rows("select * from t")).containsExactly("2");
    }
  }

  @Test
  void historyIsRolledBackWithTheRows() throws SQLException {
    db.put("f.csv", "1\n");
    db.run(
        "create table t (a int)",
        "begin",
        "copy into t from @s",
        "rollback",
        "copy into t from @s");
    assertThat(db.rows("select * from t")).containsExactly("1");
  }

  @Test
  void aPurgedLoadOutlivesALaterFailureInItsTransaction() throws SQLException {
    db.put("f.csv", "1\n");
    db.run("create table t (a int)", "begin", "copy into t from @s purge = true");
    assertThat(db.names()).isEmpty();
    db.put("g.csv", "x\n");
    db.assertFails("copy into t from @s", "g.csv", "Row 1");
    db.run("commit");
    assertThat(db.rows("select * from t")).containsExactly("1");
  }

  @Test
  void choosesFilesByPrefixPatternNameAndSize() throws SQLException {
    db.put("a/1.csv", "1\n");
    db.put("a/2.txt", "2\n");
    db.put("b/3.csv", "3\n");
    db.run("create table t (a int)");
    String copy = "copy into t from @s%s force = true %s";
    assertThat(db.rows(copy.formatted("/a", ""))).hasSize(2);
    assertThat(db.one(copy.formatted("/a", "pattern = '.*[.]csv'"))).startsWith("s/a/1.csv|");
    assertThat(db.one(copy.formatted("/b/", "files = ('3.csv')"))).startsWith("s/b/3.csv|");
    assertThat(db.rows(copy.formatted("", "size_limit = 3"))).hasSize(2);
    assertThat(db.rows(copy.formatted("", "return_failed_only = true"))).isEmpty();
    db.assertFails(
        copy.formatted("/a/", "files = ('1.csv', '../b/3.csv')"), "'a/../b/3.csv' was not found");
  }

  @Test
  void aSelectTransformsRowsAndOtherColumnsTakeTheirDefaults() throws SQLException {
    db.put("f.csv", "7,abcdef,ignored\nx,b\n8\n");
    db.run(
        "create table t (id int autoincrement, n int, name varchar(3), origin varchar, kind varchar default 'new')");
    String copy =
        "copy into t (n, name, origin) from (select f.$1::int * 2 as n, trim(nvl(\"$2\", '-')), metadata$filename || metadata$file_row_number from @s f) truncatecolumns = true";
    db.assertFails(copy, "'x' is not recognized", "Row 2, column \"T\"[\"N\":1]");
    db.run(copy + " on_error = continue");
    assertThat(db.rows("select n, name, origin, kind from t order by id"))
        .containsExactly("14|abc|f.csv1|new", "16|-|f.csv3|new");
  }

  @Test
  void theUpdateCountIsTheRowsLoaded() throws SQLException {
    db.put("f.csv", "1\n2\n");
    db.run("create table t (a int)");
    try (Statement statement = db.connection.createStatement()) {
      assertThat(statement.executeUpdate("copy into t from @s")).isEqualTo(2);
      assertThat(statement.executeUpdate("copy into t from @s")).isZero();
    }
  }

  @Test
  void queriesFilesWhereTheyLie() throws SQLException {
    db.put("a.csv", "x;1\ny\n");
    db.put("b.csv", "z;3;4\n");
    db.run("create file format semicolons field_delimiter = ';'");
    assertThat(
            db.rows(
                "select metadata$filename, metadata$file_row_number, f.$1, $2::int from @s (file_format => 'semicolons') f"))
        .containsExactly("a.csv|1|x|1", "a.csv|2|y|null", "b.csv|1|z|3");
    assertThat(db.one("select count(*) from @s (pattern => '.*a.csv')")).isEqualTo("2");
    assertThat(db.rows("select $1 from @s/none")).isEmpty();
  }

  @Test
  void aFormatComesFromTheStatementOrElseTheStage() throws SQLException {
    db.run(
        "create file format bars field_delimiter = ';'",
        "alter file format bars set field_delimiter = '|'",
        "create or replace stage s file_format = bars copy_options = (on_error = continue)",
        "create table t (a int, b int)");
    db.put("f", "1|2\n3,4\n");
    db.run("copy into t from @s", "copy into t from @s force = true file_format = (type = csv)");
    assertThat(db.rows("select a + b from t")).containsExactly("3", "7");
    assertThat(db.one("show file formats")).contains("|BARS|");
    db.run("drop file format bars");
    db.assertFails("copy into t from @s", "File format", "does not exist");
  }

  @Test
  void aTemporaryFormatIsItsSessionsOwn() throws SQLException {
    db.run("create temporary file format f type = json");
    try (Connection other = Jdbc.connectBeside(db.connection)) {
      Jdbc.assertFails(other, "select $1 from @s (file_format => 'f')", 2003, "does not exist");
    }
  }

  @Test
  void refusesByNameWhatItCannotDo() throws SQLException {
    db.run("create table t (a int)");
    Map.of(
            "copy into t from @s validation_mode = return_5_rows", "'VALIDATION_MODE",
            "copy into t from @s forse = true", "invalid parameter 'FORSE'",
            "copy into t from @s on_error = ignore", "invalid value [ignore]",
            "copy into t from @s file_format = (type = json skip_header = 1)",
                "SKIP_HEADER is not valid",
            "copy into t from @s file_format = (type = json)", "one and only one column",
            "copy into t from (select $1 from @s where $1 > 0)", "only supports simple SELECT",
            "copy into t from (select nothing($1) from @s)", "NOTHING",
            "copy into t from 's3://bucket/x'", "external locations",
            "copy into t from @s/../other", "inside the stage")
        .forEach(db::assertFails);
  }
}
