package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.timestamp;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Scan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code INFORMATION_SCHEMA.QUERY_HISTORY} knows. One call returns the 10,000 rows that ended
 * last, and does not say that it cut the rest. So each call's result is kept as a page, and the
 * next ends where that one began.
 */
final class RecentHistory {
  /** The function refuses a range older than seven days, and its calls come a little later. */
  static final Duration REACH = Duration.ofDays(7).minusMinutes(30);

  private static final int RESULT_LIMIT = 10_000;
  private static final int MAX_PAGES = 200;

  private record Page(String rows, long count, long oldestEndMs, long firstStartMs) {}

  private final Database database;
  private final String function;
  private final Instant now;
  private final Instant lastEnd;
  private final Progress progress;
  private final Set<HistoryColumn> columns = EnumSet.noneOf(HistoryColumn.class);
  private final List<Page> pages = new ArrayList<>();

  /** The pages have what ended from this time on. Null stands for a first call with no end. */
  private @Nullable Instant readFrom;

  /**
   * @param lastEnd what ended after this is not needed, unless it is still running
   */
  RecentHistory(
      Database database,
      boolean hasCurrentDatabase,
      Instant now,
      Instant lastEnd,
      Progress progress) {
    this.database = database;
    this.function = (hasCurrentDatabase ? "" : "SNOWFLAKE.") + "INFORMATION_SCHEMA.QUERY_HISTORY";
    this.now = now;
    this.lastEnd = lastEnd;
    this.progress = progress;
  }

  /** The pages keep only the columns that were asked for, so any other starts them anew. */
  void expect(Scan scan) {
    if (columns.addAll(AccountViews.columnsOfFunction(scan))) {
      pages.clear();
      readFrom = null;
    }
  }

  /**
   * What to write after FROM for the queries that ended from one time on, and started before the
   * other. It has the columns of {@link AccountViews#ofFunction}, and a query may stand twice.
   */
  String queries(Scan scan, Instant endedFrom, Instant startedBefore) {
    expect(scan);
    if (readFrom == null && lastEnd.isBefore(now)) {
      // Only a call with no end lists the queries that are running.
      read(now, null);
      readFrom = lastEnd;
    }
    Instant from = endedFrom.isBefore(now.minus(REACH)) ? now.minus(REACH) : endedFrom;
    while (readFrom == null || from.isBefore(readFrom)) {
      Page page = read(from, readFrom);
      Instant next = page.count < RESULT_LIMIT ? from : Instant.ofEpochMilli(page.oldestEndMs);
      if (next.equals(readFrom) || (next.isAfter(from) && pages.size() >= MAX_PAGES)) {
        throw Failure.failed(
            "INFORMATION_SCHEMA has more queries in this period than can be paged through."
                + " Give a later --since, or use --history account-usage.");
      }
      readFrom = next;
    }
    return pages.stream()
        .filter(
            page -> page.equals(pages.get(0)) || page.firstStartMs < startedBefore.toEpochMilli())
        .map(page -> "SELECT * FROM " + page.rows)
        .collect(
            joining(
                "\nUNION ALL ",
                "(SELECT * FROM (",
                ") pages WHERE end_ms >= %s AND start_ms < %s)"
                    .formatted(from.toEpochMilli(), startedBefore.toEpochMilli())));
  }

  /** The range is a millisecond wider each way, as the docs do not say if its ends are included. */
  private Page read(Instant from, @Nullable Instant to) {
    progress.doing("Paging through recent history, page " + (pages.size() + 1));
    String call =
        "TABLE(%s(END_TIME_RANGE_START => %s, %sRESULT_LIMIT => %s, INCLUDE_CLIENT_GENERATED_STATEMENT => TRUE))"
            .formatted(
                function,
                timestamp(from.minusMillis(1)),
                to == null ? "" : "END_TIME_RANGE_END => " + timestamp(to.plusMillis(1)) + ", ",
                RESULT_LIMIT);
    String rows = database.keep(AccountViews.ofFunction(columns, call, now));
    Page page =
        database.one(
            "SELECT COUNT(*) AS n, MIN(end_ms) AS oldest, MIN(start_ms) AS first_ms FROM " + rows,
            row -> new Page(rows, row.number("n"), row.number("oldest"), row.number("first_ms")));
    pages.add(page);
    return page;
  }
}
