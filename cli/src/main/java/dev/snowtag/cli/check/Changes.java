package dev.snowtag.cli.check;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.check.Change.Kind;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Puts the entries that differ into words. */
final class Changes {
  private static final int MOST_COMPANIONS = 4;
  private static final int COMPANION_WIDTH = 120;

  /** The part of a unit that is in one step. */
  private record Request(Unit unit, String step) {
    static Request of(Growth growth) {
      return new Request(growth.lead().worst, growth.lead().entry.step());
    }
  }

  private Changes() {}

  /** One change for each entry. */
  static List<Change> eachAlone(List<Tally> differing) {
    return sorted(differing.stream().map(Changes::alone).toList());
  }

  /** One change for all the queries that one edit of the code added. */
  static List<Change> byCause(List<Tally> differing, Tallies tallies, Function<Sent, ?> script) {
    List<Change> changes = new ArrayList<>();
    List<Tally> grown = new ArrayList<>();
    List<Tally> gone = new ArrayList<>();
    for (Tally tally : differing) {
      if (tally.kind() == Kind.NEW || tally.kind() == Kind.MORE) {
        grown.add(tally);
      } else {
        changes.add(alone(tally));
      }
      if (tally.kind() == Kind.GONE) {
        gone.add(tally);
      }
    }
    List<Growth> causes = Growth.of(grown, gone, script);
    Map<Request, Long> replacing = new HashMap<>();
    causes.forEach(it -> replacing.merge(Request.of(it), it.replacing(), Long::sum));
    Map<Request, Long> allowed = new HashMap<>();
    for (Growth growth : causes) {
      long before =
          growth.lead().entry.step().equals(Entry.NO_STEP)
              ? growth.allowed() + growth.replacing()
              : allowed.computeIfAbsent(
                  Request.of(growth),
                  it ->
                      it.unit.queriesIn(it.step)
                          - tallies.excessIn(it.unit, it.step)
                          + replacing.getOrDefault(it, 0L));
      changes.add(change(growth, before, before + growth.added()));
    }
    return sorted(changes);
  }

  private static List<Change> sorted(List<Change> changes) {
    return changes.stream()
        .sorted(Comparator.comparing(Change::kind).thenComparingDouble(it -> -it.size()))
        .toList();
  }

  private static Change alone(Tally tally) {
    Entry entry = tally.entry;
    if (tally.count == 0) {
      return new Change(
          Kind.GONE,
          entry.step(),
          entry.method(),
          entry.sql(),
          entry.allowed(),
          0,
          null,
          counts(tally),
          null);
    }
    Sent most = tally.commonest();
    String detail =
        tally.hasMoved() ? "It has moved here from " + entry.method() + "." : counts(tally);
    return new Change(
        tally.kind(),
        entry.step(),
        most.site(),
        most.shape().text(),
        entry.allowed(),
        tally.count,
        null,
        detail + pathOf(tally),
        most);
  }

  private static Change change(Growth growth, long before, long after) {
    Tally lead = growth.lead();
    String step = lead.entry.step();
    StringBuilder detail = new StringBuilder();
    if (!step.equals(Entry.NO_STEP)) {
      String counts = after == before ? "still " : Words.number(before) + " → ";
      detail.append(step + ": " + counts + Words.queries(after) + ".\n");
    }
    detail.append(counts(lead));
    growth.replaced().ifPresent(entry -> detail.append(insteadOf(entry, lead.entry)));
    List<Tally> companions = growth.companions();
    for (Tally other : companions.subList(0, Math.min(companions.size(), MOST_COMPANIONS))) {
      String sql = Words.cut(Words.oneLine(other.commonest().shape().text()), COMPANION_WIDTH);
      detail.append("\nWith it: " + Words.number(other.excess()) + " × " + sql);
    }
    if (companions.size() > MOST_COMPANIONS) {
      int more = companions.size() - MOST_COMPANIONS;
      detail.append("\nWith it: " + Words.count(more, "other statement.", "other statements."));
    }
    Sent most = lead.commonest();
    String loop = growth.loop();
    return new Change(
        lead.kind(),
        step,
        loop == null ? most.site() : loop,
        most.shape().text(),
        before,
        after,
        null,
        detail + pathOf(lead),
        loop == null ? most : null);
  }

  private static String insteadOf(Entry gone, Entry now) {
    return gone.sql().equals(now.sql())
        ? "\nThe baseline allows " + Words.number(gone.allowed()) + " under " + gone.method() + "."
        : "\nThe baseline has: " + gone.sql();
  }

  private static String counts(Tally tally) {
    String code = tally.count == 0 ? null : tally.commonest().errorCode();
    return (tally.entry.failing() ? "Failed " : "Sent ")
        + Words.count(tally.count, "time", "times")
        + (code == null ? "" : " with error " + code)
        + (tally.isNew
            ? ", and not in the baseline."
            : ", where the baseline allows " + Words.number(tally.entry.allowed()) + ".");
  }

  private static String pathOf(Tally tally) {
    List<String> frames = tally.commonest().frames();
    return frames.size() < 2
        ? ""
        : (tally.hasSeveralPaths() ? "\nCommonest path: " : "\nPath: ")
            + frames.stream().map(Frames::brief).collect(joining(" > "));
  }
}
