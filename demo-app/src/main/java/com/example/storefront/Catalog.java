package com.example.storefront;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The products on sale. */
record Catalog(Connection connection) {
  void fill() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "create or replace table products as select seq4() as id, 'Product ' || seq4() as name"
              + " from table(generator(rowcount => 6))");
      statement.execute(
          "create or replace table prices as select id as product, 499 + id as cents from products");
    }
  }

  String list() throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select id, name from products order by id")) {
      while (rows.next()) {
        lines.add(rows.getString("NAME") + ": " + price(rows.getLong("ID")));
      }
    }
    return String.join("\n", lines);
  }

  String price(long product) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement("select cents from prices where product = ?")) {
      statement.setLong(1, product);
      try (ResultSet rows = statement.executeQuery()) {
        return rows.next() ? rows.getString(1) : "none";
      }
    }
  }
}
