package com.example.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.StringJoiner;

/** What a person would write in place of a command: one DuckDB query, whose rows it prints. */
public final class OneDuckQuery {
  private OneDuckQuery() {}

  public static void main(String[] args) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement statement = duck.createStatement();
        ResultSet rows = statement.executeQuery(args[0])) {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        StringJoiner line = new StringJoiner("\t");
        for (int i = 1; i <= columns; i++) {
          line.add(rows.getString(i));
        }
        System.out.println(line);
      }
    }
  }
}
