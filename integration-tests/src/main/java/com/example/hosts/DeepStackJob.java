package com.example.hosts;

import com.example.jobs.Snowflake;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Sends its first query with just enough stack left for a warm driver. */
public final class DeepStackJob {
  /** About 20 KiB in the interpreter. With much less, the driver breaks its own classes. */
  private static final int SPARE_FRAMES = 220;

  private DeepStackJob() {}

  public static void main(String[] args) throws ReflectiveOperationException, SQLException {
    try (Connection connection = Snowflake.connect();
        Statement statement = connection.createStatement()) {
      warmDriver(statement);
      System.out.println("descending");
      descend(statement);
      System.out.println("back");
      System.out.println("in " + Thread.currentThread().getStackTrace()[1].getMethodName());
      statement.execute("select 'afterwards'");
    }
  }

  /** The agent is kept from seeing this statement. */
  private static void warmDriver(Statement statement)
      throws ReflectiveOperationException, SQLException {
    Field bridge = Class.forName("dev.snowtag.agent.Bridge").getField("hooks");
    Object hooks = bridge.get(null);
    bridge.set(null, null);
    statement.execute("select 'warm'");
    bridge.set(null, hooks);
  }

  @SuppressWarnings("InfiniteRecursion") // It ends where the stack does.
  private static int descend(Statement statement) throws SQLException {
    int framesLeft;
    try {
      framesLeft = descend(statement) + 1;
    } catch (StackOverflowError end) {
      return 0;
    }
    if (framesLeft == SPARE_FRAMES) {
      statement.execute("select 'deep'");
    }
    return framesLeft;
  }
}
