package dev.snowtag.cli.doctor;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.ServiceLoader;

/**
 * The job that runs under the agent. Its one class file is all that it has beside the driver, so it
 * may use no other class of Snowtag's, and have no nested one.
 *
 * <p>Standard input has the login, as properties. What it saw goes to the file in its argument.
 */
public final class TrialJob {
  static final String URL = "url";

  /** Starts the name of an input that is a system property. */
  static final String SYSTEM = "-D";

  static final String OWN_TAG = "{\"snowtag_doctor\":\"own\"}";
  static final String DRIVER = "driver";
  static final String ERROR = "error";
  static final String CLOCK = "clock";
  static final String TAG_KEPT = "kept";

  private TrialJob() {}

  public static void main(String[] args) throws IOException {
    Properties login = new Properties();
    login.load(System.in);
    for (String name : login.stringPropertyNames()) {
      if (name.startsWith(SYSTEM)) {
        System.setProperty(name.substring(SYSTEM.length()), String.valueOf(login.remove(name)));
      }
    }
    Properties seen = new Properties();
    try {
      run(String.valueOf(login.remove(URL)), login, seen);
    } catch (SQLException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      seen.setProperty(ERROR, e.toString());
    }
    try (OutputStream out = new FileOutputStream(args[0])) {
      seen.store(out, null);
    }
    // The driver's threads may linger.
    System.exit(0);
  }

  private static void run(String url, Properties login, Properties seen)
      throws SQLException, ReflectiveOperationException {
    Driver driver = driver();
    try (Connection connection = driver.connect(url, login);
        Statement statement = connection.createStatement()) {
      seen.setProperty(DRIVER, connection.getMetaData().getDriverVersion());
      String before = sessionTag(statement);
      String clock = "SELECT DATE_PART(epoch_millisecond, CURRENT_TIMESTAMP())";
      seen.setProperty(CLOCK, value(statement, clock, 1));
      boolean defaultKept = sessionTag(statement).equals(before);
      statement.execute("ALTER SESSION SET QUERY_TAG = '" + OWN_TAG + "'");
      value(statement, "SELECT 1", 1);
      boolean ownKept = sessionTag(statement).equals(OWN_TAG);
      seen.setProperty(TAG_KEPT, Boolean.toString(defaultKept && ownKept));
    }
  }

  private static Driver driver() throws SQLException, ReflectiveOperationException {
    for (Driver driver : ServiceLoader.load(Driver.class)) {
      if (driver.getClass().getName().startsWith("net.snowflake.")) {
        if (driver.getMajorVersion() < 4) {
          // Old drivers would report to Snowflake on their own.
          Class.forName("net.snowflake.client.jdbc.telemetryOOB.TelemetryService")
              .getMethod("disable")
              .invoke(null);
        }
        return driver;
      }
    }
    throw new SQLException("The class path has no snowflake-jdbc.");
  }

  private static String sessionTag(Statement statement) throws SQLException {
    return value(statement, "SHOW PARAMETERS LIKE 'QUERY_TAG'", 2);
  }

  private static String value(Statement statement, String sql, int column) throws SQLException {
    try (ResultSet rows = statement.executeQuery(sql)) {
      return rows.next() ? String.valueOf(rows.getString(column)) : "";
    }
  }
}
