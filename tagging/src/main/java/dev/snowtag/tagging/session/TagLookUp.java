package dev.snowtag.tagging.session;

import dev.snowtag.tags.internal.format.PriorTag;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One {@code SHOW PARAMETERS}, whose answer the logins of its account and user share briefly. */
final class TagLookUp {
  private static final long SHARED_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** By account and user. Its lock is never held during a request. */
  private static final Map<String, TagLookUp> LATEST = new HashMap<>();

  private final long loginNanos;
  private final CountDownLatch done = new CountDownLatch(1);
  private volatile @Nullable PriorTag tag;
  private volatile boolean isSessionLevel;
  private volatile boolean holdsForLogin;
  private boolean countsAsQuery;

  /** A session takes its default as it logs in, so that is the answer's age. */
  TagLookUp(long loginNanos) {
    this.loginNanos = loginNanos;
  }

  /** The default that a recent login of this account and user has found. */
  static @Nullable TagLookUp recentDefault(@Nullable String login) {
    synchronized (LATEST) {
      TagLookUp latest = LATEST.get(login);
      return latest != null && latest.holdsForLogin && latest.isRecent() ? latest : null;
    }
  }

  static void forgetDefaults() {
    synchronized (LATEST) {
      LATEST.clear();
    }
  }

  /** Another login's look-up, or else this one, once sent. Null where the time ran out first. */
  @Nullable TagLookUp sendOrShare(@Nullable String login, Channel channel) {
    long deadline = OwnStatement.deadline();
    TagLookUp earlier = login == null ? null : recentElseThis(login, null);
    if (earlier != null && !OwnStatement.await(earlier.done, deadline)) {
      return null;
    } else if (earlier != null && earlier.holdsForLogin) {
      return earlier;
    } else if (earlier != null && login != null) {
      recentElseThis(login, earlier);
    }
    // One failure is tried again at once. A second is shared, or each login would pay for one.
    send(channel, deadline, earlier != null && earlier.tag == null);
    return this;
  }

  /** Null where the server refused, or did not answer in time. */
  @Nullable PriorTag tag() {
    return tag;
  }

  boolean isSessionLevel() {
    return isSessionLevel;
  }

  /** Whether this was sent, and so is the first query of its session. */
  boolean countsAsQuery() {
    return countsAsQuery;
  }

  private boolean isRecent() {
    return System.nanoTime() - loginNanos < SHARED_NANOS;
  }

  /** Returns the login's recent look-up; where it has none of use, this one takes the place. */
  private @Nullable TagLookUp recentElseThis(String login, @Nullable TagLookUp useless) {
    synchronized (LATEST) {
      for (Iterator<TagLookUp> all = LATEST.values().iterator(); all.hasNext(); ) {
        TagLookUp next = all.next();
        if (!next.isRecent() || next.equals(useless)) {
          all.remove();
        }
      }
      return LATEST.putIfAbsent(login, this);
    }
  }

  private void send(Channel channel, long deadline, boolean sharesFailure) {
    try {
      Map<String, String> row =
          OwnStatement.send(channel, "SHOW PARAMETERS LIKE 'QUERY_TAG' IN SESSION", deadline);
      countsAsQuery = true;
      isSessionLevel = "SESSION".equalsIgnoreCase(row.get("level"));
      tag = row.isEmpty() ? null : PriorTag.of(row.getOrDefault("value", ""));
      holdsForLogin = !isSessionLevel;
    } catch (SQLException failure) {
      // A slow one has most likely reached the server.
      countsAsQuery = failure instanceof SQLTimeoutException || Failures.queryId(failure) != null;
      holdsForLogin = sharesFailure;
    } finally {
      done.countDown();
    }
  }
}
