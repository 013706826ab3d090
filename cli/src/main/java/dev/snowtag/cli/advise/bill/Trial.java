package dev.snowtag.cli.advise.bill;

import java.util.BitSet;

/**
 * Tries changes to a cluster's work. Only the time from a change until the meter stands as it did
 * is billed again, since a busy warehouse has many pieces and many sites to try.
 */
final class Trial {
  /** In place of an end: the work is not done at all. */
  static final long GONE = Long.MIN_VALUE;

  final Cluster cluster;
  final AutoSuspend suspend;

  /** How the meter stood after each piece. */
  private final long[] suspends;

  private final long[] billedUntil;

  private final BitSet changed = new BitSet();
  private final long[] changedEnds;

  Trial(Cluster cluster, AutoSuspend suspend) {
    this.cluster = cluster;
    this.suspend = suspend;
    suspends = new long[cluster.size()];
    billedUntil = new long[cluster.size()];
    changedEnds = new long[cluster.size()];
    Meter meter = new Meter(suspend.millis());
    for (int piece = 0; piece < cluster.size(); piece++) {
      meter.run(cluster.start(piece), cluster.end(piece), cluster.rate(piece));
      suspends[piece] = meter.suspendsMs;
      billedUntil[piece] = meter.billedUntilMs;
    }
  }

  /** When a piece ends, with the changes so far. */
  long end(int piece) {
    return changed.get(piece) ? changedEnds[piece] : cluster.end(piece);
  }

  void change(int piece, long endMs) {
    changed.set(piece);
    changedEnds[piece] = endMs;
  }

  /** Takes the changes back, and returns what they saved: nothing, if it never suspends. */
  double finish() {
    Meter was = new Meter(suspend.millis());
    Meter is = new Meter(suspend.millis());
    int piece = changed.nextSetBit(0);
    while (piece >= 0) {
      if (piece > 0) {
        resumeAfter(piece - 1, was);
        resumeAfter(piece - 1, is);
      }
      do {
        was.run(cluster.start(piece), cluster.end(piece), cluster.rate(piece));
        if (end(piece) != GONE) {
          is.run(cluster.start(piece), end(piece), cluster.rate(piece));
        }
      } while (++piece < cluster.size() && !is.standsLike(was));
      piece = changed.nextSetBit(piece);
    }
    changed.clear();
    was.suspend();
    is.suspend();
    return suspend.isNever() ? 0 : was.credits() - is.credits();
  }

  private void resumeAfter(int piece, Meter meter) {
    meter.resume(cluster.start(piece), cluster.rate(piece), suspends[piece], billedUntil[piece]);
  }
}
