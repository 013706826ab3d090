package dev.snowtag.cli.source.account;

import dev.snowtag.cli.output.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import net.snowflake.client.api.driver.SnowflakeDriver;

/** Logs in through the driver, which reads {@code connections.toml} and knows every way in. */
public final class Login {
  /** The start of the driver's URL for an entry of {@code connections.toml}. */
  public static final String FROM_FILE = "jdbc:snowflake:auto";

  /** From this release on, the JVM warns about the memory access that Arrow results need. */
  private static final int FIRST_JDK_TO_WARN = 24;

  private Login() {}

  public static AccountDatabase to(String url) {
    // The driver would otherwise probe cloud metadata addresses, at every kind of login.
    System.setProperty("net.snowflake.jdbc.disablePlatformDetection", "true");
    try {
      // Not DriverManager, whose errors repeat the URL and any password in it.
      Connection connection = new SnowflakeDriver().connect(url, settings(url));
      if (connection == null) {
        throw Failure.failed("Cannot log in to Snowflake: the driver does not take this URL.");
      }
      return new AccountDatabase(connection);
    } catch (ClassCastException notText) {
      throw Failure.explaining(
          notText,
          "The driver needs every value of connections.toml in quotes, such as port = \"443\".");
    } catch (SQLException | IllegalArgumentException e) {
      throw Failure.failed("Cannot log in to Snowflake", e);
    }
  }

  private static Properties settings(String url) {
    Properties settings = new Properties();
    // A process that is killed cancels nothing, so Snowflake must notice that it has gone.
    settings.setProperty("abort_detached_query", "true");
    if (!url.startsWith(FROM_FILE)) {
      // Else a misspelt database or warehouse is passed over, and fails a later statement.
      settings.setProperty("validatedefaultparameters", "true");
    }
    if (!readsArrowQuietly()) {
      // No answer has a FLOAT, which is all that JSON results cut.
      settings.setProperty("jdbc_query_result_format", "JSON");
    }
    String given = url.toLowerCase(Locale.ROOT);
    settings.keySet().removeIf(name -> given.contains(name + "="));
    return settings;
  }

  /** The jar's manifest opens {@code java.nio}, but a class path does not. */
  private static boolean readsArrowQuietly() {
    return Runtime.version().feature() < FIRST_JDK_TO_WARN
        && Object.class.getModule().isOpen("java.nio", Login.class.getModule());
  }
}
