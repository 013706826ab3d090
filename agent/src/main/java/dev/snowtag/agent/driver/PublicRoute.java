package dev.snowtag.agent.driver;

import dev.snowtag.agent.weave.Call;
import dev.snowtag.tagging.JdbcChannel;
import dev.snowtag.tagging.config.Diagnostics;
import java.io.UnsupportedEncodingException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The sessions and statements of the drivers whose insides are unknown, while the job has them. */
public final class PublicRoute {
  /** Null for a connection that is tagged from the inside, by another copy of the driver. */
  private static final Map<Connection, @Nullable PublicSession> SESSIONS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final Map<Statement, PublicStatement> STATEMENTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private PublicRoute() {}

  /** Starts to follow the connection that a call of {@code Driver.connect} has returned. */
  public static void loggedIn(
      Object opened, Call connect, long startNanos, boolean needsDefaultTag, Diagnostics log)
      throws UnsupportedEncodingException, SQLException {
    Connection connection;
    try {
      connection = inside((Connection) opened);
    } catch (ClassNotFoundException unknownOutsideToo) {
      log.warn(
          "This Snowflake driver cannot be hooked, so its queries go untagged. Snowtag knows the"
              + " classes of snowflake-jdbc 3.12 to 5.0; look for a newer release.");
      return;
    }
    String url = (String) Objects.requireNonNull(connect.argument(0));
    PublicSession session =
        PublicSession.loggedIn(connection, url, (Properties) connect.argument(1), startNanos);
    SESSIONS.put(connection, session);
    if (needsDefaultTag) {
      session.tag.lookUpOnce(new JdbcChannel(connection));
    }
  }

  private static Connection inside(Connection connection)
      throws ClassNotFoundException, SQLException {
    return (Connection) inside(connection, "connection.SnowflakeConnectionImpl");
  }

  static Statement inside(Statement statement) throws ClassNotFoundException, SQLException {
    return (Statement) inside(statement, "statement.SnowflakeStatementImpl");
  }

  /** Driver 5 hands the job wrappers. The hooked methods are those of what is inside them. */
  private static Object inside(Wrapper wrapper, String className)
      throws ClassNotFoundException, SQLException {
    Class<?> type = wrapper.getClass();
    String name = rootPackage(wrapper) + ".internal.api.implementation." + className;
    return wrapper.unwrap(Class.forName(name, false, type.getClassLoader()));
  }

  /** Such as {@code net.snowflake.client}, unless it is relocated. */
  static String rootPackage(Object ofDriver) {
    String name = ofDriver.getClass().getName();
    return name.substring(0, Math.max(0, name.lastIndexOf(".internal.")));
  }

  static @Nullable PublicSession sessionOf(Connection connection) {
    if (!SESSIONS.containsKey(connection)) {
      boolean isKnownInside = Driver.ofLogin(connection) != null;
      SESSIONS.putIfAbsent(connection, isKnownInside ? null : PublicSession.unseen(connection));
    }
    return SESSIONS.get(connection);
  }

  /** Null for a statement that is closed, or that is tagged from the inside. */
  static @Nullable PublicStatement known(Statement statement) throws ClassNotFoundException {
    PublicStatement known = STATEMENTS.get(statement);
    if (known != null) {
      return known;
    }
    PublicSession session;
    try {
      session = sessionOf(inside(statement.getConnection()));
    } catch (SQLException | RuntimeException closed) {
      return null;
    }
    return session == null
        ? null
        : STATEMENTS.computeIfAbsent(statement, any -> new PublicStatement(session));
  }
}
