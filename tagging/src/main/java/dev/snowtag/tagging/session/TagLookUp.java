package dev.snowtag.tagging.session;

import dev.snowtag.tags.internal.format.PriorTag;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One {@code SHOW PARAMETERS}, whose answer the logins of its account and user share briefly. A
 * slow one goes on after its login has stopped waiting, and its answer counts when it comes.
 */
final class TagLookUp extends OwnStatement {
  private static final long SHARED_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** After this, the next login cancels a look-up that still hangs, and sends another. */
  private static final long GIVEN_UP_NANOS = TimeUnit.SECONDS.toNanos(60);

  /** By account and user. Its lock is never held during a request. */
  private static final Map<String, TagLookUp> LATEST = new HashMap<>();

  private final long loginNanos;
  private final long deadline = deadline();
  private volatile @Nullable PriorTag tag;
  private volatile boolean isSessionLevel;
  private volatile boolean holdsForLogin;
  private volatile boolean countsAsQuery;
  private boolean isRetry;

  /** A session takes its default as it logs in, so that is the answer's age. */
  TagLookUp(long loginNanos) {
    super("SHOW PARAMETERS LIKE 'QUERY_TAG' IN SESSION");
    this.loginNanos = loginNanos;
  }

  /** The look-up that a login of this account and user at this time may take its default from. */
  static @Nullable TagLookUp shared(@Nullable String login, long loginNanos) {
    synchronized (LATEST) {
      TagLookUp latest = LATEST.get(login);
      return latest != null && latest.serves(loginNanos) ? latest : null;
    }
  }

  static void forgetDefaults() {
    synchronized (LATEST) {
      LATEST.clear();
    }
  }

  /** Another login's look-up, or else this one, once sent. Either may still be in flight. */
  TagLookUp sendOrShare(@Nullable String login, Channel channel) {
    TagLookUp other = login == null ? null : otherElseThis(login, null);
    while (other != null && login != null) {
      if (!other.await(other.deadline - deadline < 0 ? other.deadline : deadline)
          || other.holdsForLogin) {
        return other;
      }
      // An answer for one session says that each must ask for itself.
      isRetry = !other.isSessionLevel;
      TagLookUp next = otherElseThis(login, other);
      other = isRetry ? next : null;
    }
    countsAsQuery = true;
    start(channel);
    // Longer than the others wait: a statement that overtook ours would upset the session's order.
    await(deadline + ALLOWED_NANOS);
    return this;
  }

  /** Null where the server refused, or has not answered. */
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

  @Override
  void answered(Map<String, String> row) {
    isSessionLevel = "SESSION".equalsIgnoreCase(row.get("level"));
    tag = row.isEmpty() ? null : PriorTag.of(row.getOrDefault("value", ""));
    holdsForLogin = !isSessionLevel;
  }

  @Override
  void failed(Throwable failure) {
    // A slow one has most likely reached the server.
    countsAsQuery = System.nanoTime() - deadline > 0 || Failures.queryId(failure) != null;
    // One failure is tried again at once. A second is shared, or each login would pay for one.
    holdsForLogin = isRetry;
  }

  private boolean serves(long laterLoginNanos) {
    return laterLoginNanos - loginNanos < (hasEnded() ? SHARED_NANOS : GIVEN_UP_NANOS);
  }

  /** Returns the login's look-up; where it has none of use, this one takes the place. */
  private @Nullable TagLookUp otherElseThis(String login, @Nullable TagLookUp useless) {
    synchronized (LATEST) {
      for (Iterator<TagLookUp> all = LATEST.values().iterator(); all.hasNext(); ) {
        TagLookUp next = all.next();
        if (!next.serves(loginNanos) || next.equals(useless)) {
          all.remove();
          next.cancel();
        }
      }
      return LATEST.putIfAbsent(login, this);
    }
  }
}
