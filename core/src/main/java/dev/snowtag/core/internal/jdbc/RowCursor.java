package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.types.StructType;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a statement, as they arrive. It closes the statement after the last. */
public final class RowCursor implements AutoCloseable {
  private final Statement statement;
  private final ResultSet results;
  private final Sql sql;
  private final RowReader reader;
  private @Nullable ResultFormat format;
  private final Errors errors;
  private boolean closed;

  /** Its thread starts only once a cursor is handed out. */
  private static final class Abandoned {
    static final Cleaner CLEANER = Cleaner.create();
  }

  RowCursor(
      Statement statement, ResultSet results, Sql sql, @Nullable ResultFormat format, Errors errors)
      throws SQLException {
    this.errors = errors;
    this.statement = statement;
    this.results = results;
    this.sql = sql;
    this.reader = new RowReader(results);
    this.format = format;
  }

  public StructType schema() {
    return reader.schema();
  }

  public String queryId() {
    try {
      return DriverApi.queryId(results);
    } catch (SQLException failure) {
      throw errors.of(failure, sql);
    }
  }

  /** Reads all rows, and closes the statement. */
  public <R> List<R> readAll(Function<@Nullable Object[], R> toRow) {
    try {
      List<R> rows = new ArrayList<>();
      for (@Nullable Object[] values = next(); values != null; values = next()) {
        rows.add(toRow.apply(values));
      }
      return rows;
    } finally {
      close();
    }
  }

  public List<ReportRow> readReport() {
    return readAll(values -> new ReportRow(schema(), values));
  }

  /** For a caller who may stop early: the driver would keep the buffers until it disconnects. */
  public <R> Iterator<R> iterator(Function<@Nullable Object[], R> toRow) {
    RowIterator<R> rows = new RowIterator<>(toRow);
    Abandoned.CLEANER.register(rows, this::close);
    return rows;
  }

  private @Nullable Object @Nullable [] next() {
    @Nullable Object[] values = null;
    try {
      if (!closed) {
        requireExact();
        values = reader.next();
        if (values == null) {
          requireOpen();
        }
      }
      return values;
    } catch (SQLException failure) {
      throw errors.of(failure, sql);
    } finally {
      if (values == null) {
        close();
      }
    }
  }

  private final class RowIterator<R> implements Iterator<R>, AutoCloseable {
    private final Function<@Nullable Object[], R> toRow;
    private @Nullable Object @Nullable [] ahead;

    RowIterator(Function<@Nullable Object[], R> toRow) {
      this.toRow = toRow;
    }

    @Override
    public boolean hasNext() {
      try {
        ahead = ahead == null ? RowCursor.this.next() : ahead;
        return ahead != null;
      } finally {
        Reference.reachabilityFence(this);
      }
    }

    @Override
    public R next() {
      @Nullable Object[] values = hasNext() ? ahead : null;
      if (values == null) {
        throw new NoSuchElementException("There are no more rows.");
      }
      ahead = null;
      return toRow.apply(values);
    }

    @Override
    public void close() {
      RowCursor.this.close();
    }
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
