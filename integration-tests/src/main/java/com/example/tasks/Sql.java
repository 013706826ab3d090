package com.example.tasks;

import com.example.jobs.Snowflake;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The helper of the jobs under a host: one connection, and queries that differ in a word. */
public final class Sql {
  private static @Nullable Connection connection;

  private Sql() {}

  public static void select(String word) {
    try (Statement statement = connection().createStatement()) {
      statement.execute("select '" + word + "'");
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }

  public static synchronized Connection connection() throws SQLException {
    if (connection == null) {
      connection = Snowflake.connect();
    }
    return connection;
  }
}
