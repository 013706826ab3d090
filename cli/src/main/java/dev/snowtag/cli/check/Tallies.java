package dev.snowtag.cli.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Counts each unit's queries against a baseline's entries.
 *
 * <p>Which frame is the site depends on what else the run sent. So a query may count against an
 * entry for its shape under any method on its path: its site's first, then from the inside out.
 */
final class Tallies {
  private record Key(String step, Object sql, boolean failing) {}

  private record Place(Key key, String method) {}

  private record Widened(Tally tally, Predicate<Sent> pattern) {}

  private final Matching matching;
  private final List<Tally> all = new ArrayList<>();
  private final Map<Key, List<Tally>> exact = new HashMap<>();
  private final List<Widened> patterns = new ArrayList<>();
  private final Map<Place, Tally> added = new HashMap<>();

  /** The paths that send SQL for which there is no entry. */
  private final Set<List<String>> newPaths = new HashSet<>();

  /** The entries that each query may count against, the best first. */
  private final Map<Sent, List<Tally>> choices = new LinkedHashMap<>();

  private final Map<Unit, Map<String, Long>> excessBySteps = new HashMap<>();

  /**
   * @param followsMoves whether a method may take over the entry of one that sent none of its SQL
   */
  Tallies(List<Entry> entries, Matching matching, boolean followsMoves, List<Unit> units) {
    this.matching = matching;
    entries.stream().sorted(Entry.ORDER).forEach(this::index);
    units.stream()
        .flatMap(unit -> unit.counts().keySet().stream())
        .distinct()
        .sorted(Sent.ORDER)
        .forEach(sent -> choices.put(sent, onPathOf(sent)));
    choices.values().forEach(tallies -> tallies.forEach(tally -> tally.isVacant = false));
    if (followsMoves) {
      followMoves(units);
    }
    units.forEach(this::count);
  }

  /** Those of the baseline, and one for each statement that it lacks. */
  Collection<Tally> all() {
    return all;
  }

  /** How many of a unit's queries in a step no entry had room for. */
  long excessIn(Unit unit, String step) {
    return excessBySteps.getOrDefault(unit, Map.of()).getOrDefault(step, 0L);
  }

  private void index(Entry entry) {
    Tally tally = new Tally(entry, false, newPaths);
    all.add(tally);
    for (Object sql : matching.keysOf(entry)) {
      exact
          .computeIfAbsent(new Key(entry.step(), sql, entry.failing()), key -> new ArrayList<>())
          .add(tally);
    }
    if (entry.isPattern()) {
      patterns.add(new Widened(tally, matching.patternOf(entry)));
    }
  }

  /** The entries of its step that have its SQL, under any method. */
  private List<Tally> withSqlOf(Sent sent) {
    Set<Tally> found = new LinkedHashSet<>();
    for (Object sql : matching.keysOf(sent)) {
      found.addAll(exact.getOrDefault(new Key(sent.step(), sql, sent.failed()), List.of()));
    }
    for (Widened widened : patterns) {
      Entry entry = widened.tally.entry;
      if (entry.step().equals(sent.step())
          && entry.failing() == sent.failed()
          && widened.pattern.test(sent)) {
        found.add(widened.tally);
      }
    }
    return List.copyOf(found);
  }

  private List<Tally> onPathOf(Sent sent) {
    List<String> methods = new ArrayList<>(List.of(sent.method()));
    for (int i = sent.frames().size() - 1; i >= 0; i--) {
      methods.add(Sent.methodOf(sent.frames().get(i)));
    }
    return new ArrayList<>(
        withSqlOf(sent).stream()
            .filter(tally -> methods.contains(tally.entry.method()))
            .sorted(Comparator.comparingInt(tally -> methods.indexOf(tally.entry.method())))
            .toList());
  }

  /**
   * A method with no entry of its own takes a vacant one that allows what it sends, if it needs to.
   */
  private void followMoves(List<Unit> units) {
    Map<Place, Long> most = new HashMap<>();
    for (Unit unit : units) {
      Map<Place, Long> counts = new HashMap<>();
      unit.counts().forEach((sent, count) -> counts.merge(placeOf(sent), count, Long::sum));
      counts.forEach((place, count) -> most.merge(place, count, Math::max));
    }
    Map<Place, List<Sent>> homeless = new LinkedHashMap<>();
    choices.forEach(
        (sent, tallies) -> {
          if (tallies.isEmpty() || !tallies.get(0).entry.method().equals(sent.method())) {
            homeless.computeIfAbsent(placeOf(sent), place -> new ArrayList<>()).add(sent);
          }
        });
    Set<Tally> taken = new LinkedHashSet<>();
    homeless.forEach(
        (place, senders) ->
            withSqlOf(senders.get(0)).stream()
                .filter(it -> it.isVacant && !taken.contains(it))
                .filter(it -> it.entry.allowed() >= most.getOrDefault(place, 0L))
                .min(Comparator.comparingLong(it -> it.entry.allowed()))
                .ifPresent(
                    vacant -> {
                      taken.add(vacant);
                      senders.forEach(sent -> choicesOf(sent).add(vacant));
                    }));
  }

  private void count(Unit unit) {
    Map<Sent, Long> left = new LinkedHashMap<>();
    // A query that can go to a vacant entry leaves the others to those whose own they are.
    unit.counts().keySet().stream()
        .sorted(Comparator.comparing(this::isGuest).thenComparing(Sent.ORDER))
        .forEach(sent -> left.put(sent, unit.counts().get(sent)));
    Set<Tally> touched = new LinkedHashSet<>();
    int ranks = left.keySet().stream().mapToInt(sent -> choicesOf(sent).size()).max().orElse(0);
    for (int rank = 0; rank < ranks; rank++) {
      for (Map.Entry<Sent, Long> claim : left.entrySet()) {
        List<Tally> tallies = choicesOf(claim.getKey());
        long taken =
            rank < tallies.size() ? Math.min(claim.getValue(), tallies.get(rank).room()) : 0;
        if (taken > 0) {
          tallies.get(rank).add(claim.getKey(), taken);
          touched.add(tallies.get(rank));
          claim.setValue(claim.getValue() - taken);
        }
      }
    }
    left.forEach(
        (sent, queries) -> {
          if (queries > 0) {
            Tally first = choicesOf(sent).isEmpty() ? newTally(sent) : choicesOf(sent).get(0);
            first.add(sent, queries);
            touched.add(first);
          }
        });
    Map<String, Long> excess = new HashMap<>();
    touched.forEach(tally -> excess.merge(tally.entry.step(), tally.endUnit(unit), Long::sum));
    excessBySteps.put(unit, excess);
  }

  private boolean isGuest(Sent sent) {
    return choicesOf(sent).stream().anyMatch(tally -> tally.isVacant);
  }

  private List<Tally> choicesOf(Sent sent) {
    return choices.getOrDefault(sent, List.of());
  }

  private Tally newTally(Sent sent) {
    newPaths.add(sent.frames());
    return added.computeIfAbsent(
        placeOf(sent),
        place -> {
          Tally tally = new Tally(Entry.of(sent), true, newPaths);
          all.add(tally);
          return tally;
        });
  }

  private static Place placeOf(Sent sent) {
    return new Place(new Key(sent.step(), sent.shape(), sent.failed()), sent.method());
  }
}
