package dev.snowtag.cli.diff;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.diff.Difference.Aspect;
import dev.snowtag.cli.diff.Difference.Contrast;
import dev.snowtag.cli.facts.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two runs, place by place. */
public final class RunDiff {
  /** Orders a tally that only run A has between two of run B. */
  private static final long TICKS_PER_MS = 2;

  private final Map<Place, List<TallyPair>> places = new LinkedHashMap<>();
  private final IdentityHashMap<TallyPair, Contrast> swaps = new IdentityHashMap<>();
  private final IdentityHashMap<TallyPair, Long> moments = new IdentityHashMap<>();

  private record Timed(long moment, Difference difference) {}

  private RunDiff(List<Tally> runA, List<Tally> runB) {
    Map<Place, Place> same = samePlaces(Stream.concat(runA.stream(), runB.stream()).toList());
    Map<Place, List<Tally>> inA = byPlace(runA, same);
    Map<Place, List<Tally>> inB = byPlace(runB, same);
    Stream.concat(inA.keySet().stream(), inB.keySet().stream())
        .distinct()
        .forEach(
            place ->
                places.put(
                    place,
                    TallyPair.match(
                        inA.getOrDefault(place, List.of()), inB.getOrDefault(place, List.of()))));
    List<TallyPair> inOrderOfA =
        places.values().stream()
            .flatMap(List::stream)
            .filter(pair -> !pair.a().isEmpty())
            .sorted(comparingLong(pair -> first(pair.a())))
            .toList();
    long reached = Long.MIN_VALUE;
    for (TallyPair pair : inOrderOfA) {
      if (pair.b().isEmpty()) {
        moments.put(pair, reached + 1);
      } else {
        reached = Math.max(reached, momentInB(pair));
      }
    }
    findSwaps(inOrderOfA);
  }

  /** Every place of either run, in the order in which run B came to differ there. */
  public static List<Difference> of(List<Tally> runA, List<Tally> runB) {
    RunDiff comparison = new RunDiff(runA, runB);
    return comparison.places.values().stream()
        .flatMap(pairs -> bySiteMethod(pairs).stream())
        .map(comparison::difference)
        .sorted(comparingLong(Timed::moment))
        .map(Timed::difference)
        .toList();
  }

  /**
   * Behind a deep helper, one place holds many sites. They are told apart only after matching, as
   * two sources may not agree on which frames are helpers.
   */
  private static Collection<List<TallyPair>> bySiteMethod(List<TallyPair> pairs) {
    return pairs.stream()
        .collect(
            groupingBy(pair -> pair.blamed().place().siteMethod(), LinkedHashMap::new, toList()))
        .values();
  }

  private Timed difference(List<TallyPair> pairs) {
    List<TallyPair> ordered = pairs.stream().sorted(comparingLong(this::moment)).toList();
    TallyPair whole =
        new TallyPair(
            ordered.stream().flatMap(pair -> pair.a().stream()).toList(),
            ordered.stream().flatMap(pair -> pair.b().stream()).toList());
    Map<Aspect, Contrast> contrasts = new EnumMap<>(Aspect.class);
    List<TallyPair> differing = new ArrayList<>();
    for (TallyPair pair : ordered) {
      Set<Aspect> aspects = pair.aspects();
      aspects.forEach(aspect -> contrasts.putIfAbsent(aspect, pair.contrast()));
      if (swaps.containsKey(pair)) {
        aspects.add(Aspect.ORDER);
        contrasts.putIfAbsent(Aspect.ORDER, swaps.get(pair));
      }
      aspects.remove(Aspect.VALUES);
      if (!aspects.isEmpty()) {
        differing.add(pair);
      }
    }
    if (contrasts.remove(Aspect.SQL) != null) {
      addChangedSql(ordered, whole, contrasts);
    }
    if (whole.isInBoth() && whole.timeDiffers()) {
      contrasts.putIfAbsent(Aspect.TIME, whole.contrast());
    }
    TallyPair blamed =
        differing.stream()
            .filter(pair -> pair.aspects().contains(Aspect.OUTCOME))
            .findFirst()
            .or(() -> differing.stream().filter(pair -> !pair.b().isEmpty()).findFirst())
            .orElse(differing.isEmpty() ? ordered.get(0) : differing.get(0));
    return new Timed(
        moment(blamed),
        new Difference(
            blamed.blamed().place(), whole.contrast().a(), whole.contrast().b(), contrasts));
  }

