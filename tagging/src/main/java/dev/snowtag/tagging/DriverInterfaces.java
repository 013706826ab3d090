package dev.snowtag.tagging;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The driver's public interfaces, by reflection: version 4 moved them to other packages. */
public final class DriverInterfaces {
  public static final String STATEMENT = "statement.SnowflakeStatement";
  public static final String CONNECTION = "connection.SnowflakeConnection";

  private static final String VERSION_3 = "net.snowflake.client.jdbc.";
  private static final String VERSION_4 = "net.snowflake.client.api.";

  public static final boolean IS_VERSION_4 = find(VERSION_4 + STATEMENT) != null;

  private static final Map<String, Class<?>> TYPES = new ConcurrentHashMap<>();

  /** {@code getMethods} copies them all on each call. */
  private static final ClassValue<Method[]> METHODS =
      new ClassValue<Method[]>() {
        @Override
        protected Method[] computeValue(Class<?> api) {
          return api.getMethods();
        }
      };

  private DriverInterfaces() {}

  /** An interface, given by its name under version 4's {@code api} package. */
  public static Class<?> type(String name) {
    return TYPES.computeIfAbsent(name, DriverInterfaces::load);
  }

  /** Calls a method of one of them, through any pool's wrapper. */
  public static @Nullable Object call(
      Wrapper target, String type, String method, Object... arguments) throws SQLException {
    // The driver's own object shows its interface, in whatever loader or package that is.
    Class<?> own = implemented(target.getClass(), type.substring(type.indexOf('.')));
    Class<?> api = own != null ? own : type(type);
    return invoke(own != null ? target : target.unwrap(api), api, method, arguments);
  }

  public static @Nullable Object invoke(
      Object target, Class<?> api, String name, Object... arguments) throws SQLException {
    try {
      for (Method method : METHODS.get(api)) {
        if (method.getParameterCount() == arguments.length && method.getName().equals(name)) {
          return method.invoke(target, arguments);
        }
      }
      throw new SQLException("This snowflake-jdbc has no " + name + ".");
    } catch (InvocationTargetException failure) {
      Throwable cause = failure.getCause();
      throw cause instanceof SQLException ? (SQLException) cause : new SQLException(cause);
    } catch (IllegalAccessException refused) {
      throw new SQLException(refused);
    }
  }

  /** Sets a session parameter for one statement. */
  public static void setParameter(Statement statement, String name, String value)
      throws SQLException {
    call(statement, STATEMENT, "setParameter", name, value);
  }

  private static @Nullable Class<?> implemented(@Nullable Class<?> type, String dotAndName) {
    if (type == null || (type.isInterface() && type.getName().endsWith(dotAndName))) {
      return type;
    }
    for (Class<?> api : type.getInterfaces()) {
      Class<?> found = implemented(api, dotAndName);
      if (found != null) {
        return found;
      }
    }
    return implemented(type.getSuperclass(), dotAndName);
  }

  private static Class<?> load(String name) {
    String full =
        IS_VERSION_4 ? VERSION_4 + name : VERSION_3 + name.substring(name.indexOf('.') + 1);
    return Objects.requireNonNull(find(full), "snowflake-jdbc is not on the class path: " + full);
  }

  private static @Nullable Class<?> find(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException otherVersion) {
      return null;
    }
  }
}
