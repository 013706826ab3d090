package dev.snowtag.agent.driver;

import dev.snowtag.tagging.session.SessionTag;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The tag of each of the drivers' sessions, for as long as the job holds the connection. */
public final class Sessions {
  private static final Map<Object, Known> SESSIONS = new WeakHashMap<>();

  private Sessions() {}

  /**
   * Starts to follow the session that a login has opened, before the job gets its connection.
   *
   * @param owner the connection, or its handler
   * @param startNanos when the login began
   * @return false where the driver's insides are unknown
   */
  public static boolean loggedIn(Object owner, long startNanos, boolean needsDefaultTag)
      throws ReflectiveOperationException {
    Driver driver = Driver.ofLogin(owner);
    if (driver == null) {
      return false;
    }
    Object session = Driver.sessionOfLogin(owner);
    SessionTag tag;
    synchronized (Sessions.class) {
      // One hooked method calls another. getPropertyInfo opens no session.
      if (SESSIONS.containsKey(session)
          || !driver.isOpen(session)
          || driver.hasSentStatements(session)) {
        return true;
      }
      tag = SessionTag.of(loginOf(driver, session), loginTag(driver, session), startNanos);
      SESSIONS.put(session, new Known(driver.sessionId(session), tag));
    }
    if (needsDefaultTag) {
      tag.lookUpOnce(new DriverChannel(driver, session));
    }
    return true;
  }

  /** To be called before the driver counts the statement, so that an unused session shows. */
  static synchronized SessionTag tagOf(Driver driver, Object session)
      throws IllegalAccessException {
    String id = driver.sessionId(session);
    Known known = SESSIONS.get(session);
    if (known != null && known.id.equals(id)) {
      return known.tag;
    }
    String loginTag = loginTag(driver, session);
    SessionTag tag =
        known != null
            ? SessionTag.reopened(loginOf(driver, session), loginTag)
            : SessionTag.olderThanAgent(driver.hasSentStatements(session) ? null : loginTag);
    SESSIONS.put(session, new Known(id, tag));
    return tag;
  }

  private static @Nullable String loginOf(Driver driver, Object session)
      throws IllegalAccessException {
    String account =
        driver.connectionProperty(session, "SERVER_URL")
            + driver.connectionProperty(session, "ACCOUNT");
    return SessionTag.login(account, driver.connectionProperty(session, "USER"));
  }

  private static @Nullable String loginTag(Driver driver, Object session)
      throws IllegalAccessException {
    return driver.loginParameter(session, "QUERY_TAG");
  }

  private static final class Known {
    final String id;
    final SessionTag tag;

    Known(String id, SessionTag tag) {
      this.id = id;
      this.tag = tag;
    }
  }
}
