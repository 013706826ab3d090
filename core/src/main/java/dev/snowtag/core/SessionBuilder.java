package dev.snowtag.core;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.snowtag.core.internal.jdbc.Login;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.text.TextFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link Session}. The settings are {@code URL} and the driver's connection properties, in
 * any letter case. With no settings at all, it uses the default entry of {@code connections.toml}.
 */
public final class SessionBuilder {
  private final Map<String, String> settings = new TreeMap<>();
  private @Nullable String connectionName;
  private @Nullable Connection connection;
  private @Nullable String appName;

  SessionBuilder() {}

  /** Reads {@code key = value} lines. {@code #} starts a comment line; nothing is escaped. */
  public SessionBuilder configFile(String path) {
    List<String> lines = TextFile.lines(Path.of(path));
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      int equals = line.indexOf('=');
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      } else if (equals < 1) {
        // Without the line itself, which may be a password.
        throw new IllegalArgumentException(
            "Line " + (i + 1) + " of " + path + " is not of the form key = value.");
      }
      config(line.substring(0, equals).strip(), line.substring(equals + 1).strip());
    }
    return this;
  }

  public SessionBuilder config(String key, String value) {
    Objects.requireNonNull(value, () -> "The setting " + key + " is null.");
    settings.put(key.toLowerCase(Locale.ROOT), value);
    return this;
  }

  public SessionBuilder configs(Map<String, String> configs) {
    configs.forEach(this::config);
    return this;
  }

  /** Logs in with an entry of the driver's {@code connections.toml}. */
  public SessionBuilder connectionName(String name) {
    connectionName = name;
    return this;
  }

  /** Uses a connection that the application owns. Closing the session leaves it open. */
  public SessionBuilder connection(Connection existing) {
    connection = existing;
    return this;
  }

  /** Adds the key {@code APPNAME} to the session's tag. */
  public SessionBuilder appName(String name) {
    appName = name;
    return this;
  }

  public Session create() {
    if (connection != null && (connectionName != null || !settings.isEmpty())) {
      throw new IllegalArgumentException("Give either a connection or settings, not both.");
    } else if (connectionName != null && settings.containsKey("url")) {
      throw new IllegalArgumentException("Give either a connection name or a URL, not both.");
    }
    QueryRunner runner =
        connection == null
            ? Login.open(settings, connectionName, QueryException.ERRORS)
            : Login.borrow(connection, QueryException.ERRORS);
    Session session = new Session(runner, connection == null);
    if (appName != null) {
      try {
        session.updateQueryTag(
            JsonNodeFactory.instance.objectNode().put("APPNAME", appName).toString());
      } catch (RuntimeException failure) {
        session.close();
        throw failure;
      }
    }
    return session;
  }

  /** The newest open session of this JVM, whatever its settings, or else a new one. */
  public Session getOrCreate() {
    synchronized (SessionBuilder.class) {
      return Session.newest().orElseGet(this::create);
    }
  }
}
