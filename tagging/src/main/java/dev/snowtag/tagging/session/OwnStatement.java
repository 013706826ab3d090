package dev.snowtag.tagging.session;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A statement of Snowtag's, sent from a daemon thread. The driver's own timeout would not do: it
 * does not end a stalled connection, and its timer keeps the JVM alive.
 */
public final class OwnStatement extends Thread {
  private static final long ALLOWED_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Channel channel;

  /** Null for the thread that cancels. */
  private final @Nullable String sql;

  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable Map<String, String> row;
  private volatile @Nullable Throwable failure;

  private OwnStatement(Channel channel, @Nullable String sql) {
    super("snowtag-statement");
    this.channel = channel;
    this.sql = sql;
    setDaemon(true);
  }

  /** Whether the request that this thread sends is Snowtag's. */
  public static boolean isSending() {
    return Thread.currentThread() instanceof OwnStatement;
  }

  /** The {@link System#nanoTime} by which a statement that starts now must have ended. */
  public static long deadline() {
    return System.nanoTime() + ALLOWED_NANOS;
  }

  /** Returns the first row, or gives the statement up with an {@link SQLTimeoutException}. */
  public static Map<String, String> send(Channel channel, String sql, long deadline)
      throws SQLException {
    OwnStatement statement = new OwnStatement(channel, sql);
    statement.start();
    if (!await(statement.ended, deadline)) {
      new OwnStatement(channel, null).start();
      throw new SQLTimeoutException();
    }
    Map<String, String> row = statement.row;
    Throwable failure = statement.failure;
    if (row == null) {
      throw failure instanceof SQLException ? (SQLException) failure : new SQLException(failure);
    }
    return row;
  }

  /** Pins no virtual thread. An interrupt is meant for the job, and is kept for it. */
  static boolean await(CountDownLatch latch, long deadline) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return latch.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException meantForTheJob) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void run() {
    try {
      if (sql == null) {
        channel.cancel();
      } else {
        row = channel.firstRow(sql);
      }
    } catch (Throwable thrown) {
      // Uncaught, it would reach the job's handler.
      failure = thrown;
    } finally {
      ended.countDown();
    }
  }
}
