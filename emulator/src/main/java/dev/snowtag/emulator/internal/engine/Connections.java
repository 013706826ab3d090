package dev.snowtag.emulator.internal.engine;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** Connects through whichever version of Snowflake's driver is on the class path. */
public final class Connections {
  private Connections() {}

  public static Connection connect(String url) throws SQLException {
    return connect(url, new Properties());
  }

  public static Connection connect(String url, Properties settings) throws SQLException {
    switchOffTelemetry();
    return DriverManager.getConnection(url, settings);
  }

  /** Drivers before 3.18 report to Snowflake even when they talk to localhost. */
  private static void switchOffTelemetry() throws SQLException {
    try {
      Class.forName("net.snowflake.client.jdbc.telemetryOOB.TelemetryService")
          .getMethod("disable")
          .invoke(null);
    } catch (ClassNotFoundException newDriver) {
      // Version 4 has moved the class, and sends nothing.
    } catch (ReflectiveOperationException e) {
      throw new SQLException("Cannot switch off the driver's telemetry", e);
    }
  }
}
