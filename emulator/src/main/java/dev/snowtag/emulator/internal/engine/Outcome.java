package dev.snowtag.emulator.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.result.ResultFormat;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a query ended: with rows or with an error.
 *
 * @param rowsProduced those that it returned or, for DML, changed
 * @param replyFields what else the reply must carry, such as where PUT is to copy files
 */
public record Outcome(
    String queryId,
    String requestId,
    long sessionId,
    Instant started,
    Instant ended,
    StatementType type,
    @Nullable StoredResult rows,
    long rowsProduced,
    ResultFormat format,
    @Nullable SqlError error,
    Map<String, Object> replyFields) {

  /** The rows, or else the error, thrown. */
  public StoredResult rowsOrThrow() {
    if (error != null) {
      throw error;
    }
    return requireNonNull(rows);
  }
}
