package dev.snowtag.agent.limits;

import static dev.snowtag.tagging.request.WireRequest.shorter;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.snowtag.tagging.Gate;
import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.limits.Rule;
import dev.snowtag.tagging.limits.Rules;
import dev.snowtag.tagging.limits.Transaction;
import dev.snowtag.tagging.request.WireRequest;
import dev.snowtag.tags.internal.format.Keys;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One request under the rules that fit it: refused, or made to wait, and then timed. */
final class LimitedRequest implements Gate.Admission {
  private static final String LIMIT_EXCEEDED = "54000";

  /** What the driver gives a statement that is cancelled, or that times out. */
  private static final String CANCELLED = "57014";

  private static final ThreadLocal<OfThread> THREAD = ThreadLocal.withInitial(OfThread::new);

  private final Limits limits;
  private final WireRequest request;
  private final SessionState session;
  private final OfThread thread = THREAD.get();
  private final List<Turns> held = new ArrayList<>();
  private List<Rule> rules = Collections.emptyList();
  private long startNanos;

  /** Of the rules' and the job's own, the shortest; zero for none. */
  private int timeoutSeconds;

  private @Nullable SQLException refusal;

  private static final class OfThread {
    /** A statement that the driver sends inside another is part of that one's turn. */
    boolean holdsTurn;

    /** The thread may hold this one's locks while it sends a statement on another connection. */
    WeakReference<@Nullable Transaction> writing = new WeakReference<>(null);

    boolean mayHoldLocks() {
      Transaction transaction = writing.get();
      return transaction != null && transaction.hasWritten();
    }
  }

  LimitedRequest(Limits limits, WireRequest request, SessionState session) {
    this.limits = limits;
    this.request = request;
    this.session = session;
  }

  void admit(List<Rule> fitting, Draft draft) {
    if (fitting.isEmpty() || Rules.isNeverLimited(request.sql())) {
      return;
    }
    List<Rule> exceeded = new ArrayList<>();
    String run = draft.values().getOrDefault(Keys.RUN, "");
    Rule refusing = limits.refusals.judge(fitting, draft.unit(), run, exceeded);
    if (refusing != null) {
      refuse(refusing, draft, "refused a statement: " + refusing.whyRefused(), LIMIT_EXCEEDED);
      return;
    }
    rules = fitting;
    try {
      Rule notReached = takeTurnsInTime(exceeded);
      if (notReached != null) {
        String why = "held a statement back until it timed out, or was cancelled or interrupted";
        refuse(notReached, draft, why, CANCELLED);
      } else if (!exceeded.isEmpty()) {
        warnOf(exceeded, draft);
      }
    } catch (RuntimeException | Error fault) {
      giveTurnsBack();
      throw fault;
    }
  }

  @Override
  public @Nullable SQLException refusal() {
    return refusal;
  }

  @Override
  public void ended(@Nullable Throwable failure) {
    giveTurnsBack();
    if (refusal != null || request.isDescribe()) {
      return;
    }
    session.follow(request.sql(), request.isAutoCommit(), failure == null);
    if (session.transaction.hasWritten() && !thread.mayHoldLocks()) {
      thread.writing = new WeakReference<>(session.transaction);
    }
    for (Rule rule : rules) {
      if (rule.timeoutSeconds() > 0 && hasTaken(rule.timeoutSeconds())) {
        String deed = rule.onlyWarns() ? "would have timed" : "timed";
        limits.log.warn(subject(rule) + deed + " a statement out.");
      }
    }
  }

  /** Returns the rule for whose turn the statement gave up waiting, if any. */
  private @Nullable Rule takeTurnsInTime(List<Rule> exceeded) {
    List<Rule> withTurns = new ArrayList<>();
    boolean isTimed = false;
    for (Rule rule : rules) {
      isTimed |= rule.timeoutSeconds() > 0;
      timeoutSeconds = shorter(timeoutSeconds, rule.onlyWarns() ? 0 : rule.timeoutSeconds());
      if (rule.maxConcurrent() > 0 && !thread.holdsTurn) {
        withTurns.add(rule);
      }
    }
    if (!isTimed && withTurns.isEmpty()) {
      return null;
    }
    startNanos = System.nanoTime();
    int own = request.timeoutSeconds(session.timeoutSeconds());
    timeoutSeconds = shorter(timeoutSeconds, own);
    // In one order everywhere, so that no two statements wait for each other's turn.
    withTurns.sort(Comparator.comparing(Rule::name));
    for (Rule rule : withTurns) {
      if (!takeTurn(rule, exceeded)) {
        return rule;
      }
    }
    int waited = (int) NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
    int left = Math.max(1, timeoutSeconds - waited);
    if (timeoutSeconds > 0 && (own == 0 || left < own)) {
      request.shortenTimeout(left);
    }
    return null;
  }

  private boolean takeTurn(Rule rule, List<Rule> exceeded) {
    Turns turns = limits.turnsOf(rule);
    if (turns == null) {
      return true;
    }
    boolean mayHoldLocks = session.transaction.hasWritten() || thread.mayHoldLocks();
    try {
      if (mayHoldLocks || rule.onlyWarns()) {
        if (turns.takeAtOnce() >= rule.maxConcurrent() && !mayHoldLocks) {
          exceeded.add(rule);
        }
      } else if (!turns.take(this::givesUp)) {
        return false;
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
    held.add(turns);
    thread.holdsTurn = true;
    return true;
  }

  private boolean givesUp() {
    return request.isCancelled() || (timeoutSeconds > 0 && hasTaken(timeoutSeconds));
  }

  private boolean hasTaken(int seconds) {
    return System.nanoTime() - startNanos >= SECONDS.toNanos(seconds);
  }

  private void giveTurnsBack() {
    while (!held.isEmpty()) {
      held.remove(held.size() - 1).giveBack();
      thread.holdsTurn = false;
    }
  }

  /** A plain {@link SQLException}, since a job may send it to a JVM that has no agent. */
  private void refuse(Rule rule, Draft draft, String deed, String sqlState) {
    String message = subject(rule) + deed + ".";
    refusal = new SQLException(message, sqlState);
    draft.put(Keys.LIMIT, rule.name());
    limits.log.warn(message);
  }

  private void warnOf(List<Rule> exceeded, Draft draft) {
    StringJoiner names = new StringJoiner(",");
    for (Rule rule : rules) {
      if (exceeded.contains(rule)) {
        names.add(rule.name());
        limits.log.warn(
            subject(rule)
                + "would have refused or delayed a statement. Such tags have the key limit.");
      }
    }
    draft.put(Keys.LIMIT, names.toString());
  }

  private static String subject(Rule rule) {
    return "Snowtag's limit '" + rule.name() + "' ";
  }
}