  /** What only one run sent is set beside what only the other did, as one became the other. */
  private static void addChangedSql(
      List<TallyPair> pairs, TallyPair whole, Map<Aspect, Contrast> contrasts) {
    List<TallyPair> lone = pairs.stream().filter(pair -> !pair.isInBoth()).toList();
    TallyPair changed =
        new TallyPair(
            lone.stream().flatMap(pair -> pair.a().stream()).toList(),
            lone.stream().flatMap(pair -> pair.b().stream()).toList());
    contrasts.remove(Aspect.VALUES);
    contrasts.put(whole.isInBoth() ? Aspect.SQL : Aspect.MISSING, changed.contrast());
    if (whole.isInBoth()) {
      Set<Aspect> aspects = changed.isInBoth() ? changed.aspects() : whole.aspects();
      aspects.retainAll(Set.of(Aspect.ROWS, Aspect.QUERIES));
      aspects.forEach(aspect -> contrasts.putIfAbsent(aspect, whole.contrast()));
      if (contrasts.containsKey(Aspect.OUTCOME)) {
        contrasts.put(Aspect.OUTCOME, whole.contrast());
      }
    }
  }

  private long moment(TallyPair pair) {
    return pair.b().isEmpty() ? requireNonNull(moments.get(pair)) : momentInB(pair);
  }

  private static long momentInB(TallyPair pair) {
    Tally blamed = pair.blamed();
    return TICKS_PER_MS * (pair.b().contains(blamed) ? blamed.firstMs() : first(pair.b()));
  }

  /** Order counts only on one thread, and only where one of the two statements writes. */
  private void findSwaps(List<TallyPair> inOrderOfA) {
    Map<String, TallyPair> latest = new HashMap<>();
    Map<String, TallyPair> latestWrite = new HashMap<>();
    for (TallyPair pair : inOrderOfA) {
      String threads = threads(pair);
      if (threads == null) {
        continue;
      }
      boolean writes = !pair.tallies().allMatch(Tally::onlyReads);
      TallyPair earlier = (writes ? latest : latestWrite).get(threads);
      if (earlier != null
          && first(earlier.a()) < first(pair.a())
          && last(earlier.a()) < last(pair.a())
          && first(earlier.b()) > first(pair.b())
          && last(earlier.b()) > last(pair.b())) {
        swaps.put(pair, new Contrast(earlier.contrast().a(), pair.contrast().b()));
      }
      for (Map<String, TallyPair> seen : writes ? List.of(latest, latestWrite) : List.of(latest)) {
        seen.merge(threads, pair, (x, y) -> first(x.b()) > first(y.b()) ? x : y);
      }
    }
  }

  /** The statement's thread in each run; null where it had several, or company. */
  private static @Nullable String threads(TallyPair pair) {
    boolean steady =
        pair.isInBoth()
            && pair.a().size() == 1
            && pair.b().size() == 1
            && pair.tallies().allMatch(tally -> tally.thread() != null && !tally.overlaps())
            && Objects.equals(pair.a().get(0).place().via(), pair.b().get(0).place().via());
    return steady ? pair.a().get(0).thread() + " " + pair.b().get(0).thread() : null;
  }

  /**
   * A parallel stream runs some tasks on the calling thread and others on a pool's, where the stack
   * ends sooner and no scope is open. So a place counts as the shortest that sent a shape of its
   * own and that it only adds to.
   */
  private static Map<Place, Place> samePlaces(List<Tally> tallies) {
    Map<Place, Place> same = new HashMap<>();
    Comparator<Place> shortest =
        Comparator.comparing(
            (Place place) ->
                requireNonNullElse(place.via(), "").length() + (place.scope() == null ? 0 : 1));
    tallies.stream()
        .collect(
            groupingBy(
                tally -> tally.place().caller() + " " + tally.shape(),
                mapping(tally -> tally.place().withoutLine(), toSet())))
        .values()
        .forEach(
            senders -> {
              for (Place place : senders) {
                senders.stream()
                    .filter(place::addsTo)
                    .min(shortest)
                    .ifPresent(
                        other ->
                            same.merge(
                                place, other, (x, y) -> shortest.compare(x, y) <= 0 ? x : y));
              }
            });
    return same;
  }

  private static Map<Place, List<Tally>> byPlace(List<Tally> tallies, Map<Place, Place> same) {
    Map<Place, List<Tally>> byPlace = new LinkedHashMap<>();
    for (Tally tally : tallies) {
      Place place = tally.place().withoutLine();
      byPlace.computeIfAbsent(same.getOrDefault(place, place), key -> new ArrayList<>()).add(tally);
    }
    return byPlace;
  }

  private static long first(List<Tally> tallies) {
    return tallies.stream().mapToLong(Tally::firstMs).min().orElseThrow();
  }

  private static long last(List<Tally> tallies) {
    return tallies.stream().mapToLong(Tally::lastMs).max().orElseThrow();
  }
}
