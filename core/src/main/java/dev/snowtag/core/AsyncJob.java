package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.DriverApi;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.sqltext.SqlStrings;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query that runs in Snowflake while the program goes on. A wait that ends leaves it running. */
public class AsyncJob {
  static final int NO_TIME_LIMIT = Integer.MAX_VALUE;
  private static final long MIN_PAUSE_MILLIS = 10;
  private static final long MAX_PAUSE_MILLIS = 5000;

  /** Snowflake reports an ID that it does not know just like one that it has yet to list. */
  private static final int MAX_UNLISTED_SECONDS = 30;

  private final QueryRunner runner;
  private final String queryId;
  private final Sql sql;
  private volatile boolean succeeded;

  AsyncJob(QueryRunner runner, String queryId, @Nullable Sql sql) {
    this.runner = runner;
    this.queryId = checked(queryId);
    this.sql = sql == null ? resultScan() : sql;
  }

  public String getQueryId() {
    return queryId;
  }

  /** Whether it has ended, well or not. */
  public boolean isDone() {
    try {
      DriverApi.Status status = status();
      return status.failure() != null || status.succeeded();
    } catch (SQLException failure) {
      throw runner.errors().of(failure, queryId, sql);
    }
  }

  public void cancel() {
    runner.perform(
        "cancel",
        () -> runner.execute("SELECT SYSTEM$CANCEL_QUERY(" + SqlStrings.quote(queryId) + ")"));
  }

  public Row[] getRows() {
    return getRows(NO_TIME_LIMIT);
  }

  public Row[] getRows(int maxWaitTimeInSeconds) {
    return read("getRows", maxWaitTimeInSeconds, Row::readAll);
  }

  public Iterator<Row> getIterator() {
    return getIterator(NO_TIME_LIMIT);
  }

  public Iterator<Row> getIterator(int maxWaitTimeInSeconds) {
    return read("getIterator", maxWaitTimeInSeconds, Row::iterator);
  }

  final <T> T read(String action, int maxSeconds, Function<RowCursor, T> read) {
    return runner.action(
        action,
        () -> {
          await(maxSeconds);
          return read.apply(runner.open(resultScan()));
        });
  }

  /** Returns once the query has succeeded. */
  final void await(int maxSeconds) {
    long start = System.nanoTime();
    try {
      for (DriverApi.Status status = status(); !status.succeeded(); status = status()) {
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        long left = maxSeconds * 1000L - waited;
        if (status.failure() != null) {
          throw status.failure();
        } else if (!status.listed() && waited > MAX_UNLISTED_SECONDS * 1000L) {
          throw new SQLException("Snowflake knows no query with this ID.");
        } else if (left <= 0) {
          throw new SQLException("The query is still running after " + maxSeconds + " s.");
        }
        // A pause in proportion to the wait so far: few requests, and little time lost.
        Thread.sleep(Math.min(left, Math.min(MAX_PAUSE_MILLIS, MIN_PAUSE_MILLIS + waited / 4)));
      }
    } catch (SQLException failure) {
      throw runner.errors().of(failure, queryId, sql);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new QueryException("The wait for query " + queryId + " was interrupted.", interruption);
    }
  }

  private DriverApi.Status status() throws SQLException {
    DriverApi.Status status =
        succeeded ? DriverApi.Status.SUCCEEDED : DriverApi.status(runner.connection(), queryId);
    succeeded = status.succeeded();
    return status;
  }

  /** What the driver would send itself, but tagged. */
  private Sql resultScan() {
    return Sql.of("SELECT * FROM TABLE(RESULT_SCAN(" + SqlStrings.quote(queryId) + "))");
  }

  private static String checked(String queryId) {
    try {
      return UUID.fromString(queryId).toString();
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException("'" + queryId + "' is not a query ID.", malformed);
    }
  }
}
