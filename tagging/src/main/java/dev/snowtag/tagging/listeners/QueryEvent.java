package dev.snowtag.tagging.listeners;

import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tagging.session.Failures;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One request, from its start to its outcome. */
public final class QueryEvent {
  private static final AtomicLong NUMBERS = new AtomicLong();

  private final Outgoing request;
  private final Draft draft;
  private final @Nullable String tag;
  private final boolean isRefused;
  private final long number = NUMBERS.incrementAndGet();
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private long elapsedNanos;
  private @Nullable Throwable failure;

  public QueryEvent(Outgoing request, Draft draft, @Nullable String tag, boolean isRefused) {
    this.isRefused = isRefused;
    this.request = request;
    this.draft = draft;
    this.tag = tag;
  }

  public void end(@Nullable Throwable failure) {
    this.failure = failure;
    elapsedNanos = System.nanoTime() - startNanos;
  }

  public Outgoing request() {
    return request;
  }

  public Draft draft() {
    return draft;
  }

  /** Null where the request went as it was. */
  public @Nullable String tag() {
    return tag;
  }

  /** Whether a limit keeps it from being sent. The draft's key {@code limit} names the rule. */
  public boolean isRefused() {
    return isRefused;
  }

  /** Counts the JVM's requests from 1, in the order of their starts. */
  public long number() {
    return number;
  }

  public long startMillis() {
    return startMillis;
  }

  public long elapsedNanos() {
    return elapsedNanos;
  }

  public @Nullable Throwable failure() {
    return failure;
  }

  /** Null where the request did not reach Snowflake. It takes reflection, so ask only at need. */
  @Nullable String queryId() throws ReflectiveOperationException, SQLException {
    return failure == null ? request.queryId() : Failures.queryId(failure);
  }
}
