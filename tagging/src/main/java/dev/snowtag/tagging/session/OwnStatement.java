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
public class OwnStatement {
  static final long ALLOWED_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final String sql;
  private final CountDownLatch ended = new CountDownLatch(1);

  /** Null unless the statement is in flight, so that it keeps no connection alive. */
  private volatile @Nullable Channel channel;

  private volatile @Nullable Map<String, String> row;
  private volatile @Nullable Throwable failure;

  OwnStatement(String sql) {
    this.sql = sql;
  }

  /** Whether the request that this thread sends is Snowtag's. */
  public static boolean isSending() {
    return Thread.currentThread() instanceof Sender;
  }

  /** The {@link System#nanoTime} until which the job may wait for a statement that starts now. */
  public static long deadline() {
    return System.nanoTime() + ALLOWED_NANOS;
  }

  /** Returns the first row, or gives the statement up with an {@link SQLTimeoutException}. */
  public static Map<String, String> send(Channel channel, String sql, long deadline)
      throws SQLException {
    OwnStatement statement = new OwnStatement(sql);
    statement.start(channel);
    if (!statement.await(deadline)) {
      statement.cancel();
      throw new SQLTimeoutException();
    }
    Map<String, String> row = statement.row;
    Throwable failure = statement.failure;
    if (row == null) {
      throw failure instanceof SQLException ? (SQLException) failure : new SQLException(failure);
    }
    return row;
  }

  final void start(Channel through) {
    channel = through;
    new Sender(through, false).start();
  }

  final void cancel() {
    Channel through = channel;
    if (through != null) {
      new Sender(through, true).start();
    }
  }

  final boolean hasEnded() {
    return ended.getCount() == 0;
  }

  final boolean await(long deadline) {
    return await(ended, deadline);
  }

  /** Hears the outcome on the statement's thread, before anyone who waits for it. */
  void answered(Map<String, String> firstRow) {
    row = firstRow;
  }

  void failed(Throwable thrown) {
    failure = thrown;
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

  /** Lets nothing out, since it would reach the job's handler. */
  private final class Sender extends Thread {
    private final Channel through;
    private final boolean cancels;

    Sender(Channel through, boolean cancels) {
      super("snowtag-statement");
      this.through = through;
      this.cancels = cancels;
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        if (cancels) {
          through.cancel();
        } else {
          send();
        }
      } catch (Throwable tooLate) {
        // The statement has been given up, or its failure has been noted.
      }
    }

    private void send() {
      try {
        answered(through.firstRow(sql));
      } catch (Throwable thrown) {
        failed(thrown);
      } finally {
        channel = null;
        ended.countDown();
      }
    }
  }
}
