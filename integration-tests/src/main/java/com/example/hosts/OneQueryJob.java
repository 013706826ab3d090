package com.example.hosts;

import com.example.jobs.Snowflake;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** The least that a job can do. */
public final class OneQueryJob {
  private OneQueryJob() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = Snowflake.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("select 1");
    }
  }
}
