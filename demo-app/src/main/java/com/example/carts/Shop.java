package com.example.carts;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** One connection to the shop's tables. */
final class Shop implements AutoCloseable {
  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final String url;
  private final String schema;
  private final Connection connection;

  Shop(String url, String schema) throws SQLException {
    this.url = url;
    this.schema = schema;
    Properties login = new Properties();
    login.setProperty("schema", schema);
    connection = DriverManager.getConnection(url, login);
  }

  Shop connectAgain() throws SQLException {
    return new Shop(url, schema);
  }

  Connection connection() {
    return connection;
  }

  void update(String sql, long... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      statement.execute();
    }
  }

  List<Long> numbers(String sql, long... values) throws SQLException {
    List<Long> numbers = new ArrayList<>();
    query(sql, row -> numbers.add(row.getLong(1)), values);
    return numbers;
  }

  void query(String sql, RowReader reader, long... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          reader.read(rows);
        }
      }
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static void bind(PreparedStatement statement, long[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setLong(i + 1, values[i]);
    }
  }
}
