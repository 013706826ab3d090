package dev.snowtag.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Prints a Markdown table, a row at a time: medians, and the ratio with its quartiles. */
final class Table {
  static final double NO_TARGET = Double.NaN;

  Table() {
    System.out.printf(
        Locale.ROOT,
        "%d cores, %s, %s, JDK %s%n%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.version());
    System.out.println("| What | Snowtag | Beside | Ratio (quartiles) | Target |");
    System.out.println("|---|---|---|---|---|");
  }

  void add(String what, String unit, Series ours, String peerName, Series peer, double target) {
    Series ratio = ours.over(peer);
    String verdict = ratio.median() <= target ? ", met" : ", **missed**";
    System.out.printf(
        Locale.ROOT,
        "| %s | %s %s | %s: %s %s | %s (%s to %s) | %s |%n",
        what,
        round(ours.median()),
        unit,
        peerName,
        round(peer.median()),
        unit,
        ratio(ratio.median()),
        ratio(ratio.quantile(0.25)),
        ratio(ratio.quantile(0.75)),
        Double.isNaN(target) ? "" : round(target) + verdict);
  }

  /** A row for what no product could do with less. It stands in Snowtag's column. */
  void addLimit(String what, String unit, Series limit, String peerName, Series peer) {
    add("Its limit: " + what, unit, limit, peerName, peer, NO_TARGET);
  }

  private static String ratio(double value) {
    return String.format(Locale.ROOT, Math.abs(value) < 0.001 ? "%.4f" : "%.3f", value);
  }

  private static String round(double value) {
    if (Math.abs(value) >= 100) {
      return String.format(Locale.ROOT, "%,.0f", value);
    }
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
