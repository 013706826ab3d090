package com.example.demo;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;

/** Lists the largest orders. Usage: {@code TopOrders SCHEMA [with-regions]}. */
public final class TopOrders {
  private TopOrders() {}

  public static void main(String[] args) throws SQLException {
    String url = Objects.requireNonNull(System.getenv("JDBC_URL"), "JDBC_URL is not set");
    try (Connection connection = DriverManager.getConnection(url)) {
      connection.setSchema(args[0]);
      System.out.println(report(connection, args.length > 1).substring(0, 60) + "...");
    }
  }

  /** Adding the regions stands for a pull request that looks harmless. */
  private static String report(Connection connection, boolean withRegions) throws SQLException {
    StringBuilder report = new StringBuilder("Largest orders:");
    try (Statement statement = connection.createStatement();
        ResultSet orders =
            statement.executeQuery("select id from orders order by amount desc limit 25")) {
      while (orders.next()) {
        int id = orders.getInt(1);
        report.append(' ').append(id).append(withRegions ? regionOf(connection, id) : "");
      }
    }
    return report.toString();
  }

  private static String regionOf(Connection connection, int order) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("select region from orders where id = ?")) {
      query.setInt(1, order);
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? " (" + row.getString(1) + ")" : "";
      }
    }
  }
}
