package com.example.journal;

import com.example.jobs.Snowflake;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;

/** Takes the steps that its arguments name, one after another. */
public final class JournaledJob {
  public static final String SECRET = "hunter2secret";
  public static final int LONG_STATEMENTS = 30;

  private JournaledJob() {}

  public static void main(String[] steps) throws Exception {
    for (String step : steps) {
      take(step);
    }
  }

  private static void take(String step) throws Exception {
    switch (step) {
      case "secrets":
        sendSecrets();
        break;
      case "threads":
        onThreads(64);
        break;
      case "bulk":
        sendLongStatements();
        break;
      case "background":
        startLongQuery();
        break;
      case "driver":
        DriverManager.getDriver(Snowflake.url());
        break;
      case "handler":
        System.out.println(Thread.getDefaultUncaughtExceptionHandler());
        System.out.println(Thread.currentThread().getUncaughtExceptionHandler());
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> thrown.printStackTrace());
        break;
      case "hook":
        Runtime.getRuntime().addShutdownHook(new Thread(() -> runAlone("select 'late' as hook")));
        break;
      case "throw":
        throw new IllegalStateException(SECRET);
      case "framework":
        Framework.run(() -> loadOrders());
        break;
      case "exit":
        System.exit(3);
        break;
      case "halt":
        Runtime.getRuntime().halt(0);
        break;
      case "wait":
        waitForInput();
        break;
      default:
        runAlone(step);
    }
  }

  private static void loadOrders() {
    Framework.require(false);
  }

  private static void sendSecrets() throws SQLException {
    try (Connection connection =
            Snowflake.connect(Snowflake.url() + "&application=" + SECRET, new Properties());
        Statement statement = connection.createStatement();
        PreparedStatement insert = connection.prepareStatement("insert into people values (?)")) {
      statement.execute("create or replace table people (name varchar) -- " + SECRET);
      for (int i = 0; i < 2; i++) {
        insert.setString(1, SECRET);
        insert.addBatch();
      }
      insert.executeBatch();
      for (String name : new String[] {SECRET, SECRET, SECRET + "2"}) {
        insert.setString(1, name);
        insert.execute();
      }
      statement.execute("update people set name = $$" + SECRET + "$$ /* " + SECRET + " */");
      for (String bad :
          new String[] {
            "select name::int from people",
            "select 'the dogs' " + SECRET + " and cats' bones'",
            "put file:///" + SECRET + ".csv @nowhere/" + SECRET
          }) {
        try {
          statement.execute(bad);
        } catch (SQLException expected) {
          System.out.println(expected.getErrorCode());
        }
      }
    }
  }

  private static void onThreads(int count) throws SQLException, InterruptedException {
    try (Connection connection = Snowflake.connect()) {
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        threads.add(new Thread(() -> repeat(connection, "select 1", 5)));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  /** Three megabytes that masking leaves as they are, and that gzip cannot halve. */
  private static void sendLongStatements() throws SQLException {
    Random random = new Random(1);
    try (Connection connection = Snowflake.connect()) {
      for (int i = 0; i < LONG_STATEMENTS; i++) {
        StringBuilder sql = new StringBuilder("select 1");
        while (sql.length() < 100_000) {
          sql.append(", 1 ");
          random.ints(250, 'a', 'z').forEach(letter -> sql.append((char) letter));
        }
        repeat(connection, sql.toString(), 1);
      }
    }
  }

  private static void startLongQuery() throws SQLException {
    Connection connection = Snowflake.connect();
    Thread thread = new Thread(() -> repeat(connection, "call system$wait(600)", 1));
    thread.setDaemon(true);
    thread.start();
  }

  private static void waitForInput() throws IOException {
    System.out.println("waiting");
    System.out.println(System.in.read());
  }

  private static void runAlone(String sql) {
    try (Connection connection = Snowflake.connect()) {
      repeat(connection, sql, 1);
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static void repeat(Connection connection, String sql, int times) {
    try (Statement statement = connection.createStatement()) {
      for (int i = 0; i < times; i++) {
        statement.execute(sql);
      }
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
