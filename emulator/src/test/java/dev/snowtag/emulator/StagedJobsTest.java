package dev.snowtag.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts, pipes and trial loads, which all read a stage. */
class StagedJobsTest {
  private final StagedFiles db = new StagedFiles();

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @Test
  void aScriptRunsOthersByRelativePathsAndGivesItsLastResult() throws SQLException {
    db.put(
        "deploy/all.sql",
        """
        \uFEFFexecute immediate from '../tables/t.sql' using (Name => 'orders', rows => 2);
        begin
          execute immediate from './more.sql';
        end;
        select sum(a) from orders; -- done
        """);
    db.put("tables/t.sql", "create table {{ Name }} as select {{rows}}::int a;");
    db.put("deploy/more.sql", "execute immediate from '/last.sql'");
    db.put("last.sql", "insert into orders values (40)");

    assertThat(db.one("execute immediate from @s/deploy/all.sql;")).isEqualTo("42");
  }

  @Test
  void aScriptStopsAtItsFirstErrorAndStaysInItsStage() throws SQLException {
    db.put("bad.sql", "create table t (a int); select * from nothing; drop table t;");
    db.put("out.sql", "execute immediate from '../other/x.sql'");
    db.put("loop.sql", "--!jinja\n{% for i in range(2) %} select 1; {% endfor %}");

    db.assertFails(
        "execute immediate from '@s/bad.sql'", "in file bad.sql", "'NOTHING' does not exist");
    assertThat(db.one("select count(*) from t")).isEqualTo("0");
    db.assertFails("execute immediate from @s/out.sql", "inside the stage");
    db.assertFails("execute immediate from @s/loop.sql", "Unsupported feature 'Jinja");
    db.assertFails("execute immediate from @s/none.sql", "File 'none.sql' not found");
    db.assertFails("execute immediate from './bad.sql'", "top-level");
  }

  @Test
  void aFolderStandsForAGitRepository(@TempDir Path folder) throws SQLException, IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("branches/main")).resolve("a.sql"), "select 7");
    db.run("create git repository code origin = 'https://example.com/code.git'");
    String sql = "execute immediate from @code/branches/main/a.sql";
    db.assertFails(sql, "the Git repository", "mapped to no folder");

    Jdbc.EMULATOR.mapStage(db.connection.getSchema() + ".code", folder);

    assertThat(db.one(sql)).isEqualTo("7");
  }

  @Test
  void aPipeTakesEachFileOnceAndSkipsBadOnes() throws SQLException {
    db.run("create table t (a int)", "create pipe p as copy into t from @s/in/ pattern = '.*csv'");
    db.put("in/copied.csv", "1");
    db.run("copy into t from @s");
    db.put("in/bad.csv", "2\nx");
    db.put("in/d1/good.csv", "10");
    db.put("in/other.txt", "100");

    assertThat(db.rows("alter pipe p refresh prefix = 'd1/'")).containsExactly("d1/good.csv|SENT");
    assertThat(db.rows("alter pipe p refresh")).containsExactly("bad.csv|SENT");
    assertThat(db.one("select sum(a) from t")).isEqualTo("11");
    db.run("truncate table t");
    assertThat(db.rows("alter pipe p refresh prefix = 'd1/'")).isEmpty();
    assertThat(db.one("select system$pipe_status('p')"))
        .isEqualTo("{\"executionState\":\"RUNNING\",\"pendingFileCount\":0}");
    db.run("drop table t");
    assertThat(db.one("select system$pipe_status('p')")).contains("STOPPED_MISSING_TABLE");
  }

  @Test
  void aValidationLoadsNothingAndALoadKeepsToACheck() throws SQLException {
    db.run("create table t (a int check (a > 0))");
    db.put("good.csv", "1\n-2");
    db.put("bad.csv", "1\nx");

    assertThat(db.rows("copy into t from @s/good validation_mode = 'RETURN_ERRORS'")).isEmpty();
    db.assertFails(
        "copy into t from @s validation_mode = return_all_errors",
        "Unsupported",
        "'x' is not recognized");
    db.assertFails("copy into t from @s/good", "requires that a > 0");
    db.assertFails("copy into t from @s/good on_error = continue", "a table with a CHECK");
    assertThat(db.one("select count(*) from t")).isEqualTo("0");
  }
}
