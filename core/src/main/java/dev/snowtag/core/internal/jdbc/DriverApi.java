package dev.snowtag.core.internal.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The driver's own interfaces, by reflection: version 4 moved them to other packages. */
public final class DriverApi {
  private static final String VERSION_3 = "net.snowflake.client.jdbc.";
  private static final String VERSION_4 = "net.snowflake.client.api.";

  static final boolean IS_VERSION_4 = find(VERSION_4 + "statement.SnowflakeStatement") != null;

  private static final Map<String, Class<?>> TYPES = new ConcurrentHashMap<>();

  /** {@code getMethods} copies them all on each call. */
  private static final ClassValue<Method[]> METHODS =
      new ClassValue<>() {
        @Override
        protected Method[] computeValue(Class<?> type) {
          return type.getMethods();
        }
      };

  private DriverApi() {}

  /** An interface, given by its name under version 4's {@code api} package. */
  public static Class<?> type(String name) {
    return TYPES.computeIfAbsent(
        name,
        unused -> {
          String full =
              IS_VERSION_4 ? VERSION_4 + name : VERSION_3 + name.substring(name.indexOf('.') + 1);
          return Objects.requireNonNull(
              find(full), "snowflake-jdbc is not on the class path: " + full);
        });
  }

  /** Calls a method of one of the driver's interfaces, through any pool's wrapper. */
  public static @Nullable Object call(
      Wrapper target, String type, String method, Object... arguments) throws SQLException {
    Class<?> api = type(type);
    return invoke(api.isInstance(target) ? target : target.unwrap(api), api, method, arguments);
  }

  private static @Nullable Object invoke(
      Object target, Class<?> api, String name, Object... arguments) throws SQLException {
    Method method =
        Arrays.stream(METHODS.get(api))
            .filter(m -> m.getName().equals(name) && m.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow(() -> new SQLException("This snowflake-jdbc has no " + name + "."));
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException failure) {
      throw failure.getCause() instanceof SQLException cause
          ? cause
          : new SQLException(failure.getCause());
    } catch (IllegalAccessException refused) {
      throw new SQLException(refused);
    }
  }

  static void setParameter(Statement statement, String name, String value) throws SQLException {
    call(statement, "statement.SnowflakeStatement", "setParameter", name, value);
  }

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
    try {
      Object id = invoke(failure, failure.getClass(), "getQueryId");
      return id instanceof String text && !text.isEmpty() && !text.equals("unknown") ? text : null;
    } catch (SQLException notTheDrivers) {
      return null;
    }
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

  private static @Nullable Class<?> find(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException otherVersion) {
      return null;
    }
  }
}
