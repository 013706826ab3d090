package dev.snowtag.cli.source.account;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Cancels the CLI's statements when the process is told to end, as by Ctrl-C. Snowflake would
 * otherwise run them on, and bill them, with nobody waiting.
 */
public final class RunningStatements {
  /** How long Ctrl-C waits for an account that does not answer. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Duration PAUSE = Duration.ofMillis(200);

  private static final Set<Statement> RUNNING = ConcurrentHashMap.newKeySet();
  private static volatile boolean ending;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(RunningStatements::end, "interrupt"));
  }

  private RunningStatements() {}

  /** Runs a statement, and says whether it has rows. */
  public static boolean execute(Statement statement, String sql) throws SQLException {
    RUNNING.add(statement);
    try {
      if (ending) {
        throw new SQLException("The command was interrupted.");
      }
      return statement.execute(sql);
    } finally {
      RUNNING.remove(statement);
    }
  }

  private static void end() {
    ending = true;
    Thread canceller = new Thread(RunningStatements::cancelAll, "cancel");
    canceller.start();
    try {
      canceller.join(PATIENCE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A cancel that overtakes its statement does nothing, so it is repeated until that has ended. */
  private static void cancelAll() {
    while (!RUNNING.isEmpty()) {
      for (Statement statement : RUNNING) {
        try {
          statement.cancel();
        } catch (SQLException endedOrUnreachable) {
          // The next round tries again, and the statement's timeout remains.
        }
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }
}
