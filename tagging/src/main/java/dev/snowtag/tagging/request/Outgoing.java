package dev.snowtag.tagging.request;

import dev.snowtag.tagging.session.Channel;
import dev.snowtag.tagging.session.SessionTag;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A request that is about to be sent, as the agent sees it in the driver or core through JDBC. */
public interface Outgoing {
  String sql();

  SessionTag session();

  /** For Snowtag's own statements in that session. */
  Channel channel();

  /** The {@code QUERY_TAG} parameter that the application gave this statement. */
  @Nullable String statementTag();

  /** Whether the server only describes the statement's result. */
  boolean isDescribe();

  /** Whether the server answers before the statement has run. */
  boolean isAsync();

  /** A class that may see the application's OpenTelemetry API; null while that is not in use. */
  @Nullable Class<?> tracingWitness();

  /** The query ID of the request, once it has succeeded. */
  @Nullable String queryId() throws ReflectiveOperationException, SQLException;
}
