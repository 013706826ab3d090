package net.snowflake.lookalike;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/**
 * What each class of the look-alike of driver 5 does. As in that driver, the job gets a decorator
 * around each object, and a statement's parameter cannot be removed. Driver 3 does the sending.
 */
public class Forwarder implements InvocationHandler {
  public static final String DRIVER = "net.snowflake.client.api.driver.SnowflakeDriver";
  public static final String INSIDE = "net.snowflake.client.internal.api.implementation.";

  /** The generated methods call this. */
  public final InvocationHandler handler = this;

  private Object next;

  /** The decorated connection. */
  private Object connection;

  public Forwarder() throws SQLException {
    if (this instanceof Driver driver) {
      DriverManager.registerDriver(driver);
    }
  }

  @Override
  public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
    try {
      if (method.getName().equals("unwrap")) {
        return ((Class<?>) arguments[0]).isInstance(this) ? this : next;
      }
      return next instanceof Forwarder ? method.invoke(next, arguments) : answer(method, arguments);
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
  }

  private Object answer(Method method, Object[] arguments) throws ReflectiveOperationException {
    return switch (method.getName()) {
      case "acceptsURL" -> true;
      case "getMajorVersion" -> 5;
      case "connect" ->
          decorated(
              "connection.",
              "Connection",
              Class.forName("net.snowflake.client.jdbc.SnowflakeConnectionV1")
                  .getConstructor(String.class, Properties.class)
                  .newInstance(arguments));
      case "getConnection" -> connection;
      case "createStatement" -> decorated("statement.", "Statement", send(method, arguments));
      case "prepareStatement", "prepareCall" -> {
        boolean isCall = method.getReturnType() == CallableStatement.class;
        String kind = isCall ? "CallableStatement" : "PreparedStatement";
        yield decorated("statement.", kind, send(method, arguments));
      }
      case "setParameter" -> {
        Object value = arguments[1] instanceof Number ? arguments[1] : "" + arguments[1];
        yield send(method, arguments[0], value);
      }
      default -> send(method, arguments);
    };
  }

  private Object send(Method method, Object... arguments) throws ReflectiveOperationException {
    Method same = next.getClass().getMethod(method.getName(), method.getParameterTypes());
    same.setAccessible(true);
    return same.invoke(next, arguments);
  }

  private Object decorated(String inPackage, String kind, Object real)
      throws ReflectiveOperationException {
    Forwarder inner = create(INSIDE + inPackage + "Snowflake" + kind + "Impl");
    Forwarder decorator = create(INSIDE + inPackage + "DecoratedSnowflake" + kind + "Impl");
    inner.next = real;
    decorator.next = inner;
    inner.connection = real instanceof Connection ? decorator : connection;
    return decorator;
  }

  private static Forwarder create(String name) throws ReflectiveOperationException {
    return Class.forName(name).asSubclass(Forwarder.class).getConstructor().newInstance();
  }
}
