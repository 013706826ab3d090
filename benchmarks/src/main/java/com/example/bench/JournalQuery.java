package com.example.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;

/** What a person would write in place of {@code show} or {@code check}: one query on the file. */
public final class JournalQuery {
  private JournalQuery() {}

  public static void main(String[] args) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", settings);
        PreparedStatement query =
            duck.prepareStatement(
                """
                SELECT tag->>'caller', tag->>'line', sql, count(*), sum(end_ms - start_ms)
                FROM read_json(?) WHERE type = 'query' GROUP BY ALL ORDER BY min(start_ms)""")) {
      query.setString(1, args[0]);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          System.out.println(rows.getString(1) + " " + rows.getString(3) + " " + rows.getLong(4));
        }
      }
    }
  }
}
