package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.internal.sql.Sql;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job whose result is that of the action which started it. */
public final class TypedAsyncJob<T> extends AsyncJob {
  private final @Nullable Function<RowCursor, T> read;

  private TypedAsyncJob(QueryRunner runner, Sql sql, @Nullable Function<RowCursor, T> read) {
    super(runner, runner.submit(sql), sql);
    this.read = read;
  }

  /** Starts an action that has no result. */
  static TypedAsyncJob<Void> start(QueryRunner runner, String action, Supplier<Sql> statement) {
    return runner.action(action, () -> new TypedAsyncJob<Void>(runner, statement.get(), null));
  }

  /** Starts an action. The reader takes the cursor to its end, or hands it on. */
  static <T> TypedAsyncJob<T> start(
      QueryRunner runner, String action, Supplier<Sql> statement, Function<RowCursor, T> read) {
    return runner.action(action, () -> new TypedAsyncJob<>(runner, statement.get(), read));
  }

  /** Waits for as long as it takes. */
  public T getResult() {
    return getResult(NO_TIME_LIMIT);
  }

  @SuppressWarnings("NullAway") // A job without a reader is of Void, whose only value is null.
  public T getResult(int maxWaitTimeInSeconds) {
    if (read != null) {
      return read("getResult", maxWaitTimeInSeconds, read);
    }
    await(maxWaitTimeInSeconds);
    return null;
  }
}
