package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.output.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of sentences that several rules share. */
public final class Phrases {
  static final long DAY_MS = 86_400_000;

  /** Older agents wrote the route with no method. */
  private static final Pattern ROUTE = Pattern.compile("([A-Z]+ )?/");

  private Phrases() {}

  public static boolean isRoute(@Nullable String step) {
    return step != null && ROUTE.matcher(step).lookingAt();
  }

  /** What one unit of a step is called. A trace with no step is taken for a request. */
  public static String unit(@Nullable String step) {
    return step == null || isRoute(step) ? "request" : "execution";
  }

  /** Such as {@code a request}. */
  public static String perUnit(@Nullable String step) {
    return (step == null || isRoute(step) ? "a " : "an ") + unit(step);
  }

  /** Begins a sentence with the step, where there is one: {@code GET /owners sends}. */
  static String subject(@Nullable String step, String verb) {
    return step == null
        ? verb.substring(0, 1).toUpperCase(Locale.ROOT) + verb.substring(1)
        : step + " " + verb;
  }

  /** Where the counts of these cells are from: {@code in a run}. */
  static String within(Cell cell) {
    return cell.run().isTagged() ? "in a run" : "in the period";
  }

  /** How often some requests came: by the day, if they were seen for about that long. */
  static String often(long requests, List<Cell> cells) {
    long span = Cell.endOf(cells) - Cell.startOf(cells);
    long daily = span < 0.9 * DAY_MS ? 0 : Math.round((double) requests * DAY_MS / span);
    String unit = unit(cells.get(0).step());
    return daily > 1
        ? Words.number(daily) + " times a day"
        : "in " + Words.count(requests, unit, unit + "s");
  }

  static String number(double value) {
    return Words.number(Math.round(value));
  }

  static String time(double millis) {
    return Words.duration(Math.round(millis));
  }

  static String credits(double credits) {
    return Words.partOf(credits, credits);
  }
}
