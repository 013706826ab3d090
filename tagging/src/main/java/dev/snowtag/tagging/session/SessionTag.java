package dev.snowtag.tagging.session;

import dev.snowtag.sqltext.SqlStrings;
import dev.snowtag.tags.internal.format.PriorTag;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What is known of the tag that one Snowflake session has from the application. Thread-safe. */
public final class SessionTag {
  private final @Nullable String login;
  private final long loginNanos;
  private final AtomicBoolean needsLookUp = new AtomicBoolean();
  private final CountDownLatch lookedUp = new CountDownLatch(1);
  private volatile @Nullable TagLookUp lookUp;

  /** The same, where this session sent it. */
  private volatile @Nullable TagLookUp ownLookUp;

  /** From the connection's properties or {@code ALTER SESSION}; it hides the default. */
  private volatile @Nullable PriorTag own;

  private volatile boolean wasUnset;
  private volatile @Nullable String whyUnknown;

  private SessionTag(@Nullable String login, @Nullable String loginTag, long loginNanos) {
    this.login = login;
    this.loginNanos = loginNanos;
    own = loginTag == null ? null : PriorTag.of(loginTag);
    lookUp = TagLookUp.shared(login, loginNanos);
    needsLookUp.set(true);
    if (loginTag != null) {
      skipLookUp();
    }
  }

  /**
   * A session whose statements will all be seen.
   *
   * @param login its account and user, whose default it shares; null to share nothing
   * @param loginTag the connection's {@code QUERY_TAG} property
   * @param loginNanos when it began to log in, which is when its default may date from
   */
  public static SessionTag of(@Nullable String login, @Nullable String loginTag, long loginNanos) {
    return new SessionTag(login, loginTag, loginNanos);
  }

  /** A session that has just logged in. */
  public static SessionTag of(@Nullable String login, @Nullable String loginTag) {
    return of(login, loginTag, System.nanoTime());
  }

  /** Names an account and user; null for a login by token alone, whose user could be anyone. */
  public static @Nullable String login(@Nullable String account, @Nullable String user) {
    return account == null || user == null || user.isEmpty() ? null : account + "\n" + user;
  }

  /**
   * A session that logged in before the agent was there to see it.
   *
   * @param loginTag its {@code QUERY_TAG} property, provided that it has sent nothing since
   */
  public static SessionTag olderThanAgent(@Nullable String loginTag) {
    SessionTag session = of(null, loginTag);
    session.skipLookUp();
    if (loginTag == null) {
      session.obscure("it was opened before the agent was attached");
    }
    return session;
  }

  /** A session that the driver opened in the middle of a job, in place of an expired one. */
  public static SessionTag reopened(@Nullable String login, @Nullable String loginTag) {
    SessionTag session = of(login, loginTag);
    session.skipLookUp();
    session.wasUnset = true;
    return session;
  }

  /**
   * Asks for the default, and waits a few seconds at most for it, before the session's first
   * statement.
   */
  public void lookUpOnce(Channel channel) {
    if (needsLookUp.get() && needsLookUp.getAndSet(false)) {
      try {
        TagLookUp mine = new TagLookUp(loginNanos);
        lookUp = mine.sendOrShare(login, channel);
        ownLookUp = mine.equals(lookUp) ? mine : null;
      } finally {
        lookedUp.countDown();
      }
    } else if (lookedUp.getCount() > 0) {
      OwnStatement.await(lookedUp, OwnStatement.deadline() + OwnStatement.ALLOWED_NANOS);
    }
  }

  /** Rules the look-up out, since a statement is about to go without it. */
  public void skipLookUp() {
    if (needsLookUp.get() && needsLookUp.getAndSet(false)) {
      lookedUp.countDown();
    }
  }

  /** The SQL that means in this session what {@code sql} would mean without the look-up. */
  public String pastLookUp(String sql) {
    TagLookUp first = ownLookUp;
    boolean mayHaveOne =
        first != null
            && first.countsAsQuery()
            && (WordSearch.mentions(sql, "last_query_id")
                || WordSearch.mentions(sql, "result_scan"));
    return mayHaveOne ? QueryPositions.moveByOne(sql) : sql;
  }

  /** The tag that the session gives a query now; null where that cannot be known. */
  public @Nullable PriorTag current() {
    if (whyUnknown != null) {
      return null;
    }
    PriorTag set = own;
    if (set != null) {
      return set;
    }
    TagLookUp found = lookUp;
    PriorTag answer = found == null ? null : found.tag();
    // A value that was set for a session holds for no other, and not past an UNSET.
    return found != null && found.isSessionLevel() && (wasUnset || ownLookUp == null)
        ? null
        : answer;
  }

  /** The tag that a statement with this parameter has from the job; null where that is unknown. */
  public @Nullable PriorTag priorOf(@Nullable String statementTag) {
    PriorTag prior = statementTag == null ? null : PriorTag.of(statementTag);
    return prior == null || prior.isAutomatic() ? current() : prior;
  }

  /** Completes "its tag cannot be known, because". */
  public String whyUnknown() {
    String why = whyUnknown;
    if (why != null) {
      return why;
    }
    return wasUnset
        ? "it went back to the user's default, which has not been seen"
        : "SHOW PARAMETERS was refused, or is not answered yet";
  }

  /**
   * Follows a request that has returned.
   *
   * @param finished false for an asynchronous request, which may yet fail
   */
  public void follow(TagEffect effect, @Nullable Throwable failure, boolean finished) {
    if (failure != null && effect.isAtomic() && Failures.wasAnswered(failure)) {
      return;
    }
    if (effect.setsDefault) {
      TagLookUp.forgetDefaults();
    }
    if (effect.definesReader) {
      StoredCode.addReader();
    }
    for (String procedure : effect.definedSetters) {
      StoredCode.addSetter(procedure);
    }
    if (effect.change == TagEffect.Change.NONE) {
      return;
    } else if (effect.change == TagEffect.Change.OBSCURES) {
      obscure("a variable, a script, a procedure or dynamic SQL may have set it");
    } else if (failure != null || !finished) {
      obscure("a request that sets it failed part-way or ran asynchronously");
    } else {
      if (effect.change == TagEffect.Change.UNSETS) {
        wasUnset = true;
      }
      own = effect.change == TagEffect.Change.SETS ? PriorTag.of(effect.value) : null;
      whyUnknown = null;
    }
  }

  /** Says that the tag is unknown until the application next sets it. */
  public void obscure(String why) {
    whyUnknown = why;
  }

  /** The statement that gives the session this tag. */
  public static String setStatement(String tag) {
    return "ALTER SESSION SET QUERY_TAG = " + SqlStrings.quote(tag);
  }

  /** The statement that puts the application's tag back; null where that is unknown. */
  public @Nullable String restoreStatement() {
    PriorTag tag = current();
    TagLookUp found = lookUp;
    boolean sessionLevel = own != null || (!wasUnset && found != null && found.isSessionLevel());
    if (tag == null) {
      return null;
    }
    return sessionLevel ? setStatement(tag.text()) : "ALTER SESSION UNSET QUERY_TAG";
  }
}
