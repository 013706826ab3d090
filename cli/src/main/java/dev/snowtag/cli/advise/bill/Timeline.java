package dev.snowtag.cli.advise.bill;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers when each cluster was busy, for a {@link Replay}. */
public final class Timeline {
  /** A cluster of a warehouse. */
  public record Place(String warehouse, long cluster) {}

  private final Map<Place, Integer> lanes = new HashMap<>();

  /** By their lanes. */
  final List<Cluster> clusters = new ArrayList<>();

  /**
   * Takes a cluster's next piece of work, which must start no sooner than its last.
   *
   * @param rate in credits an hour
   * @param owner the work that it is a piece of
   */
  public void add(Place place, long fromMs, long toMs, long workMs, double rate, Busy owner) {
    Integer lane = lanes.get(place);
    if (lane == null) {
      lane = clusters.size();
      lanes.put(place, lane);
      clusters.add(new Cluster(place.warehouse));
    }
    Cluster cluster = clusters.get(lane);
    owner.add(lane, cluster.size(), workMs);
    cluster.add(fromMs, toMs, rate);
  }
}
