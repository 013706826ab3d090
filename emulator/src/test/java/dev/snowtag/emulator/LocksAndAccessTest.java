package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LocksAndAccessTest {
  @AutoClose private static final Emulator EMULATOR = Emulator.start();

  @AutoClose private Connection ann;
  @AutoClose private Connection bob;

  @BeforeEach
  void connect() throws SQLException {
    ann = DriverManager.getConnection(EMULATOR.jdbcUrl("ann"));
    bob = DriverManager.getConnection(EMULATOR.jdbcUrl("bob"));
    run(ann, "create or replace table t as select 1 a union select 2");
    EMULATOR.history().setLag(History.View.LOCK_WAIT_HISTORY, Duration.ZERO);
    EMULATOR.history().setLag(History.View.ACCESS_HISTORY, Duration.ZERO);
  }

  @Test
  void aChangeToAnotherRowWaitsAndHistoryNamesItsBlocker() throws Exception {
    run(ann, "begin", "update t set a = 9 where a = 1");
    String holder = one(ann, "select last_query_id()");
    run(bob, "insert into t values (3)");
    String waiter = blocked(bob, "delete from t where a = 2");

    assertThat(locks(bob)).containsExactly("WAITING|" + waiter);
    run(bob, "use role accountadmin");
    assertThat(locks(bob)).containsExactly("HOLDING|" + holder, "WAITING|" + waiter);

    run(ann, "commit");
    assertThat(one(bob, "select $1 from table(result_scan('" + waiter + "'))")).isEqualTo("1");
    assertThat(locks(bob)).isEmpty();
    assertThat(history(bob, "execution_status, transaction_blocked_time > 0", waiter))
        .isEqualTo("SUCCESS|TRUE");
    assertThat(
            one(
                bob,
                "select object_name, blocker_queries[0]:query_id::varchar"
                    + " from snowflake.account_usage.lock_wait_history where query_id = '"
                    + waiter
                    + "'"))
        .isEqualTo("T|" + holder);
  }

  @Test
  void aDeadlockFailsItsNewestStatementAlone() throws Exception {
    run(ann, "create or replace table u as select 1 a", "begin", "update t set a = 0");
    run(bob, "begin", "update u set a = 5");
    String waiter = blocked(ann, "update u set a = a + 1");
    assertFails(bob, "delete from t", 625, "deadlock");
    run(bob, "commit");
    run(ann, "select * from table(result_scan('" + waiter + "'))", "commit");
    assertThat(one(bob, "select a from u")).isEqualTo("6");
  }

  @Test
  void accessHistoryLooksThroughViewsAndLeavesOutFailures() throws SQLException {
    run(ann, "create or replace view v as select a from t", "create or replace table copy (a int)");
    EMULATOR.history().clear();
    run(ann, "insert into copy select a from v");
    assertFails(ann, "select a / 0 from t", 100051, "zero");
    assertThat(
            one(
                ann,
                """
                select direct_objects_accessed[0]:objectName::varchar,
                  base_objects_accessed[0]:objectName::varchar,
                  objects_modified[0]:objectName::varchar
                from snowflake.account_usage.access_history"""))
        .matches("\\w+\\.PUBLIC\\.V\\|\\w+\\.PUBLIC\\.T\\|\\w+\\.PUBLIC\\.COPY");
  }

  private static String blocked(Connection connection, String sql) throws Exception {
    SnowflakeStatement statement = connection.createStatement().unwrap(SnowflakeStatement.class);
    statement.executeAsyncQuery(sql);
    String id = statement.getQueryID();
    while (!history(connection, "execution_status", id).equals("BLOCKED")) {
      Thread.sleep(10);
    }
    return id;
  }

  private static String history(Connection connection, String columns, String id)
      throws SQLException {
    return one(
        connection,
        "select %s from table(information_schema.query_history(result_limit => 10000)) where query_id = '%s'"
            .formatted(columns, id));
  }

  private static List<String> locks(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery("show locks in account"), "status", "query_id");
    }
  }
}
