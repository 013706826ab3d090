package dev.snowtag.cli.advise.bill;

import static java.util.stream.Collectors.groupingBy;

import dev.snowtag.cli.credits.Credits.Bill;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Bills the warehouses again, with some work left out or cut short and all else as it was. */
public final class Replay {
  /** A cluster of a warehouse. */
  public record Place(String warehouse, long cluster) {}

  /**
   * A run that needs less time for what it did between two times.
   *
   * @param eachMs the most by which one stretch of its work ends sooner. A service's requests keep
   *     coming, so there only the last one's gain counts.
   */
  public record Shortening(long runId, long fromMs, long toMs, double savedMs, double eachMs) {}

  /**
   * By how much the bill falls.
   *
   * @param awakeMs for how much less time the warehouses run
   * @param workMs how long the work that was left out had run
   */
  public record Saving(double credits, long awakeMs, long workMs, SortedSet<String> warehouses) {}

  private record Lane(String warehouse, Cluster cluster, AutoSuspend suspend, double credits) {}

  /** A piece of work, by its place in its cluster. */
  private record Piece(int lane, int index, Busy busy) {}

  private final List<Lane> lanes = new ArrayList<>();
  private final Map<String, AutoSuspend> suspends = new HashMap<>();
  private final Map<Long, List<Piece>> byRun = new HashMap<>();
  private final Map<Long, List<Piece>> byCell = new HashMap<>();

  /**
   * Bills the work as it was.
   *
   * @param shown the auto-suspend of each warehouse, where the source knows it
   */
  public Replay(Map<Place, List<Busy>> busy, Map<String, Duration> shown, List<Bill> bills) {
    Map<String, List<Cluster>> warehouses = new LinkedHashMap<>();
    busy.forEach(
        (place, work) ->
            warehouses
                .computeIfAbsent(place.warehouse(), name -> new ArrayList<>())
                .add(new Cluster(work)));
    warehouses.forEach(
        (name, clusters) -> {
          List<Bill> own = bills.stream().filter(bill -> name.equals(bill.warehouse())).toList();
          AutoSuspend suspend = AutoSuspend.of(shown.get(name), clusters, own);
          suspends.put(name, suspend);
          clusters.forEach(cluster -> add(name, cluster, suspend));
        });
  }

  private void add(String warehouse, Cluster cluster, AutoSuspend suspend) {
    for (int i = 0; i < cluster.work.size(); i++) {
      Busy busy = cluster.work.get(i);
      Piece piece = new Piece(lanes.size(), i, busy);
      byRun.computeIfAbsent(busy.runId(), id -> new ArrayList<>()).add(piece);
      byCell.computeIfAbsent(busy.cellId(), id -> new ArrayList<>(1)).add(piece);
    }
    lanes.add(
        new Lane(warehouse, cluster, suspend, cluster.credits(cluster.ends(), suspend.millis())));
  }

  /** The bill as it was, of the warehouses that suspend. */
  public double credits() {
    return lanes.stream().filter(lane -> !lane.suspend.isNever()).mapToDouble(Lane::credits).sum();
  }

  /** In how many different minutes the work of these cells began. */
  public long occasions(Set<Long> cellIds) {
    return pieces(cellIds).mapToLong(piece -> piece.busy.fromMs() / 60_000).distinct().count();
  }

  public Saving without(Set<Long> cellIds) {
    Map<Integer, long[]> ends = new HashMap<>();
    pieces(cellIds)
        .collect(groupingBy(Piece::lane))
        .forEach(
            (number, pieces) -> {
              Lane lane = lanes.get(number);
              int[] places = pieces.stream().mapToInt(Piece::index).sorted().toArray();
              if (!lane.cluster.isAwakeWithout(places, lane.suspend.millis())) {
                pieces.forEach(piece -> endsOf(number, ends)[piece.index] = Cluster.GONE);
              }
            });
    return saving(ends, pieces(cellIds).mapToLong(piece -> piece.busy.workMs()).sum());
  }

  private Stream<Piece> pieces(Set<Long> cellIds) {
    return cellIds.stream().flatMap(one -> byCell.getOrDefault(one, List.of()).stream());
  }

  /** What follows the shortened work in its run moves up, so each stretch of it ends sooner. */
  public Saving shortened(Collection<Shortening> shortenings) {
    Map<Integer, long[]> ends = new HashMap<>();
    for (Shortening shortening : shortenings) {
      List<Piece> pieces = byRun.getOrDefault(shortening.runId(), List.of());
      int next = 0;
      while (next < pieces.size()) {
        int first = next;
        int lane = pieces.get(first).lane;
        long suspendMs = lanes.get(lane).suspend.millis();
        long toMs = pieces.get(next++).busy.toMs();
        while (next < pieces.size()
            && pieces.get(next).lane == lane
            && pieces.get(next).busy.fromMs() <= toMs + suspendMs) {
          toMs = Math.max(toMs, pieces.get(next++).busy.toMs());
        }
        shorten(pieces.subList(first, next), toMs, shortening, ends);
      }
    }
    return saving(ends, 0);
  }

  private void shorten(
      List<Piece> stretch, long toMs, Shortening by, Map<Integer, long[]> changed) {
    long fromMs = stretch.get(0).busy.fromMs();
    long shared = Cluster.overlap(fromMs, toMs, by.fromMs(), by.toMs());
    if (shared == 0) {
      return;
    }
    double part = by.savedMs() * shared / (by.toMs() - by.fromMs());
    long[] ends = endsOf(stretch.get(0).lane, changed);
    long endsMs = stretch.stream().mapToLong(piece -> ends[piece.index]).max().orElseThrow();
    long soonerMs =
        Math.max(
            fromMs, endsMs - Math.round(Math.min((double) shared, Math.min(part, by.eachMs()))));
    int last = stretch.get(0).index;
    for (Piece piece : stretch) {
      boolean isLeft = piece.busy.fromMs() <= soonerMs;
      ends[piece.index] = isLeft ? Math.min(ends[piece.index], soonerMs) : Cluster.GONE;
      last = isLeft ? piece.index : last;
    }
    // The new end may fall in a pause, which the work that moved up now fills.
    ends[last] = soonerMs;
  }

  private long[] endsOf(int lane, Map<Integer, long[]> changed) {
    return changed.computeIfAbsent(lane, number -> lanes.get(number).cluster.ends());
  }

  private Saving saving(Map<Integer, long[]> changed, long workMs) {
    double credits = 0;
    double hours = 0;
    SortedSet<String> warehouses = new TreeSet<>();
    for (Map.Entry<Integer, long[]> ends : changed.entrySet()) {
      Lane lane = lanes.get(ends.getKey());
      warehouses.add(lane.warehouse);
      if (!lane.suspend.isNever()) {
        double less = lane.credits - lane.cluster.credits(ends.getValue(), lane.suspend.millis());
        credits += less;
        hours += less / lane.cluster.work.get(lane.cluster.work.size() - 1).rate();
      }
    }
    // Sums in another order differ in their last digits.
    return new Saving(
        credits < 1e-9 ? 0 : credits, Math.round(hours * 3_600_000), workMs, warehouses);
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
