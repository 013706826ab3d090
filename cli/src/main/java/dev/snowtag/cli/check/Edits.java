package dev.snowtag.cli.check;

import dev.snowtag.sqltext.Statements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pairs new SQL with the entry that is gone in its place. */
final class Edits {
  /** A script runner's one method may have thousands of entries. */
  private static final int MOST_COMPARED = 200;

  private record Gone(Entry entry, Set<String> words) {}

  private final Map<List<String>, List<Gone>> byPlace = new HashMap<>();
  private final Set<Entry> taken = new HashSet<>();

  Edits(List<Tally> gone) {
    for (Tally tally : gone) {
      Gone former = new Gone(tally.entry, wordsOf(tally.entry));
      placesOf(tally.entry)
          .forEach(place -> byPlace.computeIfAbsent(place, first -> new ArrayList<>()).add(former));
    }
  }

  /** Of those with its SQL, or with its method and verb, the one that reads most like it. */
  Optional<Entry> takeFormerOf(Entry now) {
    Set<String> words = wordsOf(now);
    Optional<Entry> former =
        placesOf(now)
            .flatMap(place -> byPlace.getOrDefault(place, List.of()).stream().limit(MOST_COMPARED))
            .filter(it -> !taken.contains(it.entry))
            .max(Comparator.comparingLong(it -> it.words.stream().filter(words::contains).count()))
            .map(Gone::entry);
    former.ifPresent(taken::add);
    return former;
  }

  private static Stream<List<String>> placesOf(Entry entry) {
    return Stream.of(
        List.of(entry.step(), entry.sql()),
        List.of(entry.step(), entry.method(), Statements.verb(entry.sql())));
  }

  private static Set<String> wordsOf(Entry entry) {
    return Set.copyOf(List.of(entry.sql().split("\\W+", -1)));
  }
}
