package dev.snowtag.tagging.session;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What the driver's exceptions say of the statement that failed. */
public final class Failures {
  private Failures() {}

  /** Whether the server refused the statement, as opposed to a fault that hides its outcome. */
  public static boolean wasAnswered(Throwable failure) {
    String state = failure instanceof SQLException ? ((SQLException) failure).getSQLState() : null;
    // Classes 08, 57, 58 and XX: connection, cancellation, I/O and internal errors.
    return state != null
        && !(state.startsWith("08")
            || state.startsWith("57")
            || state.startsWith("58")
            || state.startsWith("XX"));
  }

  /** Null where Snowflake gave the statement none. */
  public static @Nullable String queryId(Throwable failure) {
    try {
      String id = (String) failure.getClass().getMethod("getQueryId").invoke(failure);
      return id == null || id.isEmpty() || id.equals("unknown") ? null : id;
    } catch (ReflectiveOperationException notFromSnowflake) {
      return null;
    }
  }
}
