package dev.snowtag.core.internal.jdbc;

import dev.snowtag.tagging.DriverInterfaces;
import dev.snowtag.tagging.JdbcTagger;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a connection from a builder's settings. Those that we do not know go to the driver. */
public final class Login {
  private static final String SCHEME = "jdbc:snowflake:";
  private static final String VALIDATE = "validatedefaultparameters";
  private static final String TIMEOUT = "snowpark_request_timeout_in_seconds";
  private static final Pattern TAG_IN_URL = Pattern.compile("(?i)[?&]query_tag=([^&]*)");

  private Login() {}

  /**
   * Logs in.
   *
   * @param settings by lower-case key
   * @param connectionName an entry of {@code connections.toml}
   */
  public static QueryRunner open(
      Map<String, String> settings, @Nullable String connectionName, Errors errors) {
    String url = url(settings, connectionName);
    int timeout = timeoutSeconds(settings.getOrDefault(TIMEOUT, "0").strip());
    Properties properties = new Properties();
    settings.forEach(
        (key, value) -> {
          if (!key.equals("url") && !key.startsWith("snowpark_")) {
            properties.put(key, key.equals("privatekey") ? PrivateKeys.read(value) : value);
          }
        });
    Driver driver = driver();
    boolean fromFile = url.startsWith(SCHEME + "auto");
    if (fromFile) {
      // An older driver would drop these without a word, and log in as someone else.
      require(driver, connectionName != null, 3, 28, "A connection name");
      require(driver, !properties.isEmpty(), 4, 4, "A setting beside connections.toml");
    } else {
      properties.putIfAbsent("client_session_keep_alive", "true");
      // Else a misspelt database or warehouse is passed over, and fails a later statement.
      if (!url.toLowerCase(Locale.ROOT).contains(VALIDATE)) {
        properties.putIfAbsent(VALIDATE, "true");
      }
      if (ResultFormat.best() == ResultFormat.JSON) {
        // For what the program sends through jdbcConnection().
        properties.putIfAbsent(ResultFormat.PARAMETER.toLowerCase(Locale.ROOT), "JSON");
      }
    }
    Connection connection = connect(driver, url, properties, errors);
    // With connections.toml we do not see the login's tag, so it is looked up.
    JdbcTagger tagger =
        fromFile
            ? JdbcTagger.forExistingConnection(connection)
            : JdbcTagger.forNewConnection(connection, loginTag(url, settings));
    QueryRunner runner = new QueryRunner(connection, tagger, ResultFormat.best(), errors);
    runner.setTimeout(timeout);
    return runner;
  }

  /** For a connection that the application owns. */
  public static QueryRunner borrow(Connection connection, Errors errors) {
    return new QueryRunner(
        connection, JdbcTagger.forExistingConnection(connection), ResultFormat.best(), errors);
  }

  /** For the connection that Snowflake gives to a stored procedure. */
  public static QueryRunner inProcedure(Connection connection, Errors errors) {
    QueryRunner runner =
        new QueryRunner(connection, JdbcTagger.forProcedure(connection), null, errors);
    runner.confineToThisThread();
    return runner;
  }

  private static String url(Map<String, String> settings, @Nullable String connectionName) {
    String url = settings.get("url");
    if (connectionName != null) {
      return SCHEME
          + "auto?connectionName="
          + URLEncoder.encode(connectionName, StandardCharsets.UTF_8);
    } else if (url != null) {
      return url.startsWith(SCHEME) ? url : SCHEME + "//" + url;
    } else if (settings.containsKey("account")) {
      return SCHEME + "//" + settings.get("account") + ".snowflakecomputing.com";
    } else if (settings.isEmpty()) {
      return SCHEME + "auto";
    }
    throw new IllegalArgumentException(
        "The settings have no URL or ACCOUNT. They have: " + settings.keySet() + ".");
  }

  /** Not DriverManager, whose errors repeat the URL and any password in it. */
  private static Driver driver() {
    try {
      return (Driver)
          DriverInterfaces.type("driver.SnowflakeDriver").getConstructor().newInstance();
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("Cannot start snowflake-jdbc.", failure);
    }
  }

  private static void require(Driver driver, boolean used, int major, int minor, String feature) {
    int[] version = {driver.getMajorVersion(), driver.getMinorVersion()};
    if (used && Arrays.compare(version, new int[] {major, minor}) < 0) {
      throw new IllegalArgumentException(
          "%s needs snowflake-jdbc %d.%d or later.".formatted(feature, major, minor));
    }
  }

  private static Connection connect(
      Driver driver, String url, Properties properties, Errors errors) {
    try {
      Connection connection = driver.connect(url, properties);
      if (connection == null) {
        throw new SQLException("The driver does not take this URL.");
      }
      return connection;
    } catch (ClassCastException notText) {
      throw new IllegalArgumentException(
          "The driver needs every value of connections.toml in quotes, such as port = \"443\".",
          notText);
    } catch (SQLException failure) {
      throw errors.of("Cannot log in to Snowflake: " + failure.getMessage(), failure);
    }
  }

  private static @Nullable String loginTag(String url, Map<String, String> settings) {
    Matcher inUrl = TAG_IN_URL.matcher(url);
    return settings.getOrDefault(
        "query_tag",
        inUrl.find() ? URLDecoder.decode(inUrl.group(1), StandardCharsets.UTF_8) : null);
  }

  private static int timeoutSeconds(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw new IllegalArgumentException(TIMEOUT + " is a number of seconds, not '" + text + "'.");
    }
    return Integer.parseInt(text);
  }
}
