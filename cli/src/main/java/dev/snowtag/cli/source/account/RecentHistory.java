package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Scan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code INFORMATION_SCHEMA.QUERY_HISTORY} knows of a time. One call returns at most
 * 10,000 rows and does not say that it cut the rest, so the time is split until each part fits.
 */
final class RecentHistory {
  /** The function refuses a range older than seven days, and the analysis runs a little later. */
  static final Duration REACH = Duration.ofDays(7).minusMinutes(30);

  private static final int RESULT_LIMIT = 10_000;

  /** Leaves room for queries that reach history between the count and the analysis. */
  private static final int PAGE_ROWS = 9_500;

  private static final int MAX_PAGES = 200;

  private record Sample(long rows, long wanted, long medianEndMs) {}

  private final Database database;
  private final String function;
  private final Instant now;
  private final Instant since;
  private final Instant startedBefore;
  private final Progress progress;
  private final List<Period> pages = new ArrayList<>();
  private int pagesSeen;

  /**
   * @param ends when the statements ended, unless they are still running
   */
  RecentHistory(
      Database database,
      boolean hasCurrentDatabase,
      Instant now,
      Period ends,
      Instant startedBefore,
      Progress progress) {
    this.database = database;
    this.function = (hasCurrentDatabase ? "" : "SNOWFLAKE.") + "INFORMATION_SCHEMA.QUERY_HISTORY";
    this.now = now;
    this.since = ends.since();
    this.startedBefore = startedBefore;
    this.progress = progress;
    addPages(ends.since(), ends.until());
  }

  Instant since() {
    return since;
  }

  String queries(Scan scan) {
    String started = "start_time < " + timestamp(startedBefore);
    List<String> parts = new ArrayList<>();
    for (Period page : pages) {
      parts.add(
          AccountViews.select(scan, call(page.since(), page.until()), "end_time")
              + "WHERE end_time >= %s AND end_time < %s AND %s\n"
                  .formatted(timestamp(page.since()), timestamp(page.until()), started));
    }
    // Only a call with no end lists running queries. Their END_TIME is in 1970.
    String finished = "end_time >= start_time";
    parts.add(
        AccountViews.select(
                scan, call(now, null), "IFF(%s, end_time, %s)".formatted(finished, timestamp(now)))
            + "WHERE IFF(%s, end_time >= %s, TRUE) AND %s\n"
                .formatted(finished, timestamp(now), started));
    return String.join("UNION ALL\n", parts);
  }

  private void addPages(Instant from, Instant to) {
    if (!from.isBefore(to)) {
      return;
    }
    progress.doing("Paging through recent history, page " + (pagesSeen + 1));
    Sample sample =
        database.one(
            "SELECT COUNT(*) AS n, COUNT_IF(start_time < %s) AS wanted, ROUND(MEDIAN(%s)) AS middle FROM %s"
                .formatted(timestamp(startedBefore), epochMillis("end_time"), call(from, to)),
            row -> new Sample(row.number("n"), row.number("wanted"), row.number("middle")));
    if (sample.rows() <= PAGE_ROWS) {
      pagesSeen++;
      // A statement that ended just now may reach history after the count.
      if (sample.wanted() > 0 || to.equals(now)) {
        pages.add(new Period(from, to));
      }
      return;
    }
    long first = from.toEpochMilli() + 1;
    long last = to.toEpochMilli() - 1;
    if (first > last || pagesSeen >= MAX_PAGES) {
      throw Failure.failed(
          "INFORMATION_SCHEMA has more queries in this period than can be paged through."
              + " Give a later --since, or use --history account-usage.");
    }
    // The median makes progress whichever rows the function chose to keep.
    Instant middle = Instant.ofEpochMilli(Math.max(first, Math.min(last, sample.medianEndMs())));
    addPages(middle, to);
    addPages(from, middle);
  }

  /** The range is a millisecond wider each way, as the docs do not say if its ends are included. */
  private String call(Instant from, @Nullable Instant to) {
    String end = to == null ? "" : "END_TIME_RANGE_END => " + timestamp(to.plusMillis(1)) + ", ";
    return "TABLE(%s(END_TIME_RANGE_START => %s, %sRESULT_LIMIT => %s, %s => TRUE))"
        .formatted(
            function,
            timestamp(from.minusMillis(1)),
            end,
            RESULT_LIMIT,
            "INCLUDE_CLIENT_GENERATED_STATEMENT");
  }
}
