package dev.snowtag.cli.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.diff.Difference.Aspect;
import dev.snowtag.cli.diff.Difference.Contrast;
import dev.snowtag.cli.facts.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement of one place, in both runs. A side is empty where that run did not send it. */
record TallyPair(List<Tally> a, List<Tally> b) {
  /** Times differ when one is twice the other, or 1.5 times it, and longer by more than jitter. */
  private static final long JITTER_AT_TWICE_MS = 1000;

  private static final long JITTER_AT_ONE_AND_A_HALF_MS = 60_000;

  /** Pairs a place's tallies by shape, and by their lines' order, since lines may have moved. */
  static List<TallyPair> match(List<Tally> a, List<Tally> b) {
    Map<String, TallyPair> byShape = new LinkedHashMap<>();
    Function<Tally, TallyPair> pair =
        tally ->
            byShape.computeIfAbsent(
                shape(tally, a, b), shape -> new TallyPair(new ArrayList<>(), new ArrayList<>()));
    a.forEach(tally -> pair.apply(tally).a.add(tally));
    b.forEach(tally -> pair.apply(tally).b.add(tally));
    return byShape.values().stream().flatMap(TallyPair::byLine).toList();
  }

  /** A hidden text is taken for what the same line sent otherwise, or else for what is missing. */
  private static String shape(Tally tally, List<Tally> a, List<Tally> b) {
    if (tally.shape() != null) {
      return tally.shape();
    }
    List<Tally> known =
        Stream.concat(a.stream(), b.stream()).filter(other -> other.shape() != null).toList();
    Set<@Nullable String> own = values(a.contains(tally) ? a : b, Tally::shape);
    return Stream.concat(
            known.stream()
                .filter(
                    other -> other.place().equals(tally.place()) && !own.contains(other.shape())),
            known.stream().filter(other -> !own.contains(other.shape())))
        .map(other -> String.valueOf(other.shape()))
        .findFirst()
        .orElse("");
  }

  private Stream<TallyPair> byLine() {
    List<List<Tally>> linesOfA = List.copyOf(lines(a));
    List<List<Tally>> linesOfB = List.copyOf(lines(b));
    if (linesOfA.size() != linesOfB.size()) {
      return Stream.of(this);
    }
    List<TallyPair> pairs = new ArrayList<>();
    linesOfA.forEach(line -> pairs.add(new TallyPair(line, linesOfB.get(pairs.size()))));
    return pairs.stream();
  }

  private static Collection<List<Tally>> lines(List<Tally> tallies) {
    return tallies.stream()
        .collect(groupingBy(tally -> tally.place().position(), TreeMap::new, toList()))
        .values();
  }

  boolean isInBoth() {
    return !a.isEmpty() && !b.isEmpty();
  }

  Stream<Tally> tallies() {
    return Stream.concat(a.stream(), b.stream());
  }

  Contrast contrast() {
    return new Contrast(
        a.isEmpty() ? null : new PlaceActivity(a), b.isEmpty() ? null : new PlaceActivity(b));
  }

  /** The tally to point at: a failure, else run B's. */
  Tally blamed() {
    return Stream.concat(b.stream(), a.stream())
        .filter(tally -> tally.outcome() == Outcome.FAILED)
        .findFirst()
        .orElse(b.isEmpty() ? a.get(0) : b.get(0));
  }

  Set<Aspect> aspects() {
    PlaceActivity inA = new PlaceActivity(a);
    PlaceActivity inB = new PlaceActivity(b);
    Set<Aspect> aspects = EnumSet.noneOf(Aspect.class);
    if (inA.failed() != inB.failed()
        || !values(a, Tally::errorKind).equals(values(b, Tally::errorKind))
        || isInProgress(a) != isInProgress(b)) {
      aspects.add(Aspect.OUTCOME);
    }
    if (!isInBoth()) {
      aspects.add(Aspect.SQL);
      return aspects;
    }
    if (aspects.isEmpty() && hasRows() && !Objects.equals(inA.rows(), inB.rows())) {
      aspects.add(Aspect.ROWS);
    }
    if (inA.queries() != inB.queries()) {
      aspects.add(Aspect.QUERIES);
    }
    if (timeDiffers()) {
      aspects.add(Aspect.TIME);
    }
    if (tallies().allMatch(tally -> tally.shape() != null)
        && !values(a, Tally::fingerprint).equals(values(b, Tally::fingerprint))) {
      aspects.add(Aspect.VALUES);
    }
    return aspects;
  }

  boolean timeDiffers() {
    long inA = new PlaceActivity(a).elapsedMs();
    long inB = new PlaceActivity(b).elapsedMs();
    long slow = Math.max(inA, inB);
    long fast = Math.min(inA, inB);
    return (slow >= 2 * fast && slow - fast >= JITTER_AT_TWICE_MS)
        || (2 * slow >= 3 * fast && slow - fast >= JITTER_AT_ONE_AND_A_HALF_MS);
  }

  /** Only one of Snowflake's two histories counts updated and deleted rows. */
  private boolean hasRows() {
    return tallies().allMatch(tally -> tally.rows() != null || tally.outcome() == Outcome.FAILED);
  }

  private static boolean isInProgress(List<Tally> tallies) {
    return tallies.stream().anyMatch(tally -> tally.outcome().isInProgress());
  }

  private static Set<@Nullable String> values(
      List<Tally> tallies, Function<Tally, @Nullable String> value) {
    return tallies.stream().map(value).filter(Objects::nonNull).collect(toSet());
  }
}
