package com.example.demo;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.UUID;

/** A schema for one demo, in the URL's database. */
final class ScratchSchema implements AutoCloseable {
  private final String suffix = UUID.randomUUID().toString().substring(0, 6);
  private final Connection connection;

  ScratchSchema(String url) throws SQLException {
    connection = DriverManager.getConnection(url);
    execute("create schema " + name());
  }

  /** Sets this demo's names apart from those of any other. */
  String suffix() {
    return suffix;
  }

  String name() {
    return "SNOWTAG_DEMO_" + suffix.toUpperCase(Locale.ROOT);
  }

  void printHistory(String run) throws SQLException {
    String sql =
        """
        select query_text, query_tag
        from table(information_schema.query_history(result_limit => 1000))
        where try_parse_json(query_tag):run::varchar = ?
        order by start_time""";
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setString(1, run);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          System.out.println(rows.getString(1) + "\n  " + rows.getString(2));
        }
      }
    }
  }

  /** As an alert would name it. */
  String failedQueryOf(String run) throws SQLException {
    String sql =
        """
        select max(query_id)
        from table(information_schema.query_history(result_limit => 1000))
        where try_parse_json(query_tag):run::varchar = ? and error_code is not null""";
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setString(1, run);
      try (ResultSet row = query.executeQuery()) {
        row.next();
        return row.getString(1);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      execute("drop schema " + name());
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
