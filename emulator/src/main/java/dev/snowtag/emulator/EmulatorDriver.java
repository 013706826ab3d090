package dev.snowtag.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Connections;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC driver for {@code jdbc:snowtag:emulator}. It starts one emulator for the JVM, and gives
 * out the connections of Snowflake's own driver to it.
 */
public final class EmulatorDriver implements Driver {
  private static final String URL = "jdbc:snowtag:emulator";

  /** A job's settings for its real account, which must not send the login elsewhere or fail it. */
  private static final Pattern OF_A_REAL_LOGIN =
      Pattern.compile(
          "account|authenticator|disableplatformdetection|host|passcode.*|password|port|private_?key.*|.*proxy.*|serverurl|ssl|token");

  private static @Nullable Emulator shared;

  static {
    try {
      DriverManager.registerDriver(new EmulatorDriver());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The emulator behind the URL. It starts at the first use, and stops with the JVM. */
  public static synchronized Emulator emulator() {
    if (shared == null) {
      shared = Emulator.start();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    Properties settings = settings(url, requireNonNullElse(info, new Properties()));
    Emulator emulator = emulator();
    emulator.provide(
        ObjectName.exact(settings.getProperty("db", Emulator.DATABASE)),
        ObjectName.exact(settings.getProperty("schema", "PUBLIC")));
    return Connections.connect(emulator.jdbcUrl(), settings);
  }

  private static Properties settings(String url, Properties info) throws SQLException {
    Map<String, String> given = new LinkedHashMap<>();
    info.stringPropertyNames().forEach(name -> given.put(name, info.getProperty(name)));
    for (String pair : url.substring(URL.length()).split("[?&]", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        given.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
      } else if (!pair.isEmpty()) {
        throw new SQLException(
            "The setting '"
                + pair
                + "' in the URL "
                + URL
                + " needs a value, as in skipUnsupported=true.");
      }
    }
    Properties settings = new Properties();
    given.forEach(
        (name, value) -> {
          String key =
              switch (name.toLowerCase(Locale.ROOT)) {
                case "skipunsupported" -> Parameter.SNOWTAG_SKIP_UNSUPPORTED.name();
                case "database" -> "db";
                default -> name.toLowerCase(Locale.ROOT);
              };
          if (!value.isEmpty() && !OF_A_REAL_LOGIN.matcher(key).matches()) {
            settings.setProperty(key, value);
          }
        });
    return settings;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.equals(URL) || url.startsWith(URL + "?");
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
