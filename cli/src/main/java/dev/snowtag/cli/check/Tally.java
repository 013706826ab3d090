package dev.snowtag.cli.check;

import dev.snowtag.cli.check.Change.Kind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An entry, with the queries that count against it. */
final class Tally {
  final Entry entry;

  /** Whether the baseline lacks the entry, which then allows nothing. */
  final boolean isNew;

  /** Whether its method sent none of its SQL, so that another method may take its place. */
  boolean isVacant = true;

  /** What counted against it, in any unit. */
  final Set<Sent> senders = new LinkedHashSet<>();

  /** The most in one unit. */
  long count;

  /** That unit. */
  Unit worst = new Unit(Map.of());

  private final Set<List<String>> newPaths;
  private Map<Sent, Long> worstShares = Map.of();
  private Map<Sent, Long> shares = new HashMap<>();
  private long inUnit;

  Tally(Entry entry, boolean isNew, Set<List<String>> newPaths) {
    this.newPaths = newPaths;
    this.entry = entry;
    this.isNew = isNew;
  }

  long room() {
    return Math.max(0, entry.allowed() - inUnit);
  }

  void add(Sent sent, long queries) {
    senders.add(sent);
    shares.merge(sent, queries, Long::sum);
    inUnit += queries;
  }

  /** Returns by how much the unit exceeded the entry. */
  long endUnit(Unit unit) {
    long excess = Math.max(0, inUnit - entry.allowed());
    if (inUnit > count) {
      count = inUnit;
      worst = unit;
      worstShares = shares;
    }
    shares = new HashMap<>();
    inUnit = 0;
    return excess;
  }

  long excess() {
    return count - entry.allowed();
  }

  /**
   * The path that sent the most in the worst unit; of equals, one that sends new SQL too. The count
   * must not be 0.
   */
  Sent commonest() {
    if (worstShares.size() == 1) {
      return worstShares.keySet().iterator().next();
    }
    return worstShares.keySet().stream()
        .min(
            Comparator.comparing((Sent it) -> -worstShares.getOrDefault(it, 0L))
                .thenComparing(it -> !newPaths.contains(it.frames()))
                .thenComparing(Sent.ORDER))
        .orElseThrow();
  }

  boolean hasSeveralPaths() {
    return worstShares.size() > 1;
  }

  boolean hasMoved() {
    return isVacant && !isNew && count > 0;
  }

  /** An entry that was widened on purpose is never "fewer". */
  boolean differs() {
    return excess() > 0 || hasMoved() || (excess() < 0 && !entry.isWidened());
  }

  Kind kind() {
    if (excess() > 0) {
      return entry.failing() ? Kind.FAILED : isNew ? Kind.NEW : Kind.MORE;
    }
    return hasMoved() ? Kind.MOVED : count == 0 ? Kind.GONE : Kind.FEWER;
  }
}
