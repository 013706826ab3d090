package com.oldname;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A module of the team's own, in a package that does not say so. */
public final class Accounts {
  private Accounts() {}

  public static int total() {
    try (Connection connection = DriverManager.getConnection(System.getenv("JDBC_URL"));
        Statement statement = connection.createStatement()) {
      return statement.execute("select 'total'") ? 1 : 0;
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
