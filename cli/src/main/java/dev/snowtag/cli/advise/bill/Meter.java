package dev.snowtag.cli.advise.bill;

/**
 * Bills a cluster's work, piece by piece. The cluster wakes for a query, suspends once it has been
 * idle for its auto-suspend, and each waking costs at least a minute.
 */
final class Meter {
  private static final long MINIMUM_MS = 60_000;
  private static final double HOUR_MS = 3_600_000;

  private final long suspendMs;
  private final long sinceMs;
  private final long untilMs;

  /** When the last piece started. All before that is paid for. */
  private long paidMs = Long.MIN_VALUE;

  private double rate;

  /** When it suspends if no more work comes, and until when it is then billed. */
  long suspendsMs = Long.MIN_VALUE;

  long billedUntilMs = Long.MIN_VALUE;

  private double sum;

  /** One that counts only what falls between two times. */
  Meter(long suspendMs, long sinceMs, long untilMs) {
    this.suspendMs = suspendMs;
    this.sinceMs = sinceMs;
    this.untilMs = untilMs;
  }

  Meter(long suspendMs) {
    this(suspendMs, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** Takes the next piece, which starts no sooner than the last. */
  void run(long fromMs, long toMs, double itsRate) {
    if (fromMs > suspendsMs) {
      suspend();
      billedUntilMs = fromMs + MINIMUM_MS;
    } else {
      // A resize shows only in the next query, so each rate holds until then.
      payUntil(fromMs);
    }
    paidMs = fromMs;
    rate = itsRate;
    suspendsMs = Math.max(suspendsMs, toMs + suspendMs);
    billedUntilMs = Math.max(billedUntilMs, suspendsMs);
  }

  void suspend() {
    payUntil(billedUntilMs);
  }

  /** Stands as it did once it had taken a piece, but for its sum. */
  void resume(long fromMs, double itsRate, long thenSuspendsMs, long thenBilledUntilMs) {
    paidMs = fromMs;
    rate = itsRate;
    suspendsMs = thenSuspendsMs;
    billedUntilMs = thenBilledUntilMs;
  }

  /** Whether both will charge the same for whatever comes next. */
  boolean standsLike(Meter other) {
    return paidMs == other.paidMs
        && rate == other.rate
        && suspendsMs == other.suspendsMs
        && billedUntilMs == other.billedUntilMs;
  }

  double credits() {
    return sum / HOUR_MS;
  }

  private void payUntil(long toMs) {
    sum += rate * overlap(paidMs, toMs, sinceMs, untilMs);
  }

  static long overlap(long fromMs, long toMs, long sinceMs, long untilMs) {
    long from = Math.max(fromMs, sinceMs);
    long to = Math.min(toMs, untilMs);
    return to > from ? to - from : 0;
  }
}
