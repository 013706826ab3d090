package dev.snowtag.cli.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** A run beside a baseline: what differs, and the baseline that would allow it. */
final class BaselineCheck {
  private final Baseline baseline;
  private final SentStatements run;
  private final Tallies tallies;

  BaselineCheck(Baseline baseline, SentStatements run) {
    this.baseline = baseline;
    this.run = run;
    tallies =
        baseline.isFormatOne()
            ? new Tallies(baseline.entries(), new FormatOne(), false, List.of(run.asOneUnit()))
            : new Tallies(baseline.entries(), Matching.BY_SHAPE, true, run.units());
  }

  /**
   * What differs, the gravest and largest first.
   *
   * @param script the place of a query in a script, if any; equal where it has none
   */
  List<Change> changes(Function<Sent, ?> script) {
    List<Tally> differing = tallies.all().stream().filter(Tally::differs).toList();
    if (baseline.isFormatOne()) {
      return Changes.eachAlone(
          differing.stream()
              .filter(it -> !(it.isNew && FormatOne.mayNeverHaveCounted(it.commonest())))
              .toList());
    }
    return Changes.byCause(differing, tallies, script);
  }

  /** The baseline that allows just this run, and keeps what people have widened or remarked. */
  Baseline updated() {
    Set<Entry> widened = new TreeSet<>(Entry.ORDER);
    Map<Entry, List<String>> comments = new TreeMap<>(Entry.ORDER);
    for (Tally tally : tallies.all()) {
      Entry entry = tally.entry;
      Collection<Sent> senders =
          baseline.isFormatOne() ? run.counted(tally.senders) : tally.senders;
      if (entry.isWidened() && tally.excess() <= 0) {
        if (tally.count == 0) {
          widened.add(entry);
        }
        senders.forEach(sent -> widened.add(carried(tally, sent)));
      } else if (!entry.comments().isEmpty()) {
        senders.forEach(sent -> comments.putIfAbsent(Entry.of(sent), entry.comments()));
      }
    }
    List<Entry> entries = new ArrayList<>();
    for (Tally tally :
        new Tallies(List.copyOf(widened), Matching.BY_SHAPE, false, run.units()).all()) {
      Entry entry = tally.entry;
      entries.add(
          tally.excess() <= 0
              ? entry
              : entry.allowing(tally.count, comments.getOrDefault(entry, entry.comments())));
    }
    return baseline.withEntries(entries);
  }

  /** A widened entry follows its queries to another method, and out of format 1. */
  private Entry carried(Tally tally, Sent sent) {
    Entry entry = tally.entry;
    if (!baseline.isFormatOne() && !tally.hasMoved()) {
      return entry;
    }
    Entry place = Entry.of(sent);
    boolean isOnPath = sent.frames().stream().map(Sent::methodOf).anyMatch(entry.method()::equals);
    boolean keepsSql = entry.isPattern() && Matching.BY_SHAPE.patternOf(entry).test(sent);
    return entry.at(
        sent.step(),
        isOnPath ? entry.method() : place.method(),
        keepsSql ? entry.sql() : place.sql());
  }
}
