package dev.snowtag.cli.advise.rules;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.snowtag.cli.advise.activity.Activity;
import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.bill.Busy;
import dev.snowtag.cli.advise.bill.Replay;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A site that does little, but wakes a warehouse or keeps it from suspending. Every job wakes its
 * warehouse, so it must recur, and cost a real sum.
 */
final class KeepsAwake {
  private static final int OCCASIONS = 50;
  private static final long MINUTE_MS = 60_000;
  private static final long LEAST_SPAN_MS = 6 * 3_600_000;
  private static final double MOST_WORK = 0.05;
  private static final double CREDITS_A_DAY = 1;

  /** A site stays in a joint finding only if the others alone would save less than this part. */
  private static final double MOST_OF_SAVING = 0.75;

  /** More than this are a workload, and nothing that one change would mend. */
  private static final int MOST_TOGETHER = 20;

  private static final int MOST_NAMED = 3;

  /** What one place in the code sent, and when that kept a warehouse busy. */
  private record Site(List<Cell> cells, Busy work, long spanMs) {
    boolean recurs(Replay replay) {
      // The turns of one loop wake a warehouse once.
      return replay.startsOf(work).map(ms -> ms / MINUTE_MS).distinct().limit(OCCASIONS).count()
          == OCCASIONS;
    }

    /** A service's endpoints keep it awake between them, and that is what it is there for. */
    boolean mayBeTimer() {
      return !Phrases.isRoute(cells.get(0).step()) && work.workMs() < MOST_WORK * spanMs;
    }

    String name() {
      String site = cells.get(0).origin().latestSite();
      String user = cells.get(0).run().sender().user();
      return site != null ? site : "an untagged query" + (user == null ? "" : " of " + user);
    }
  }

  private final Replay replay;

  private KeepsAwake(Replay replay) {
    this.replay = replay;
  }

  static List<Sighting> find(Activity activity, List<Run> runs) {
    List<Cell> all =
        runs.stream().flatMap(run -> run.cells().stream()).filter(Cell::selected).toList();
    List<Site> sites =
        Groups.by(all, cell -> Groups.key(cell.run().sender(), cell.spot())).stream()
            .map(cells -> new Site(cells, Cell.busyOf(cells), spanOf(cells)))
            .filter(
                site -> site.spanMs >= LEAST_SPAN_MS && site.recurs(activity.warehouses().replay()))
            .toList();
    if (sites.isEmpty()) {
      return List.of();
    }
    KeepsAwake rule = new KeepsAwake(activity.warehouses().replay());
    return Groups.by(sites, site -> rule.replay.warehouseOf(site.work)).stream()
        .flatMap(neighbours -> rule.among(neighbours).stream())
        .toList();
  }

  /** Two pollers hide each other, since stopping one saves nothing. So they are judged together. */
  private List<Sighting> among(List<Site> neighbours) {
    List<Sighting> alone =
        neighbours.stream().flatMap(site -> judge(List.of(site)).stream()).toList();
    List<Site> timers =
        neighbours.stream()
            .filter(Site::mayBeTimer)
            .sorted(Comparator.comparingInt(site -> -site.work.size()))
            .limit(MOST_TOGETHER)
            .collect(toCollection(ArrayList::new));
    if (!alone.isEmpty() || timers.size() < 2 || judge(timers).isEmpty()) {
      return alone;
    }
    double enough = MOST_OF_SAVING * without(timers).credits();
    Collections.reverse(timers);
    for (int i = 0; i < timers.size(); ) {
      Site rarest = timers.remove(i);
      if (without(timers).credits() < enough) {
        timers.add(i++, rarest);
      }
    }
    return judge(timers).stream().toList();
  }

  private Replay.Saving without(List<Site> sites) {
    Busy work = new Busy();
    sites.forEach(site -> work.addAll(site.work));
    return replay.without(work);
  }

  /** The last of the sites stands for them all. */
  private Optional<Sighting> judge(List<Site> sites) {
    Replay.Saving saving = without(sites);
    if (saving.workMs() >= MOST_WORK * saving.awakeMs()) {
      return Optional.empty();
    }
    List<Cell> cells = sites.stream().flatMap(site -> site.cells.stream()).toList();
    long spanMs = spanOf(cells);
    if (saving.credits() * Phrases.DAY_MS / spanMs < CREDITS_A_DAY) {
      return Optional.empty();
    }
    List<Site> others = sites.subList(0, sites.size() - 1);
    long queries = Cell.sum(cells, Cell::queries);
    String evidence =
        "%s %s in %s, one every %s on average. They work for %s, and keep %s awake for %s. %s"
            .formatted(
                others.isEmpty() ? "Sends" : "Together with " + named(others) + ", it sends",
                Words.queries(queries),
                Words.duration(spanMs),
                Words.duration(spanMs / Math.max(1, queries - 1)),
                Words.duration(saving.workMs()),
                saving.warehouses().size() == 1 ? "their warehouse" : "their warehouses",
                Words.duration(saving.awakeMs()),
                replay.habits(saving.warehouses()));
    return Optional.of(
        new Sighting(
            Kind.KEEPS_AWAKE,
            "",
            Collections.max(sites.get(others.size()).cells, Comparator.comparingLong(Cell::lastMs)),
            cells,
            Gain.ofStopping(Sighting.wallTime(cells, (double) Cell.sum(cells, Cell::workMs))),
            evidence,
            "Stop it, let the writer signal, or cache its answer. If it must run, send it far less"
                + " often than the warehouse's AUTO_SUSPEND, or to an X-Small warehouse that is"
                + " awake in any case. A health check needs no warehouse: use Connection.isValid()."
                + (others.isEmpty() ? "" : " The saving comes only once all these sites change.")));
  }

  private static String named(List<Site> sites) {
    int more = sites.size() - MOST_NAMED;
    return sites.stream().map(Site::name).limit(MOST_NAMED).collect(joining(", "))
        + (more > 0 ? " and " + Words.count(more, "other site", "other sites") : "");
  }

  private static long spanOf(List<Cell> cells) {
    return Cell.endOf(cells) - Cell.startOf(cells);
  }
}
