package com.example.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** Does the work of {@code FrameWorker} with plain JDBC: the limit for any library. */
public final class RowsWorker {
  private RowsWorker() {}

  public static void main(String[] args) throws Exception {
    Connection connection = DriverManager.getConnection(args[0]);
    Worker.Task read = rows -> read(connection, rows);
    Worker.serve(
        Map.of(
            "collect",
            read,
            "toLocalIterator",
            read,
            "createDataFrame",
            n -> create(connection, n),
            "chain",
            unused -> describeAndRead(connection)));
  }

  /** The two requests of a chain, with the shortest SQL. */
  private static long describeAndRead(Connection connection) throws SQLException {
    try (PreparedStatement described = connection.prepareStatement("select * from rows_10")) {
      described.getMetaData();
    }
    return read(connection, 10);
  }

  private static long read(Connection connection, int count) throws SQLException {
    long sum = 0;
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select * from rows_" + count)) {
      while (rows.next()) {
        sum += rows.getLong(1) + rows.getString(2).length() + (long) rows.getDouble(3);
      }
    }
    return sum;
  }

  private static long create(Connection connection, int count) throws SQLException {
    try (Statement statement = connection.createStatement();
        PreparedStatement insert = connection.prepareStatement("insert into up values (?, ?, ?)")) {
      statement.execute("create or replace temporary table up (id int, name text, amount double)");
      for (int id = 0; id < count; id++) {
        insert.setLong(1, id);
        insert.setString(2, "name " + id);
        insert.setDouble(3, id / 4.0);
        insert.addBatch();
      }
      insert.executeBatch();
      try (ResultSet total = statement.executeQuery("select count(*) from up")) {
        return total.next() ? total.getLong(1) : 0;
      }
    }
  }
}
