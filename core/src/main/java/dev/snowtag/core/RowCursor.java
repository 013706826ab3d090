package dev.snowtag.core;

import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.types.StructType;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The rows of a statement, as they arrive. It closes the statement after the last. */
final class RowCursor implements Iterator<Row>, AutoCloseable {
  private final Statement statement;
  private final ResultSet results;
  private final Sql sql;
  private final RowReader reader;
  private @Nullable ResultFormat format;
  private @Nullable Row ahead;
  private boolean closed;

  /** Its thread starts only once a cursor is handed out. */
  private static final class Abandoned {
    static final Cleaner CLEANER = Cleaner.create();
  }

  RowCursor(Statement statement, ResultSet results, Sql sql, @Nullable ResultFormat format)
      throws SQLException {
    this.statement = statement;
    this.results = results;
    this.sql = sql;
    this.reader = new RowReader(results);
    this.format = format;
  }

  /** For a caller who may stop early: the driver would keep the buffers until it disconnects. */
  RowCursor closedWhenAbandoned() {
    Statement open = statement;
    Abandoned.CLEANER.register(this, () -> QueryRunner.closeQuietly(open));
    return this;
  }

  StructType schema() {
    return reader.schema();
  }

  String queryId() {
    try {
      return DriverApi.queryId(results);
    } catch (SQLException failure) {
      throw QueryException.of(failure, sql);
    }
  }

  Row[] readAll() {
    try {
      requireExact();
      Row[] rows = reader.readAll();
      requireOpen();
      return rows;
    } catch (SQLException failure) {
      throw QueryException.of(failure, sql);
    } finally {
      close();
    }
  }

  @Override
  public boolean hasNext() {
    if (ahead == null && !closed) {
      try {
        requireExact();
        ahead = reader.next();
        if (ahead == null) {
          requireOpen();
        }
      } catch (SQLException failure) {
        throw QueryException.of(failure, sql);
      } finally {
        if (ahead == null) {
          close();
        }
        Reference.reachabilityFence(this);
      }
    }
    return ahead != null;
  }

  @Override
  public Row next() {
    Row row = hasNext() ? ahead : null;
    if (row == null) {
      throw new NoSuchElementException("There are no more rows.");
    }
    ahead = null;
    return row;
  }

  private void requireExact() throws SQLException {
    if (format != null) {
      format.requireExact(schema());
      format = null;
    }
  }

  /** The driver ends a result without a word when its connection closes. */
  private void requireOpen() throws SQLException {
    if (statement.isClosed()) {
      throw new SQLException("The session was closed before all rows were read.");
    }
  }

  @Override
  public void close() {
    closed = true;
    QueryRunner.closeQuietly(statement);
  }
}
