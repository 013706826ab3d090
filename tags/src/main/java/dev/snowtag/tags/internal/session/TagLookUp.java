package dev.snowtag.tags.internal.session;

import dev.snowtag.tags.internal.format.PriorTag;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** One {@code SHOW PARAMETERS}, whose answer other threads may wait for. No lock is held. */
final class TagLookUp {
  /** The defaults, by account and user. */
  private static final ConcurrentMap<String, TagLookUp> DEFAULTS = new ConcurrentHashMap<>();

  private final Gate done = new Gate();
  private volatile @Nullable PriorTag tag;
  private volatile boolean isSessionLevel;
  private volatile boolean holdsForLogin;

  /**
   * Finds the tag of a session that has sent nothing, asking once for each account and user.
   *
   * @return null where another session is still asking: its answer may hold for that session alone
   */
  static @Nullable TagLookUp ofNewSession(@Nullable String login, Channel channel) {
    TagLookUp own = new TagLookUp();
    TagLookUp shared = login == null ? null : DEFAULTS.putIfAbsent(login, own);
    if (shared != null && !shared.done.await()) {
      return null;
    } else if (shared != null && shared.holdsForLogin) {
      return shared;
    }
    try {
      own.run(channel);
    } finally {
      if (login != null && !own.holdsForLogin) {
        DEFAULTS.remove(login, own);
      }
    }
    return own;
  }

  /** The default that another session of this account and user has found. */
  static @Nullable PriorTag knownDefault(@Nullable String login) {
    TagLookUp shared = login == null ? null : DEFAULTS.get(login);
    return shared != null && shared.holdsForLogin ? shared.tag : null;
  }

  static void forgetDefaults() {
    DEFAULTS.clear();
  }

  /** Null where the server refused, or has not answered yet. */
  @Nullable PriorTag tag() {
    return tag;
  }

  boolean isSessionLevel() {
    return isSessionLevel;
  }

  private void run(Channel channel) {
    try {
      Map<String, String> row = channel.firstRow("SHOW PARAMETERS LIKE 'QUERY_TAG' IN SESSION");
      isSessionLevel = "SESSION".equalsIgnoreCase(row.get("level"));
      holdsForLogin = !isSessionLevel;
      tag = row.isEmpty() ? null : PriorTag.of(row.getOrDefault("value", ""));
    } catch (SQLException failure) {
      // A refusal would be repeated. After a network fault, the next connection tries again.
      holdsForLogin = Failures.wasAnswered(failure);
    } finally {
      done.open();
    }
  }
}
