package com.example.baskets;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.TreeMap;

/** Shopping baskets. */
public final class Baskets {
  private final Connection connection;

  public Baskets(Connection connection) {
    this.connection = connection;
  }

  public void add(int basket, int cents) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into items values (?, ?)")) {
      insert.setInt(1, basket);
      insert.setInt(2, cents);
      insert.execute();
    }
  }

  /** Each basket's total, in cents. */
  public Map<Integer, Long> totals() throws SQLException {
    Map<Integer, Long> totals = new TreeMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("select basket, sum(cents) from items group by basket")) {
      while (rows.next()) {
        totals.put(rows.getInt(1), rows.getLong(2));
      }
    }
    return totals;
  }
}
