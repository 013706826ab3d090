package dev.snowtag.core.internal.jdbc;

import static dev.snowtag.tagging.DriverInterfaces.IS_VERSION_4;
import static dev.snowtag.tagging.DriverInterfaces.call;
import static dev.snowtag.tagging.DriverInterfaces.invoke;

import dev.snowtag.tagging.session.Failures;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What only the driver's own interfaces can do or tell. */
public final class DriverApi {
  private DriverApi() {}

  /** Starts a statement, and gives its query ID. */
  public static String submit(Statement statement, String sql) throws SQLException {
    Object results =
        statement instanceof PreparedStatement
            ? call(statement, "statement.SnowflakePreparedStatement", "executeAsyncQuery")
            : call(statement, "statement.SnowflakeStatement", "executeAsyncQuery", sql);
    return queryId((ResultSet) Objects.requireNonNull(results));
  }

  public static String queryId(ResultSet results) throws SQLException {
    return String.valueOf(call(results, "resultset.SnowflakeResultSet", "getQueryID"));
  }

  /** The failure of a query that ran on its own, for which the driver has no exception. */
  private static final class FailedQuery extends SQLException {
    private static final long serialVersionUID = 1;
    private final String queryId;

    FailedQuery(String message, int code, String queryId) {
      super(message, null, code);
      this.queryId = queryId;
    }
  }

  public static @Nullable String queryId(SQLException failure) {
    if (failure instanceof FailedQuery query) {
      return query.queryId;
    }
    return Failures.queryId(failure);
  }

  public static String sessionId(Connection connection) throws SQLException {
    return String.valueOf(call(connection, "connection.SnowflakeConnection", "getSessionID"));
  }

  /**
   * How far a query has come.
   *
   * @param listed whether Snowflake knows of it
   */
  public record Status(boolean listed, boolean succeeded, @Nullable SQLException failure) {
    public static final Status SUCCEEDED = new Status(true, true, null);
  }

  public static Status status(Connection connection, String queryId) throws SQLException {
    String api = "connection.SnowflakeConnection";
    if (IS_VERSION_4) {
      Object status = Objects.requireNonNull(call(connection, api, "getQueryStatus", queryId));
      return status(
          queryId, status, invoke(status, status.getClass(), "getStatus"), is(status, "isAnError"));
    }
    try (ResultSet results =
        (ResultSet) Objects.requireNonNull(call(connection, api, "createResultSet", queryId))) {
      Object status =
          Objects.requireNonNull(call(results, "resultset.SnowflakeResultSet", "getStatus"));
      return status(queryId, status, status, is(status, "isAnError", status));
    }
  }

  private static Status status(
      String queryId, Object details, @Nullable Object state, boolean failed) throws SQLException {
    String name = state instanceof Enum<?> constant ? constant.name() : "NO_DATA";
    // The driver counts a query that waits for a lock as failed, though it goes on.
    if (!failed || name.equals("BLOCKED")) {
      return new Status(!name.equals("NO_DATA"), name.equals("SUCCESS"), null);
    }
    Object message = invoke(details, details.getClass(), "getErrorMessage");
    int code = invoke(details, details.getClass(), "getErrorCode") instanceof Integer n ? n : 0;
    return new Status(true, false, new FailedQuery(name + ": " + message, code, queryId));
  }

  private static boolean is(Object status, String question, Object... arguments)
      throws SQLException {
    return Objects.equals(true, invoke(status, status.getClass(), question, arguments));
  }
}
