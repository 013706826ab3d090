package com.example.orders;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** The top layer of the helper through which all of the job's SQL goes. */
final class Db implements AutoCloseable {
  private final Connection connection;

  interface Work {
    void run() throws SQLException;
  }

  Db(String url, String schema) throws SQLException {
    connection = DriverManager.getConnection(url);
    connection.setSchema(schema);
  }

  void update(String sql, Object... values) throws SQLException {
    run(sql, List.<Object[]>of(values));
  }

  List<String> run(String sql, List<Object[]> rows) throws SQLException {
    return Retry.untilDone(() -> Statements.send(connection, sql, rows));
  }

  void transaction(Work work) throws SQLException {
    connection.setAutoCommit(false);
    try {
      work.run();
      connection.commit();
    } catch (SQLException failure) {
      connection.rollback();
      throw failure;
    } finally {
      connection.setAutoCommit(true);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
