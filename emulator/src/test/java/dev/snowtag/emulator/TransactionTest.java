package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionTest {
  private Connection mine;
  private Connection other;

  @BeforeEach
  void connect() throws SQLException {
    mine = Jdbc.connect();
    other = Jdbc.connectBeside(mine);
    run(mine, "create table t (a int not null)");
  }

  @AfterEach
  void close() throws SQLException {
    mine.close();
    other.close();
  }

  @Test
  void othersSeeOnlyWhatIsCommitted() throws SQLException {
    mine.setAutoCommit(false);
    run(mine, "insert into t values (1)");
    assertThat(values(mine)).containsExactly("1");
    assertThat(values(other)).isEmpty();
    mine.rollback();
    run(mine, "insert into t values (2)");
    mine.commit();
    run(mine, "insert into t values (3)");
    mine.close();
    assertThat(values(other)).containsExactly("2");
  }

  @Test
  void aTransactionSeesLaterCommitsToTablesThatItHasNotChanged() throws SQLException {
    run(mine, "begin", "insert into t values (1)");
    run(other, "create table u (b int)", "insert into u values (5)");
    assertThat(one(mine, "select b from u")).isEqualTo("5");
  }

  @Test
  void eachStatementOfATransactionReadsWhatIsCommittedByThen() throws SQLException {
    run(
        mine,
        "create table source (v int)",
        "insert into source values (1)",
        "begin",
        "insert into t values (0)");
    run(other, "update source set v = 2", "insert into t values (7)");
    assertThat(values(mine)).containsExactly("0", "7");
    run(other, "update source set v = 3");
    run(mine, "insert into t select v from source", "commit");
    assertThat(values(other)).containsExactly("0", "3", "7");
  }

  @Test
  void ddlAndAChangeOfAutocommitCommit() throws SQLException {
    run(mine, "begin", "insert into t values (1)", "create table u (b int)", "rollback");
    mine.setAutoCommit(false);
    run(mine, "insert into t values (2)");
    mine.setAutoCommit(true);
    assertThat(values(other)).containsExactly("1", "2");
  }

  @Test
  void aFailedStatementUndoesOnlyItself() throws SQLException {
    run(mine, "begin transaction", "insert into t values (1), (2)", "update t set a = a * 10");
    assertFails(mine, "insert into t values (3), (null)", 100072, "NULL");
    assertFails(mine, "select 1 / (a - 10) from t", 100051, "Division by zero");
    assertFails(mine, "select * from missing", 2003, "MISSING");
    run(mine, "delete from t where a = 20", "commit");
    assertThat(values(other)).containsExactly("10");
  }

  @Test
  void changesThatCannotBeRedoneAreNeverCommittedAltered() throws SQLException {
    run(mine, "begin", "insert into t select random()");
    assertFails(mine, "insert into t values (null)", 100072, "NULL");
    assertFails(mine, "select * from t", 2, "roll it back");
    assertFails(mine, "commit", 2, "roll it back");
    assertThat(values(mine)).isEmpty();
  }

  @Test
  void aFailureNeverMakesEarlierStatementsReadNewerRows() throws SQLException {
    run(mine, "create table source (v int)", "insert into source values (1)");
    run(mine, "begin", "insert into t select v from source");
    run(other, "update source set v = 2", "insert into t values (7)");
    assertFails(mine, "insert into t values (null)", 100072, "NULL");
    run(mine, "commit");
    assertThat(values(other)).containsExactly("1", "7");

    run(mine, "begin", "insert into t select v from source");
    run(other, "update source set v = 3");
    assertFails(mine, "insert into t values (null)", 100072, "NULL");
    assertFails(mine, "insert into t values (null)", 100072, "NULL");
    assertFails(mine, "commit", 2, "roll it back");
    assertThat(values(other)).containsExactly("1", "7");
  }

  @Test
  void insertsOutliveAnyNumberOfFailuresBesideAnotherWriter() throws SQLException {
    run(mine, "begin", "insert into t values (1)");
    for (int i = 2; i <= 4; i++) {
      run(other, "insert into t values (" + i + ")");
      assertFails(mine, "insert into t values (null)", 100072, "NULL");
    }
    run(mine, "commit");
    assertThat(values(other)).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aWriterWaitsForItsRival() throws Exception {
    run(mine, "insert into t values (1)", "begin", "update t set a = a + 1");
    run(other, "alter session set lock_timeout = 0");
    assertFails(other, "update t set a = 0", 625, "LOCK_TIMEOUT");
    run(other, "alter session unset lock_timeout");
    try (Statement statement = other.createStatement()) {
      statement.unwrap(SnowflakeStatement.class).executeAsyncQuery("update t set a = a * 10");
      String id = statement.unwrap(SnowflakeStatement.class).getQueryID();
      run(mine, "call system$wait(60, 'milliseconds')", "commit");
      assertThat(one(other, "select $1 from table(result_scan('" + id + "'))")).isEqualTo("1");
    }
    assertThat(values(mine)).containsExactly("20");
  }

  @Test
  void aTransactionSeesItsOwnQueriesInHistory() throws SQLException {
    run(mine, "begin", "insert into t values (1)", "insert into t values (2)");
    assertThat(
            one(
                mine,
                """
            select count(*) from table(information_schema.query_history_by_session())
            where query_type = 'INSERT'
            """))
        .isEqualTo("2");
  }

  private static List<String> values(Connection connection) throws SQLException {
    return rows(connection, "select a from t order by a");
  }
}
