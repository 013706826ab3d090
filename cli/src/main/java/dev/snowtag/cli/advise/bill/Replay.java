package dev.snowtag.cli.advise.bill;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.snowtag.cli.credits.Credits.Bill;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Bills the warehouses again, with some work left out or cut short and all else as it was. */
public final class Replay {
  /**
   * A run that needs less time for what it did between two times.
   *
   * @param work all of the run's
   * @param eachMs the most by which one stretch of its work ends sooner. A service's requests keep
   *     coming, so there only the last one's gain counts.
   */
  public record Shortening(Busy work, long fromMs, long toMs, double savedMs, double eachMs) {}

  /**
   * By how much the bill falls.
   *
   * @param awakeMs for how much less time the warehouses run
   * @param workMs how long the work that was left out had run
   * @param warehouses those whose bill changes
   */
  public record Saving(double credits, long awakeMs, long workMs, SortedSet<String> warehouses) {}

  private final List<Trial> lanes = new ArrayList<>();
  private final Map<String, AutoSuspend> suspends = new HashMap<>();

  /**
   * Bills the work as it was.
   *
   * @param shown the auto-suspend of each warehouse, where the source knows it
   */
  public Replay(Timeline busy, Map<String, Duration> shown, List<Bill> bills) {
    busy.clusters.stream()
        .collect(groupingBy(cluster -> cluster.warehouse))
        .forEach(
            (name, its) -> {
              List<Bill> own = bills.stream().filter(it -> name.equals(it.warehouse())).toList();
              suspends.put(name, AutoSuspend.of(shown.get(name), its, own));
            });
    for (Cluster cluster : busy.clusters) {
      lanes.add(new Trial(cluster, requireNonNull(suspends.get(cluster.warehouse))));
    }
  }

  /** The bill as it was, of the warehouses that suspend. */
  public double credits() {
    return lanes.stream()
        .filter(lane -> !lane.suspend.isNever())
        .mapToDouble(
            lane -> lane.cluster.credits(lane.suspend.millis(), Long.MIN_VALUE, Long.MAX_VALUE))
        .sum();
  }

  /** That of its first piece. */
  public String warehouseOf(Busy work) {
    return lanes.get(work.lane(0)).cluster.warehouse;
  }

  /** When each of its pieces started. */
  public LongStream startsOf(Busy work) {
    return IntStream.range(0, work.size()).mapToLong(piece -> startOf(work, piece));
  }

  public Saving without(Busy work) {
    for (int piece = 0; piece < work.size(); piece++) {
      lanes.get(work.lane(piece)).change(work.index(piece), Trial.GONE);
    }
    return saving(work.workMs());
  }

  /** What follows the shortened work in its run moves up, so each stretch of it ends sooner. */
  public Saving shortened(Collection<Shortening> shortenings) {
    for (Shortening shortening : shortenings) {
      Busy work = shortening.work();
      work.sort();
      int next = 0;
      while (next < work.size()) {
        int first = next;
        Trial lane = lanes.get(work.lane(first));
        long toMs = lane.cluster.end(work.index(next++));
        while (next < work.size()
            && work.lane(next) == work.lane(first)
            && startOf(work, next) <= toMs + lane.suspend.millis()) {
          toMs = Math.max(toMs, lane.cluster.end(work.index(next++)));
        }
        shorten(lane, IntStream.range(first, next).map(work::index).toArray(), toMs, shortening);
      }
    }
    return saving(0);
  }

  private long startOf(Busy work, int piece) {
    return lanes.get(work.lane(piece)).cluster.start(work.index(piece));
  }

  private static void shorten(Trial lane, int[] stretch, long toMs, Shortening by) {
    long fromMs = lane.cluster.start(stretch[0]);
    long shared = Meter.overlap(fromMs, toMs, by.fromMs(), by.toMs());
    if (shared == 0) {
      return;
    }
    double part = by.savedMs() * shared / (by.toMs() - by.fromMs());
    long endsMs = Arrays.stream(stretch).mapToLong(lane::end).max().orElseThrow();
    long soonerMs =
        Math.max(
            fromMs, endsMs - Math.round(Math.min((double) shared, Math.min(part, by.eachMs()))));
    int last = stretch[0];
    for (int piece : stretch) {
      if (lane.cluster.start(piece) > soonerMs) {
        lane.change(piece, Trial.GONE);
      } else {
        last = piece;
        if (lane.end(piece) > soonerMs) {
          lane.change(piece, soonerMs);
        }
      }
    }
    // The new end may fall in a pause, which the work that moved up now fills.
    lane.change(last, soonerMs);
  }

  private Saving saving(long workMs) {
    double credits = 0;
    double hours = 0;
    SortedSet<String> warehouses = new TreeSet<>();
    for (Trial lane : lanes) {
      double less = lane.finish();
      // Sums in another order differ in their last digits.
      if (Math.abs(less) >= 1e-9) {
        warehouses.add(lane.cluster.warehouse);
        credits += less;
        hours += less / lane.cluster.rate(lane.cluster.size() - 1);
      }
    }
    return new Saving(Math.max(credits, 0), Math.round(hours * 3_600_000), workMs, warehouses);
  }

  /** What the replay took these warehouses' auto-suspend to be, in sentences. */
  public String habits(Collection<String> warehouses) {
    Map<AutoSuspend, List<String>> alike = new LinkedHashMap<>();
    for (String name : warehouses) {
      alike
          .computeIfAbsent(
              suspends.getOrDefault(name, AutoSuspend.USUAL), first -> new ArrayList<>())
          .add(name.isEmpty() ? "the warehouse" : name);
    }
    StringJoiner sentences = new StringJoiner(" ");
    alike.forEach((suspend, names) -> sentences.add(suspend.describe(names)));
    return sentences.toString();
  }
}
