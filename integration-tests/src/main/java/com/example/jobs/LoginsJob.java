package com.example.jobs;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Logs in as a SQL tool does, or as a pool does: many times at once. */
public final class LoginsJob {
  public static final int SESSIONS = 50;

  private LoginsJob() {}

  public static void main(String[] args) throws Exception {
    Snowflake.stopTelemetry();
    if (args[0].equals("tool")) {
      asATool();
    } else {
      asAPool();
    }
  }

  private static void asATool() throws SQLException {
    Driver driver = DriverManager.getDriver(Snowflake.url());
    driver.getPropertyInfo(Snowflake.url(), new Properties());
    driver.getPropertyInfo(Snowflake.url(), new Properties());
    try (Connection connection = Snowflake.connect()) {
      value(connection, "select 'connected'");
    }
  }

  private static void asAPool() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
    List<Future<Connection>> pool = new ArrayList<>();
    for (int i = 0; i < SESSIONS; i++) {
      pool.add(threads.submit(LoginsJob::connectAndReadBack));
    }
    threads.shutdown();
    for (Future<Connection> connection : pool) {
      connection.get();
    }
    for (Future<Connection> opened : pool) {
      try (Connection connection = opened.get()) {
        value(connection, "select 'later'");
      }
    }
  }

  private static Connection connectAndReadBack() throws SQLException {
    Connection connection = Snowflake.connect();
    value(connection, "select 'first'");
    System.out.println(value(connection, "select * from table(result_scan(last_query_id(1)))"));
    return connection;
  }

  private static String value(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return rows.next() ? rows.getString(1) : "";
    }
  }
}
