package dev.snowtag.cli.advise.bill;

import dev.snowtag.cli.credits.Credits.Bill;
import dev.snowtag.cli.output.Words;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How long a warehouse idles before it suspends, and how that is known.
 *
 * @param millis zero if it never does
 */
public record AutoSuspend(long millis, Basis basis) {
  /** Where the figure is from. */
  public enum Basis {
    SHOWN,
    BILL,
    ASSUMED
  }

  /** What {@code CREATE WAREHOUSE} sets, unless it is told otherwise. */
  static final AutoSuspend USUAL = new AutoSuspend(600_000, Basis.ASSUMED);

  private static final long HOUR_MS = 3_600_000;
  private static final long LONGEST_SECONDS = 86_400;

  /** Bills are rounded, and a warehouse suspends a little late. */
  private static final double TOLERANCE = 0.005;

  static AutoSuspend of(@Nullable Duration shown, Collection<Cluster> clusters, List<Bill> bills) {
    return shown == null ? fitted(clusters, bills) : new AutoSuspend(shown.toMillis(), Basis.SHOWN);
  }

  /** The one with which the replay gives the bill. */
  private static AutoSuspend fitted(Collection<Cluster> clusters, List<Bill> bills) {
    LongSummaryStatistics used =
        clusters.stream().flatMapToLong(Cluster::starts).summaryStatistics();
    List<Bill> known =
        bills.stream()
            .filter(bill -> bill.hourMs() + HOUR_MS > used.getMin())
            .filter(bill -> bill.hourMs() <= used.getMax())
            .toList();
    if (known.isEmpty()) {
      return USUAL;
    }
    LongSummaryStatistics hours = known.stream().mapToLong(Bill::hourMs).summaryStatistics();
    LongToDoubleFunction replayed =
        suspendMs ->
            clusters.stream()
                .mapToDouble(it -> it.credits(suspendMs, hours.getMin(), hours.getMax() + HOUR_MS))
                .sum();
    // More than a whole hour costs is a rate that we do not know, and no sign of idle time.
    double wholeHour = clusters.stream().mapToDouble(it -> it.rates().max().orElse(0)).sum();
    double billed = known.stream().mapToDouble(bill -> Math.min(bill.credits(), wholeHour)).sum();
    if (Math.abs(replayed.applyAsDouble(USUAL.millis) - billed) <= TOLERANCE * billed) {
      // A warehouse that was never idle for long fits any value.
      return USUAL;
    } else if (replayed.applyAsDouble(1000 * LONGEST_SECONDS) < (1 - TOLERANCE) * billed) {
      return new AutoSuspend(0, Basis.BILL);
    }
    double wanted = Math.min(billed, replayed.applyAsDouble(1000 * LONGEST_SECONDS)) * (1 - 1e-6);
    long low = 1;
    long high = LONGEST_SECONDS;
    while (low < high) {
      long middle = (low + high) / 2;
      if (replayed.applyAsDouble(1000 * middle) < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return new AutoSuspend(1000 * low, Basis.BILL);
  }

  boolean isNever() {
    return millis == 0;
  }

  /** A sentence about warehouses that suspend like this. */
  String describe(List<String> names) {
    int others = names.size() - 1;
    String who =
        names.get(0)
            + (others == 0
                ? ""
                : " and " + (others == 1 ? names.get(1) : others + " other warehouses"));
    String verb = others == 0 ? "suspends" : "suspend";
    String habit =
        isNever() ? "never " + verb : verb + " after " + Words.duration(millis) + " idle";
    return switch (basis) {
      case SHOWN -> "%s %s.".formatted(who, habit);
      case BILL -> "To judge by the bill, %s %s.".formatted(who, habit);
      case ASSUMED -> "It is assumed that %s %s, Snowflake's default.".formatted(who, habit);
    };
  }
}
