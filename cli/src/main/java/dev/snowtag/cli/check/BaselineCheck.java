package dev.snowtag.cli.check;

import dev.snowtag.cli.check.Change.Kind;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Counts a run's queries against a baseline's entries.
 *
 * <p>Which frame is the site depends on what else the run sent. So a query may count against an
 * entry for its shape under any method on its path: its site's first, then from the inside out.
 */
public final class BaselineCheck {
  private record Key(String method, String sql, boolean failing) {}

  /** An entry, with the queries that count against it. */
  private static final class Tally {
    final Entry entry;
    final boolean isNew;
    final Map<Sent, Long> shares = new HashMap<>();
    long count;

    Tally(Entry entry, boolean isNew) {
      this.entry = entry;
      this.isNew = isNew;
    }

    void add(Sent sent, long queries) {
      if (queries > 0) {
        shares.merge(sent, queries, Long::sum);
        count += queries;
      }
    }
  }

  /** Queries that have yet to be counted, and where they may be. */
  private static final class Claim {
    final Sent sent;
    final List<Tally> choices;
    long left;

    Claim(Sent sent, List<Tally> choices) {
      this.sent = sent;
      this.choices = choices;
      left = sent.count();
    }
  }

  private static final Comparator<Sent> STABLE_ORDER =
      Comparator.comparing((Sent sent) -> String.join(" ", sent.frames()))
          .thenComparing(Sent::shape);

  private final Baseline baseline;
  private final Map<Entry, Tally> tallies = new TreeMap<>(Entry.ORDER);
  private final Map<Key, Tally> exact = new HashMap<>();
  private final Map<String, List<Tally>> patterns = new HashMap<>();

  public BaselineCheck(Baseline baseline, List<Sent> run) {
    this.baseline = baseline;
    for (Entry entry : baseline.entries()) {
      Tally tally = new Tally(entry, false);
      tallies.put(entry, tally);
      exact.put(new Key(entry.method(), entry.sql(), entry.failing()), tally);
      if (entry.isPattern()) {
        patterns.computeIfAbsent(entry.method(), unused -> new ArrayList<>()).add(tally);
      }
    }
    List<Claim> claims =
        run.stream().sorted(STABLE_ORDER).map(sent -> new Claim(sent, choices(sent))).toList();
    int ranks = claims.stream().mapToInt(claim -> claim.choices.size()).max().orElse(0);
    for (int rank = 0; rank < ranks; rank++) {
      for (Claim claim : claims) {
        if (rank < claim.choices.size()) {
          Tally tally = claim.choices.get(rank);
          long taken = Math.min(claim.left, tally.entry.allowed() - tally.count);
          tally.add(claim.sent, taken);
          claim.left -= taken;
        }
      }
    }
    for (Claim claim : claims) {
      Tally first = claim.choices.isEmpty() ? newTally(claim.sent) : claim.choices.get(0);
      first.add(claim.sent, claim.left);
    }
  }

  /** What differs, the gravest and largest first. An entry widened on purpose is never "fewer". */
  public List<Change> changes() {
    return tallies.values().stream()
        .filter(
            it ->
                it.entry.isWidened()
                    ? it.count > it.entry.allowed()
                    : it.count != it.entry.allowed())
        .sorted(
            Comparator.comparing(BaselineCheck::kindOf)
                .thenComparingLong(it -> -Math.abs(it.count - it.entry.allowed())))
        .map(BaselineCheck::change)
        .toList();
  }

  /** The baseline that allows just this run, and whatever people have widened. */
  public Baseline updated() {
    List<Entry> entries = new ArrayList<>();
    for (Tally tally : tallies.values()) {
      if (tally.entry.isWidened() && tally.count <= tally.entry.allowed()) {
        entries.add(tally.entry);
      } else if (tally.count > 0) {
        entries.add(tally.entry.allowing(tally.count));
      }
    }
    return new Baseline(baseline.heading(), entries, baseline.closing());
  }

  private List<Tally> choices(Sent sent) {
    Set<String> methods = new LinkedHashSet<>(List.of(sent.method()));
    for (int i = sent.frames().size() - 1; i >= 0; i--) {
      methods.add(Sent.methodOf(sent.frames().get(i)));
    }
    String sql = Entry.written(sent.shape());
    List<Tally> choices = new ArrayList<>();
    for (String method : methods) {
      Tally tally = exact.get(new Key(method, sql, sent.failed()));
      if (tally != null) {
        choices.add(tally);
      }
      patterns.getOrDefault(method, List.of()).stream()
          .filter(it -> it.entry.failing() == sent.failed() && it.entry.covers(sent.shape()))
          .forEach(choices::add);
    }
    return choices;
  }

  private Tally newTally(Sent sent) {
    Entry none =
        new Entry(sent.method(), Entry.written(sent.shape()), sent.failed(), 0, 0L, List.of());
    return tallies.computeIfAbsent(none, entry -> new Tally(entry, true));
  }

  private static Kind kindOf(Tally tally) {
    if (tally.count <= tally.entry.allowed()) {
      return tally.count == 0 ? Kind.GONE : Kind.FEWER;
    }
    return tally.entry.failing() ? Kind.FAILED : tally.isNew ? Kind.NEW : Kind.MORE;
  }

  private static Change change(Tally tally) {
    Entry entry = tally.entry;
    Sent most =
        tally.shares.keySet().stream()
            .min(Comparator.comparing((Sent it) -> -it.count()).thenComparing(STABLE_ORDER))
            .orElse(null);
    String detail =
        (entry.failing() ? "Failed " : "Sent ")
            + Words.count(tally.count, "time", "times")
            + (most == null || most.errorCode() == null ? "" : " with error " + most.errorCode())
            + (tally.isNew
                ? ", and not in the baseline."
                : ", where the baseline allows " + Words.number(entry.allowed()) + ".");
    if (most != null && most.frames().size() > 1) {
      detail += (tally.shares.size() > 1 ? " Commonest path: " : " Path: ") + pathOf(most);
    }
    return new Change(
        kindOf(tally),
        most == null ? entry.method() : most.site(),
        most == null ? entry.sql() : most.shape(),
        entry.allowed(),
        tally.count,
        null,
        detail);
  }

  private static String pathOf(Sent sent) {
    return String.join(" > ", sent.frames().stream().map(Frames::brief).toList());
  }
}
