package dev.snowtag.cli.review;

import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.remarks.Remark;
import dev.snowtag.cli.remarks.Remark.Level;
import dev.snowtag.cli.remarks.Remark.Rule;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Use;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a change means for production.
 *
 * @param uses the queries of production that it is about
 * @param addedQueries an estimate for the period, as are the added credits
 * @param detail whole sentences
 */
record Finding(
    Kind kind,
    @Nullable Location at,
    @Nullable String site,
    @Nullable String step,
    List<Use> uses,
    @Nullable Long addedQueries,
    @Nullable Double addedCredits,
    String detail) {

  /** The gravest first. */
  enum Kind {
    BREAKS(
        Level.ERROR,
        "Breaks production",
        "Deploy the code that stops using it first, and drop or rename it in a later change."),
    ADDS(
        Level.WARNING,
        "Changes the number of queries",
        "This is an estimate: what the tests send, times production's traffic."),
    TOUCHES(Level.NOTE, "Runs in production", "Production's queries pass through this code.");

    private final Level level;
    private final String title;
    private final String help;

    Kind(Level level, String title, String help) {
      this.level = level;
      this.title = title;
      this.help = help;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A finding that estimates nothing. Its step is the one with the most queries. */
  static Finding of(
      Kind kind, @Nullable Location at, @Nullable String site, List<Use> uses, String detail) {
    String step = Senders.steps(uses).stream().findFirst().orElse(null);
    return new Finding(kind, at, site, step, uses, null, null, detail);
  }

  Total total() {
    return Total.of(uses);
  }

  Remark remark() {
    return new Remark(
        new Rule(kind.toString(), kind.title, kind.help), kind.level, site, detail, null, at);
  }
}
