package dev.snowtag.agent.driver;

import dev.snowtag.tagging.DriverInterfaces;
import dev.snowtag.tagging.session.SessionTag;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What JDBC shows of a session of a driver whose insides are unknown. It holds no connection. */
final class PublicSession {
  final SessionTag tag;
  final @Nullable String id;
  final @Nullable String user;

  /** From the connection's properties, which {@code getQueryTimeout} does not show. */
  final int driverTimeout;

  final int serverTimeout;

  private PublicSession(Connection connection, Map<String, String> login, SessionTag tag) {
    this.tag = tag;
    id = idOf(connection);
    user = login.get("user");
    driverTimeout = Timeouts.seconds(login.get("queryTimeout"));
    serverTimeout = Timeouts.seconds(login.get(Timeouts.PARAMETER));
  }

  static PublicSession loggedIn(
      Connection connection, String url, @Nullable Properties properties, long startNanos)
      throws UnsupportedEncodingException {
    String[] parts = url.split("\\?", 2);
    Map<String, String> login = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String parameter : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      if (pair.length == 2) {
        login.put(pair[0], URLDecoder.decode(pair[1], "UTF-8"));
      }
    }
    if (properties != null) {
      for (Map.Entry<Object, Object> property : properties.entrySet()) {
        login.put(property.getKey().toString(), property.getValue().toString());
      }
    }
    String name = SessionTag.login(parts[0] + login.get("account"), login.get("user"));
    return new PublicSession(
        connection, login, SessionTag.of(name, login.get("query_tag"), startNanos));
  }

  static PublicSession unseen(Connection connection) {
    SessionTag tag = SessionTag.olderThanAgent(null);
    tag.obscure("the agent did not see it log in");
    return new PublicSession(connection, new TreeMap<>(), tag);
  }

  private static @Nullable String idOf(Connection connection) {
    try {
      return (String)
          DriverInterfaces.call(connection, DriverInterfaces.CONNECTION, "getSessionID");
    } catch (SQLException | RuntimeException notInThisDriver) {
      return null;
    }
  }
}
