package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.Errors;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement failed, or could not be built or sent. The driver's exception is the cause. */
public final class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  static final Errors ERRORS = new Errors(QueryException::new);

  private final @Nullable String queryId;
  private final @Nullable String sql;

  QueryException(String message, @Nullable Throwable cause) {
    this(message, cause, null, null);
  }

  QueryException(
      String message, @Nullable Throwable cause, @Nullable String queryId, @Nullable String sql) {
    super(message, cause);
    this.queryId = queryId;
    this.sql = sql;
  }

  /** Snowflake's ID of the query, if it got that far. */
  public Optional<String> getQueryId() {
    return Optional.ofNullable(queryId);
  }

  /** The whole statement, if one was built. */
  public Optional<String> getSql() {
    return Optional.ofNullable(sql);
  }

  /** The code from Snowflake or the driver, such as 2003 for a missing object; else 0. */
  public int getErrorCode() {
    return getCause() instanceof SQLException cause ? cause.getErrorCode() : 0;
  }
}
