package com.example.hosts;

import com.example.jobs.Snowflake;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Tries its first query at the very end of the stack, and then at each depth on the way back. */
public final class DeepStackJob {
  /** Enough for any JVM to have left the stack's end behind. */
  private static final int ATTEMPTS = 400;

  private static int attempts;

  private DeepStackJob() {}

  public static void main(String[] args) throws ReflectiveOperationException, SQLException {
    try (Connection connection = Snowflake.connect();
        Statement statement = connection.createStatement()) {
      warmDriver(statement);
      System.out.println("descending");
      descend(statement);
      System.out.println("back in " + Thread.currentThread().getStackTrace()[1].getMethodName());
      statement.execute("select 'afterwards'");
    }
  }

  /** A cold driver would break its own classes. The agent is kept from seeing these statements. */
  private static void warmDriver(Statement statement)
      throws ReflectiveOperationException, SQLException {
    Field bridge = Class.forName("dev.snowtag.agent.Bridge").getField("hooks");
    Object hooks = bridge.get(null);
    bridge.set(null, null);
    statement.execute("select 'warm'");
    try {
      statement.execute("select nothing");
    } catch (SQLException expected) {
      // On JDK 25 the driver reads the trace of an overflow, and would break that class itself.
      if (System.getProperty("java.specification.version").matches("2\\d")) {
        System.out.println(Thread.currentThread().getStackTrace()[0]);
      }
    }
    bridge.set(null, hooks);
  }

  @SuppressWarnings("InfiniteRecursion") // It ends where the stack does.
  private static void descend(Statement statement) {
    try {
      descend(statement);
    } catch (StackOverflowError end) {
      // The way back starts here.
    }
    if (attempts++ < ATTEMPTS) {
      try {
        statement.execute("select 'deep'");
        attempts = ATTEMPTS;
      } catch (StackOverflowError | LinkageError | SQLException | RuntimeException tooDeep) {
        // Try one frame further out.
      }
    }
  }
}
