package dev.snowtag.agent.limits;

import dev.snowtag.tagging.Gate;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.contributors.Draft;
import dev.snowtag.tagging.limits.Refusals;
import dev.snowtag.tagging.limits.Rule;
import dev.snowtag.tagging.limits.Rules;
import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tagging.request.WireRequest;
import dev.snowtag.tagging.session.SessionTag;
import java.io.File;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The limits of one file, with what this JVM has sent under them. Thread-safe. */
public final class Limits implements Gate {
  /** A service may name a run for each piece of its work. */
  private static final int MAX_RUNS = 1000;

  final Diagnostics log;
  final Refusals refusals = new Refusals(new WeakHashMap<>(), new LatestRuns());

  private final File file;
  private final WatchedFile watched;
  private final Map<String, Turns> turns = new ConcurrentHashMap<>();
  private final Map<SessionTag, SessionState> sessions =
      Collections.synchronizedMap(new WeakHashMap<>());
  private volatile Rules rules = Rules.NONE;

  private Limits(File file, Diagnostics log) {
    this.file = file;
    this.log = log;
    watched = new WatchedFile(file.toPath().toAbsolutePath(), this::enforce, log);
  }

  /** The limits of this file, if any: those that were in force before, or new ones. */
  public static @Nullable Gate of(@Nullable File file, @Nullable Gate before, Diagnostics log) {
    if (before instanceof Limits) {
      if (((Limits) before).file.equals(file)) {
        return before;
      }
      ((Limits) before).watched.stop();
    }
    if (file == null) {
      return null;
    }
    Limits limits = new Limits(file, log);
    limits.watched.start();
    return limits;
  }

  @Override
  public Admission admit(Outgoing request, Draft draft) {
    SessionState session = sessions.computeIfAbsent(request.session(), any -> new SessionState());
    LimitedRequest limited = new LimitedRequest(this, (WireRequest) request, session);
    limited.admit(rules.fitting(new TagValues(request, draft)), draft);
    return limited;
  }

  /** Null where the rule has just gone. */
  @Nullable Turns turnsOf(Rule rule) {
    return turns.get(rule.name());
  }

  /** Turns go by a rule's name, so that what is running still counts after an edit. */
  private void enforce(Rules next) {
    Set<String> named = new HashSet<>();
    for (Rule rule : next.all()) {
      if (rule.maxConcurrent() > 0) {
        named.add(rule.name());
        turns
            .computeIfAbsent(rule.name(), any -> new Turns())
            .allow(rule.onlyWarns() ? Integer.MAX_VALUE : rule.maxConcurrent());
      }
    }
    rules = next;
    for (Map.Entry<String, Turns> known : turns.entrySet()) {
      if (!named.contains(known.getKey())) {
        known.getValue().allow(Integer.MAX_VALUE);
      }
    }
    turns.entrySet().removeIf(it -> !named.contains(it.getKey()) && it.getValue().isIdle());
  }

  private static final class LatestRuns extends LinkedHashMap<Object, Map<String, int[]>> {
    private static final long serialVersionUID = 1;

    LatestRuns() {
      super(16, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Map<String, int[]>> eldest) {
      return size() > MAX_RUNS;
    }
  }
}
