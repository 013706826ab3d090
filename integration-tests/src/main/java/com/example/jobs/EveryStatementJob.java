package com.example.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Sends each kind of statement from a method of its own, and prints all that it gets back. */
public final class EveryStatementJob {
  private final Connection connection;

  /** One for the whole job, so that a tag left on it would show on the next statement. */
  private final Statement statement;

  private EveryStatementJob(Connection connection) throws SQLException {
    this.connection = connection;
    this.statement = connection.createStatement();
  }

  /** Takes a folder for its files. */
  public static void main(String[] args) throws Exception {
    try (Connection connection = Snowflake.connect()) {
      EveryStatementJob job = new EveryStatementJob(connection);
      job.plain();
      job.prepared();
      job.callable();
      job.batch();
      job.statementBatch();
      job.largeBatch();
      job.async();
      job.multiStatement();
      job.putAndGet(Paths.get(args[0]));
      job.uploadStream();
      job.metadata();
      job.commit();
      job.rollback();
      job.failure();
      job.timeout();
      job.cancellation();
      job.lastQueryId();
      job.ownTag();
    }
  }

  private void plain() throws SQLException {
    statement.execute("create or replace table events (id int, at timestamp_ntz)");
  }

  private void prepared() throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("select ? + 1 as answer")) {
      query.setInt(1, 41);
      print(query.executeQuery());
    }
  }

  private void callable() throws SQLException {
    // Driver 3.12 sends the braces of JDBC's escape as they are.
    boolean takesBraces = !connection.getMetaData().getDriverVersion().startsWith("3.12.");
    String sql = takesBraces ? "{call system$wait(0)}" : "call system$wait(0)";
    try (CallableStatement call = connection.prepareCall(sql)) {
      print(call.executeQuery());
    }
  }

  private void batch() throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into events(id) values (?)")) {
      for (int id = 1; id <= 3; id++) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      System.out.println(Arrays.toString(insert.executeBatch()));
    }
  }

  private void statementBatch() throws SQLException {
    statement.addBatch("update events set id = 4 where id = 3");
    statement.addBatch("delete from events where id = 1");
    System.out.println(Arrays.toString(statement.executeBatch()));
  }

  /** Above the driver's default threshold, so that the values go through a stage. */
  private void largeBatch() throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into events values (?, ?)")) {
      for (int id = 0; id < 40_000; id++) {
        insert.setInt(1, 100 + id);
        insert.setTimestamp(2, new Timestamp(1_800_000_000_000L + id * 1001L));
        insert.addBatch();
      }
      System.out.println(insert.executeBatch().length);
    }
    print(statement.executeQuery("select count(*), min(at), max(at) from events"));
  }

  private void async() throws SQLException {
    print((ResultSet) Snowflake.call(statement, "executeAsyncQuery", "select 'later' as answer"));
  }

  private void multiStatement() throws SQLException {
    try (Statement several = connection.createStatement()) {
      Snowflake.setParameter(several, "MULTI_STATEMENT_COUNT", 2);
      several.execute("select 'first'; select 'second'");
      print(several.getResultSet());
      several.getMoreResults();
      print(several.getResultSet());
    }
  }

  private void putAndGet(Path folder) throws SQLException, IOException {
    Path file = Files.write(folder.resolve("up.csv"), "1,a\n".getBytes(UTF_8));
    Path down = Files.createDirectories(folder.resolve("down"));
    statement.execute("create or replace stage files");
    statement.execute("put file://" + file + " @files auto_compress=false");
    statement.execute("get @files/up.csv file://" + down);
    System.out.println(Files.readAllLines(down.resolve("up.csv")));
  }

  private void uploadStream() throws SQLException {
    ByteArrayInputStream bytes = new ByteArrayInputStream("2,b\n".getBytes(UTF_8));
    if (connection.getMetaData().getDriverMajorVersion() < 4) {
      Snowflake.call(connection, "uploadStream", "files", "", bytes, "stream.csv", false);
    } else {
      Snowflake.call(connection, "uploadStream", "files", "stream.csv", bytes);
    }
  }

  private void metadata() throws SQLException {
    try (ResultSet tables =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), connection.getSchema(), "EVENTS", null)) {
      System.out.println(tables.next() + " " + tables.getString("TABLE_NAME"));
    }
  }

  private void commit() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute("delete from events where id >= 100");
    connection.commit();
  }

  private void rollback() throws SQLException {
    statement.execute("delete from events");
    connection.rollback();
    connection.setAutoCommit(true);
    print(statement.executeQuery("select id from events order by id"));
  }

  private void failure() {
    try {
      statement.execute("select * from no_such_table");
    } catch (SQLException failure) {
      print(failure);
    }
  }

  private void timeout() {
    try (Statement slow = connection.createStatement()) {
      slow.setQueryTimeout(1);
      slow.execute("select system$wait(30)");
    } catch (SQLException failure) {
      System.out.println("timed out: " + failure.getSQLState());
    }
  }

  private void cancellation() {
    CompletableFuture<Void> cancelling =
        CompletableFuture.runAsync(this::cancelSoon, task -> new Thread(task).start());
    try {
      statement.execute("select system$wait(31)");
    } catch (SQLException failure) {
      System.out.println("cancelled: " + failure.getSQLState());
    }
    // A cancel that ends late would clear the state of the statement's next query.
    cancelling.join();
  }

  private void cancelSoon() {
    try {
      Thread.sleep(500);
      statement.cancel();
    } catch (SQLException failure) {
      print(failure);
    } catch (InterruptedException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }

  private void lastQueryId() throws SQLException {
    statement.execute("select 'query' as source");
    print(statement.executeQuery("select * from table(result_scan(last_query_id()))"));
    statement.execute("call system$wait(0)");
    print(statement.executeQuery("select * from table(result_scan(last_query_id()))"));
  }

  /** Goes untagged, so it shows any tag that was not put back. */
  private void ownTag() throws SQLException {
    print(statement.executeQuery("select current_query_tag()"));
  }

  private static void print(ResultSet rows) throws SQLException {
    while (rows.next()) {
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        System.out.println(rows.getMetaData().getColumnLabel(i) + "=" + rows.getString(i));
      }
    }
  }

  private static void print(SQLException failure) {
    System.out.println(failure + " " + failure.getSQLState() + " " + failure.getErrorCode());
    System.out.println(Arrays.toString(failure.getStackTrace()));
  }
}
