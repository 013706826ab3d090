package dev.snowtag.cli.annotate;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.SqlFile;
import dev.snowtag.cli.checkout.SqlStatement;
import dev.snowtag.cli.git.Git;
import dev.snowtag.cli.git.LineMap;
import dev.snowtag.cli.outline.Member;
import dev.snowtag.cli.outline.Outline;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Traffic;
import dev.snowtag.cli.traffic.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts production's queries on the lines that one file has now. */
final class Margins {
  private final Checkout checkout;
  private final String path;
  private final String text;
  private final long lineCount;
  private final Map<@Nullable String, Optional<LineMap>> linesSince = new HashMap<>();
  private final Map<Integer, Set<Use>> byLine = new HashMap<>();
  private final Set<Use> ofUnknownCommit = new HashSet<>();
  private final Set<Use> ofInherited = new HashSet<>();
  private final Set<Use> ofNoLine = new HashSet<>();
  private final Map<String, Optional<Outline>> outlines = new HashMap<>();

  Margins(Checkout checkout, String path, String text, Traffic traffic) {
    this.checkout = checkout;
    this.path = path;
    this.text = text;
    lineCount = text.lines().count();
    if (SqlFile.holdsSql(path)) {
      SqlFile.read(path, text).forEach(statement -> add(statement, traffic));
      return;
    }
    for (String method : traffic.methods()) {
      if (checkout.locate(method).filter(at -> at.path().equals(path)).isPresent()) {
        traffic.through(method).forEach(this::add);
      }
    }
  }

  /** A query that passes a line twice, by recursion, counts once. */
  SortedMap<Integer, Total> totals() {
    SortedMap<Integer, Total> totals = new TreeMap<>();
    byLine.forEach((line, uses) -> totals.put(line, Total.of(uses)));
    return totals;
  }

  boolean isEmpty() {
    return byLine.isEmpty() && ofNoLine.isEmpty() && ofInherited.isEmpty();
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!ofUnknownCommit.isEmpty()) {
      notes.add(
          "Lines may be off for %s, whose tags name no commit that git has."
              .formatted(Words.queries(Total.of(ofUnknownCommit).queries())));
    }
    if (!ofNoLine.isEmpty()) {
      notes.add(
          "%s came from lines that the file no longer has."
              .formatted(Words.queries(Total.of(ofNoLine).queries())));
    }
    if (!ofInherited.isEmpty()) {
      notes.add(
          "%s came from methods that the file does not declare, such as inherited ones."
              .formatted(Words.queries(Total.of(ofInherited).queries())));
    }
    return notes;
  }

  /** As in every other answer, SQL that stands in two places is on neither. */
  private void add(SqlStatement statement, Traffic traffic) {
    Checkout.Location here = new Checkout.Location(path, statement.line());
    for (Use use : traffic.sending(statement)) {
      if (checkout
          .sqlFile(use.origin().shape(), use.origin().innerMethod())
          .equals(Optional.of(here))) {
        put(OptionalInt.of(statement.line()), use);
      }
    }
  }

  private void add(Traffic.Passage passage) {
    Integer line = passage.line();
    if (line == null) {
      OptionalInt declared = declaration(passage.method());
      if (declared.isPresent()) {
        put(declared, passage.use());
      } else {
        ofInherited.add(passage.use());
      }
      return;
    }
    Optional<LineMap> moves =
        linesSince.computeIfAbsent(
            passage.use().commit(),
            commit -> Git.at(checkout.root()).flatMap(git -> git.linesSince(commit, path)));
    if (moves.isEmpty()) {
      ofUnknownCommit.add(passage.use());
    }
    put(moves.orElse(LineMap.UNCHANGED).follow(line), passage.use());
  }

  /** A repository's or a mapper's method runs as a proxy, whose frame has no line. */
  private OptionalInt declaration(String method) {
    return outlines.computeIfAbsent(path, it -> Outline.of(path, text)).stream()
        .flatMap(it -> it.named(method).stream())
        .mapToInt(Member::line)
        .findFirst();
  }

  private void put(OptionalInt line, Use use) {
    if (line.isPresent() && line.getAsInt() >= 1 && line.getAsInt() <= lineCount) {
      byLine.computeIfAbsent(line.getAsInt(), it -> new HashSet<>()).add(use);
    } else {
      ofNoLine.add(use);
    }
  }
}
