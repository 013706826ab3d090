package dev.snowtag.cli.advise.rules;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.advise.activity.Activity;
import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.activity.Strain;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import dev.snowtag.cli.locks.Blocker;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A fifth of a site's time, lost in a warehouse's queue or behind a lock. */
final class Waits {
  private record Wait(List<Cell> cells, Cell lead, long lostMs, long wholeMs, String longestId) {
    String describe(String verb, String cause) {
      return "%s for %s of its %s %s%s."
          .formatted(
              verb, Words.duration(lostMs), Words.duration(wholeMs), Phrases.within(lead), cause);
    }

    Sighting sighting(Kind kind, String evidence, String advice) {
      Gain gain = Gain.ofWaiting(Sighting.wallTime(cells, (double) lostMs));
      return new Sighting(kind, "", lead, cells, gain, evidence, advice);
    }
  }

  private final Activity activity;
  private final List<Strain> strains;
  private final Set<Run> judged;

  Waits(Activity activity, List<Strain> strains, Set<Run> judged) {
    this.activity = activity;
    this.strains = strains;
    this.judged = judged;
  }

  /** The wait for a warehouse to resume is no such loss. */
  List<Sighting> queueing() {
    List<Wait> waits = waits(Strain::queue, 10_000);
    Map<String, Map<String, Long>> rivals =
        activity.rivals(shown(waits).stream().map(Wait::longestId).toList());
    List<Sighting> found = new ArrayList<>();
    for (Wait wait : waits) {
      String names =
          rivals.getOrDefault(wait.longestId, Map.of()).entrySet().stream()
              .filter(rival -> rival.getValue() > 0)
              .sorted(
                  Map.Entry.<String, Long>comparingByValue()
                      .reversed()
                      .thenComparing(Map.Entry::getKey))
              .limit(3)
              .map(Map.Entry::getKey)
              .collect(joining(", "));
      found.add(
          wait.sighting(
              Kind.QUEUEING,
              wait.describe("Queues", names.isEmpty() ? "" : ", behind " + names),
              "Run it at another time, send fewer statements at once (a smaller pool), or name another"
                  + " warehouse in the connection's warehouse property. Else give this one more clusters."));
    }
    return found;
  }

  List<Sighting> locks() {
    List<Wait> waits = waits(Strain::locks, 1000);
    Map<String, String> holders = new HashMap<>();
    List<String> ids = shown(waits).stream().map(Wait::longestId).toList();
    if (!ids.isEmpty()) {
      Blockers blockers = Blockers.ofPast(activity.facts().history(), ids);
      ids.forEach(id -> holders.put(id, heldBy(blockers.of(id))));
    }
    return waits.stream()
        .map(
            wait ->
                wait.sighting(
                    Kind.LOCK_WAIT,
                    wait.describe("Waits for a lock", holders.getOrDefault(wait.longestId, "")),
                    "In the code that holds the lock, change the table last and call commit() at once."
                        + " Or let both INSERT, which takes no such lock, and MERGE from one place."))
        .toList();
  }

  private static String heldBy(@Nullable Blocker holder) {
    return holder == null
        ? ". Its holder is unknown"
        : (holder.isInferred() ? ", probably held by " : ", held by ") + holder.name();
  }

  private List<Wait> waits(Function<Strain, Strain.Waits> kind, long leastMs) {
    List<Wait> waits = new ArrayList<>();
    for (List<Strain> same : Groups.by(strains, it -> Groups.runAndSpot(it.cell()))) {
      long lostMs = same.stream().mapToLong(it -> kind.apply(it).millis()).sum();
      if (lostMs < leastMs) {
        continue;
      }
      Strain longest =
          same.stream()
              .max(Comparator.comparingLong(it -> kind.apply(it).longestMs()))
              .orElseThrow();
      Cell lead = longest.cell();
      List<Cell> cells =
          lead.run().cells().stream()
              .filter(cell -> cell.selected() && cell.spot().equals(lead.spot()))
              .toList();
      long wholeMs = Cell.sum(cells, Cell::elapsedMs);
      if (5 * lostMs >= wholeMs) {
        waits.add(
            new Wait(
                cells, lead, Math.min(lostMs, wholeMs), wholeMs, kind.apply(longest).longestId()));
      }
    }
    return waits;
  }

  /** Only a site's latest wait is put into words. */
  private List<Wait> shown(List<Wait> waits) {
    return Groups.by(
            waits.stream().filter(wait -> judged.contains(wait.lead.run())).toList(),
            wait -> Groups.key(wait.lead.run().sender(), wait.lead.spot()))
        .stream()
        .map(
            same ->
                same.stream()
                    .max(Comparator.comparingLong(wait -> wait.lead.run().firstMs()))
                    .orElseThrow())
        .toList();
  }
}
