package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.connect;
import static dev.snowtag.emulator.Jdbc.connectBeside;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What jobs need that one session's SQL cannot show. */
class JobsTest {
  @Test
  void aFolderStandsForAnExternalStageAndIsNeverChanged(@TempDir Path folder)
      throws IOException, SQLException {
    Path good =
        Files.writeString(
            Files.createDirectory(folder.resolve("day")).resolve("a.csv"), "1\n2\nthree\n");
    try (Connection connection = connect()) {
      Jdbc.EMULATOR.mapStage(connection.getSchema() + ".lake", folder);
      run(
          connection,
          "create stage lake url = 's3://bucket/in/'",
          "create table t (n int, file varchar, loaded timestamp)");
      String copy =
          "copy into t from (select $1, metadata$filename, current_timestamp() from @lake) on_error = continue purge = true";
      assertThat(one(connection, copy)).startsWith("s3://bucket/in/day/a.csv|PARTIALLY_LOADED|3|2");
      assertThat(rows(connection, "list @lake")).isEmpty();
      assertThat(good).exists();

      Files.writeString(folder.resolve("b.csv"), "four\n");
      run(connection, copy);
      assertThat(one(connection, "select sum(n), max(file), count(loaded) from t"))
          .isEqualTo("3|in/day/a.csv|2");
      String history =
          "select file_name, status, row_count, error_count from table(information_schema.copy_history("
              + "table_name => 't', start_time => dateadd(hour, -1, current_timestamp()))) order by last_load_time";
      assertThat(rows(connection, history))
          .containsExactly("day/a.csv|Partially loaded|2|1", "b.csv|Load failed|0|1");
      run(connection, "truncate t");
      assertThat(rows(connection, history)).isEmpty();
    }
  }

  @Test
  void twoSessionsNeverConsumeTheSameChange() throws SQLException {
    try (Connection first = connect();
        Connection second = connectBeside(first)) {
      String consume = "insert into sink select n from s";
      run(
          first,
          "create table t (n int)",
          "create table sink like t",
          "create stream s on table t",
          "insert into t values (1)");
      first.setAutoCommit(false);
      run(first, consume);
      run(second, "insert into t values (2)", "alter session set lock_timeout = 0");
      assertFails(second, consume, 625, "LOCK_TIMEOUT");
      assertThat(rows(first, "select n from s")).containsExactly("1");
      first.commit();
      run(second, consume);
      assertThat(rows(second, "select n from sink order by n")).containsExactly("1", "2");
    }
  }

  @Test
  void aTableKeptFromItsStreamEqualsItsSourceAfterAnyChanges() throws SQLException {
    Random random = new Random(29);
    try (Connection connection = connect()) {
      run(
          connection,
          "create table t (k int, v int)",
          "create stream s on table t",
          "create table log (k int, v int, sign int)");
      for (int i = 0; i < 60; i++) {
        int k = random.nextInt(4);
        run(
            connection,
            switch (random.nextInt(5)) {
              case 0 -> "update t set v = " + random.nextInt(2) + " where k = " + k;
              case 1 -> "delete from t where v = 1 and k = " + k;
              case 2 ->
                  "insert into log select k, v, iff(metadata$action = 'INSERT', 1, -1) from s";
              default -> "insert into t values (" + k + ", 0), (" + k + ", null)";
            });
      }
      assertThat(
              rows(
                  connection,
                  """
              select k, v, sum(sign) from (select * from log union all select k, v, iff(metadata$action = 'INSERT', 1, -1) from s)
              group by all having sum(sign) <> 0 order by k, v"""))
          .isNotEmpty()
          .isEqualTo(rows(connection, "select k, v, count(*) from t group by all order by k, v"));
    }
  }

  @Test
  void aBlockTakesItsRequestsBindsInOrder() throws SQLException {
    try (Connection connection = connect();
        PreparedStatement block =
            connection.prepareStatement(
                "declare a int := ?; b int; begin select ? into :b; return a - b; end")) {
      block.setInt(1, 10);
      block.setInt(2, 3);
      assertThat(rows(block.executeQuery())).containsExactly("7");
    }
  }

  @Test
  void anEndlessLoopEndsAtItsTimeout() throws SQLException {
    try (Connection connection = connect()) {
      run(connection, "alter session set statement_timeout_in_seconds = 1");
      assertFails(
          connection,
          "begin loop null; end loop; exception when other continue then null; end",
          630,
          "timeout");
    }
  }
}
