package dev.snowtag.tagging.request;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only the agent can see of a request, for its journal and its limits. */
public interface WireRequest extends Outgoing {
  @Nullable String sessionId() throws ReflectiveOperationException;

  /** The name that the session logged in with. */
  @Nullable String user() throws ReflectiveOperationException;

  /**
   * Each bind variable's value: its text, null, or for a batch a list of those. The list itself is
   * null where the values cannot be seen.
   */
  @Nullable List<@Nullable Object> binds() throws ReflectiveOperationException;

  /** Null until the request has succeeded. */
  Reply.@Nullable Source reply() throws ReflectiveOperationException, SQLException;

  boolean isAutoCommit();

  /** Whether the job has called {@code cancel} since the request began. */
  boolean isCancelled();

  /**
   * The job's own timeout; zero for none.
   *
   * @param ofSession what {@code ALTER SESSION} has made of it, if anything
   */
  int timeoutSeconds(@Nullable Integer ofSession);

  /** Gives this one request a timeout below the job's own. */
  void shortenTimeout(int seconds);

  /** Of two timeouts, in which zero stands for none. */
  static int shorter(int seconds, int other) {
    return seconds == 0 || other == 0 ? seconds + other : Math.min(seconds, other);
  }
}
