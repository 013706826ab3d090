package dev.snowtag.tags.internal.session;

import dev.snowtag.tags.internal.format.PriorTag;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What is known of the tag that one Snowflake session has from the application. Thread-safe. */
public final class SessionTag {
  private final @Nullable String login;
  private final AtomicBoolean needsLookUp = new AtomicBoolean();
  private final Gate lookedUp = new Gate();
  private volatile @Nullable TagLookUp lookUp;

  /** From the connection's properties or {@code ALTER SESSION}; it hides the default. */
  private volatile @Nullable PriorTag own;

  private volatile boolean wasUnset;
  private volatile @Nullable String whyUnknown;

  private SessionTag(@Nullable String login, boolean needsLookUp) {
    this.login = login;
    this.needsLookUp.set(needsLookUp);
    if (!needsLookUp) {
      lookedUp.open();
    }
  }

  /**
   * A session whose statements will all be seen.
   *
   * @param login its account and user, whose default it shares; null to share nothing
   * @param loginTag the connection's {@code QUERY_TAG} property
   */
  public static SessionTag of(@Nullable String login, @Nullable String loginTag) {
    SessionTag session = new SessionTag(login, loginTag == null);
    session.own = loginTag == null ? null : PriorTag.of(loginTag);
    return session;
  }

  /** Names an account and user; null for a login by token alone, whose user could be anyone. */
  public static @Nullable String login(@Nullable String account, @Nullable String user) {
    return account == null || user == null || user.isEmpty() ? null : account + "\n" + user;
  }

  /** A session that sent statements before the agent was there to see them. */
  public static SessionTag olderThanAgent(@Nullable String login) {
    SessionTag session = new SessionTag(login, false);
    session.obscure("it was in use before the agent was attached");
    return session;
  }

  /** A session that the driver opened in the middle of a job, in place of an expired one. */
  public static SessionTag reopened(@Nullable String login, @Nullable String loginTag) {
    SessionTag session = of(login, loginTag);
    session.skipLookUp();
    session.wasUnset = true;
    return session;
  }

  /** Finds the default, before the session's first statement. Later calls send nothing. */
  public void lookUpOnce(Channel channel) {
    if (needsLookUp.get() && needsLookUp.getAndSet(false)) {
      try {
        lookUp = TagLookUp.ofNewSession(login, channel);
      } finally {
        lookedUp.open();
      }
    }
    lookedUp.await();
  }

  /** Rules the look-up out, since a statement is about to go without it. */
  public void skipLookUp() {
    if (needsLookUp.get() && needsLookUp.getAndSet(false)) {
      lookedUp.open();
    }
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
    if (found != null && !(wasUnset && found.isSessionLevel())) {
      return found.tag();
    }
    return TagLookUp.knownDefault(login);
  }

  /** Completes "its tag cannot be known, because". */
  public String whyUnknown() {
    String why = whyUnknown;
    if (why != null) {
      return why;
    }
    return wasUnset
        ? "it went back to the user's default, which has not been seen"
        : "SHOW PARAMETERS was refused or not answered";
  }

  /**
   * Follows a request that has returned.
   *
   * @param finished false for an asynchronous request, which may yet fail
   */
  public void follow(TagEffect effect, @Nullable Throwable failure, boolean finished) {
    if (effect.kind == TagEffect.Kind.NONE || effect.kind == TagEffect.Kind.READS) {
      return;
    } else if (effect.kind == TagEffect.Kind.SETS_DEFAULT) {
      TagLookUp.forgetDefaults();
      return;
    } else if (failure != null && effect.isOneStatement() && Failures.wasAnswered(failure)) {
      return;
    }
    if (effect.kind == TagEffect.Kind.OBSCURES) {
      obscure("a variable, a script or dynamic SQL may have set it");
    } else if (failure != null || !finished) {
      obscure("a request that sets it failed part-way or ran asynchronously");
    } else {
      if (effect.kind == TagEffect.Kind.UNSETS) {
        wasUnset = true;
      }
      own = effect.kind == TagEffect.Kind.SETS ? PriorTag.of(effect.value) : null;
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
