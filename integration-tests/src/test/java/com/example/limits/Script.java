package com.example.limits;

import com.example.jobs.Snowflake;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Lines of SQL, and of JDBC calls that start with {@code @}, on one statement. */
final class Script implements AutoCloseable {
  private final Connection connection;
  private final Statement statement;
  private final Thread thread = Thread.currentThread();
  private CompletableFuture<Void> disturbance = CompletableFuture.completedFuture(null);

  Script(Connection connection) throws SQLException {
    this.connection = connection;
    statement = connection.createStatement();
  }

  /** Returns {@code ok} and any first value, or the failure's SQLSTATE and message. */
  String run(String line) {
    try {
      String[] words = line.startsWith("@") ? (line + " ").split(" ", 2) : new String[] {"", line};
      return ("ok " + take(words[0], words[1].strip())).strip();
    } catch (SQLException failure) {
      String interrupt = Thread.interrupted() ? " (interrupted)" : "";
      return failure.getSQLState() + " " + failure.getMessage().replace('\n', ' ') + interrupt;
    }
  }

  private String take(String call, String rest) throws SQLException {
    switch (call) {
      case "@rebuild" -> rebuild(rest);
      case "@begin" -> connection.setAutoCommit(false);
      case "@commit" -> connection.commit();
      case "@rollback" -> connection.rollback();
      case "@timeout" -> statement.setQueryTimeout(Integer.parseInt(rest));
      case "@cancel" -> disturb(rest, statement::cancel);
      case "@interrupt" -> disturb(rest, thread::interrupt);
      case "@batch" -> batch(rest);
      case "@rows" -> insertRows(Integer.parseInt(rest));
      case "@async" -> {
        Statement own = statement.unwrap(Statement.class);
        ((ResultSet) Snowflake.call(own, "executeAsyncQuery", rest)).close();
      }
      default -> {
        ResultSet rows = statement.execute(rest) ? statement.getResultSet() : null;
        return rows != null && rows.next() ? rows.getString(1) : "";
      }
    }
    return "";
  }

  private void rebuild(String sql) throws SQLException {
    statement.execute(sql);
  }

  private void batch(String statements) throws SQLException {
    for (String sql : statements.split(";", -1)) {
      statement.addBatch(sql);
    }
    statement.executeBatch();
  }

  private void insertRows(int count) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement("insert into t values (?)")) {
      for (int row = 0; row < count; row++) {
        insert.setInt(1, row);
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private void disturb(String millis, AutoCloseable action) {
    disturbance =
        CompletableFuture.runAsync(
            () -> {
              try {
                action.close();
              } catch (Exception tooLate) {
                // The statement had ended.
              }
            },
            CompletableFuture.delayedExecutor(Long.parseLong(millis), TimeUnit.MILLISECONDS));
  }

  @Override
  public void close() throws SQLException {
    disturbance.join();
    boolean unused = Thread.interrupted();
    statement.close();
  }
}
