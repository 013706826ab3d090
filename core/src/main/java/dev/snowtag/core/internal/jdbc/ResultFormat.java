package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.tagging.DriverInterfaces;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.sql.SQLException;

/**
 * The form in which Snowflake sends rows. JSON cuts a double to about ten digits, and nothing can
 * ask for more, so a session asks for Arrow with each statement, whatever else is set.
 */
enum ResultFormat {
  ARROW,
  /** For a JVM in which the driver cannot read Arrow. A result with doubles is refused. */
  JSON;

  static final String PARAMETER = "JDBC_QUERY_RESULT_FORMAT";

  private static final class Best {
    static final ResultFormat FORMAT = canReadArrow() ? ARROW : JSON;
  }

  static ResultFormat best() {
    return Best.FORMAT;
  }

  /** The driver's Arrow needs {@code sun.misc.Unsafe}, and {@code java.nio} open to it. */
  private static boolean canReadArrow() {
    if (ModuleLayer.boot().findModule("jdk.unsupported").isEmpty()
        || "deny".equals(System.getProperty("sun.misc.unsafe.memory.access"))) {
      return false;
    }
    Module driver = DriverInterfaces.type("driver.SnowflakeDriver").getModule();
    return Object.class.getModule().isOpen("java.nio", driver) || openNio(driver);
  }

  /** Does what {@code --add-opens} does, for this one package and the driver's module alone. */
  private static boolean openNio(Module driver) {
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      Constructor<?> lookUps =
          (Constructor<?>)
              factory
                  .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                  .invoke(
                      factory.getMethod("getReflectionFactory").invoke(null),
                      MethodHandles.Lookup.class,
                      MethodHandles.Lookup.class.getDeclaredConstructor(Class.class));
      ((MethodHandles.Lookup) lookUps.newInstance(Module.class))
          .findVirtual(
              Module.class,
              "implAddOpens",
              MethodType.methodType(void.class, String.class, Module.class))
          .invoke(Object.class.getModule(), "java.nio", driver);
      return true;
    } catch (Throwable refused) {
      return false;
    }
  }

  void requireExact(StructType schema) throws SQLException {
    for (StructField column : this == JSON ? schema : StructType.create()) {
      if (column.dataType().equals(DataTypes.DoubleType)) {
        throw new SQLException(
            "The doubles of "
                + column.name()
                + " would lose digits, as the driver cannot read Arrow in this JVM. Start it with"
                + " --add-opens=java.base/java.nio=ALL-UNNAMED and the module jdk.unsupported, or cast them to a decimal.");
      }
    }
  }
}
