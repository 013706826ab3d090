package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.EMULATOR;
import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueryLifeTest {
  private static final String ENDLESS =
      "select max(seq8() % 7) from table(generator(rowcount => 1000000000000))";

  private Connection connection;
  private Statement statement;
  private SnowflakeStatement snowflake;

  @BeforeEach
  void connect() throws SQLException {
    connection = Jdbc.connect();
    statement = connection.createStatement();
    snowflake = statement.unwrap(SnowflakeStatement.class);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void anAsynchronousQueryGivesItsRowsOrItsError() throws SQLException {
    assertThat(rows(snowflake.executeAsyncQuery("select 1 a, 2 a"))).containsExactly("1|2");
    ResultSet failing = snowflake.executeAsyncQuery("select * from missing");
    assertThatThrownBy(failing::next).hasMessageContaining("MISSING");
  }

  @Test
  void sqlCancelsQueries() throws SQLException {
    snowflake.executeAsyncQuery("select system$wait(1, 'hours')");
    String id = snowflake.getQueryID();
    assertThat(one(connection, "select system$cancel_query('" + id + "')")).endsWith("terminated.");
    assertFails(connection, "select * from table(result_scan('" + id + "'))", 711, "failed");
    snowflake.executeAsyncQuery(ENDLESS);
    id = snowflake.getQueryID();
    assertThat(one(connection, "select system$cancel_all_queries(current_session())"))
        .isEqualTo("1 cancelled.");
    assertFails(connection, "select * from table(result_scan('" + id + "'))", 711, "failed");
  }

  @Test
  void theDriversTimeoutCancelsAQuery() throws SQLException {
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.execute(ENDLESS)).hasMessageContaining("canceled");
    assertThat(one(connection, "select 1")).isEqualTo("1");
  }

  @Test
  void theServersTimeoutCancelsAQuery() throws SQLException {
    run(connection, "alter session set statement_timeout_in_seconds = 1");
    assertFails(connection, "call system$wait(3600)", 630, "timeout of 1 second(s)");
  }

  @Test
  void severalStatementsGiveAResultEach() throws SQLException {
    String sql =
        "create table t (a varchar); insert into t values (?), (';'); select max(a) || ? from t;";
    assertFails(connection, sql, 8, "count 3 did not match the desired statement count 1");
    try (PreparedStatement several = connection.prepareStatement(sql)) {
      several.unwrap(SnowflakeStatement.class).setParameter("MULTI_STATEMENT_COUNT", 3);
      several.setString(1, "x");
      several.setString(2, "y");
      assertThat(several.execute()).isFalse();
      several.getMoreResults();
      assertThat(several.getUpdateCount()).isEqualTo(2);
      assertThat(several.getMoreResults()).isTrue();
      assertThat(rows(several.getResultSet())).containsExactly("xy");
    }
  }

  @Test
  void severalStatementsStopAtTheFirstFailure() throws SQLException {
    run(connection, "alter session set multi_statement_count = 0");
    assertFails(connection, "create table t (a int); select nope; drop table t", 100132, "NOPE");
    assertThat(one(connection, "select count(*) from t")).isEqualTo("0");
  }

  @Test
  void lastQueryIdCountsInnerStatementsToo() throws SQLException {
    statement.execute("select 'first'");
    run(connection, "execute immediate 'select 2'");
    assertThat(one(connection, "select last_query_id(-3), last_query_id(2)"))
        .isEqualTo(snowflake.getQueryID() + "|" + snowflake.getQueryID());
    run(connection, "show schemas like 'public'");
    assertThat(one(connection, "select \"name\" from table(result_scan(last_query_id()))"))
        .isEqualTo("PUBLIC");
    assertFails(connection, "select * from table(result_scan('unknown'))", 709, "not found");
  }

  @Test
  void threadsShareASessionWithoutMixingTags() throws Exception {
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      String tag = "tag " + i;
      tasks.add(
          () -> {
            try (Statement own = connection.createStatement()) {
              own.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", tag);
              return rows(own.executeQuery("select current_query_tag()")).equals(List.of(tag));
            }
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      for (Future<Boolean> ownTag : threads.invokeAll(tasks)) {
        assertThat(ownTag.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void testsCanRecordAndRefuseRequests() throws SQLException {
    try (RequestLog log = EMULATOR.recordRequests();
        Emulator.Rule rule = EMULATOR.refuse(request -> request.sql().startsWith("show"));
        PreparedStatement select = connection.prepareStatement("select ?")) {
      select.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", "seen");
      select.setInt(1, 7);
      select.execute();
      assertFails(connection, "show tables", 3001, "Insufficient privileges");
      assertThat(log.requests())
          .extracting(QueryRequest::sql)
          .containsExactly("select ?", "show tables");
      QueryRequest first = log.requests().get(0);
      assertThat(first.parameters()).containsEntry("QUERY_TAG", "seen");
      assertThat(first.bindings())
          .containsEntry("1", new QueryRequest.Binding("FIXED", List.of("7")));
    }
    assertThat(rows(connection, "show tables")).isEmpty();
  }
}
