package com.example.orders;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The lowest layer of the job's SQL helper: it binds values, and reads a result. */
final class Statements {
  private Statements() {}

  /** Runs the SQL once for each row of values. Returns the first column of its result, if any. */
  static List<String> send(Connection connection, String sql, List<Object[]> rows)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Object[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          statement.setObject(i + 1, row[i]);
        }
        if (rows.size() > 1) {
          statement.addBatch();
        }
      }
      List<String> values = new ArrayList<>();
      if (rows.size() > 1) {
        statement.executeBatch();
      } else if (statement.execute()) {
        try (ResultSet result = statement.getResultSet()) {
          while (result.next()) {
            values.add(result.getString(1));
          }
        }
      }
      return values;
    }
  }
}
