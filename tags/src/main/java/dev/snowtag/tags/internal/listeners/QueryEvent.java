package dev.snowtag.tags.internal.listeners;

import dev.snowtag.tags.internal.contributors.Draft;
import dev.snowtag.tags.internal.request.Outgoing;
import dev.snowtag.tags.internal.session.Failures;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One request, from its start to its outcome. */
public final class QueryEvent {
  final Outgoing request;
  final Draft draft;

  /** Null where the request went as it was. */
  final @Nullable String tag;

  private final long startNanos = System.nanoTime();
  private long elapsedNanos;
  private @Nullable Throwable failure;

  public QueryEvent(Outgoing request, Draft draft, @Nullable String tag) {
    this.request = request;
    this.draft = draft;
    this.tag = tag;
  }

  public void end(@Nullable Throwable failure) {
    this.failure = failure;
    elapsedNanos = System.nanoTime() - startNanos;
  }

  long elapsedNanos() {
    return elapsedNanos;
  }

  @Nullable Throwable failure() {
    return failure;
  }

  /** Null where the request did not reach Snowflake. It takes reflection, so ask only at need. */
  @Nullable String queryId() throws ReflectiveOperationException, SQLException {
    return failure == null ? request.queryId() : Failures.queryId(failure);
  }
}
