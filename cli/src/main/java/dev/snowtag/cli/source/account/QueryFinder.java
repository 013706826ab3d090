package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Finds when a query ran, from its ID alone. */
final class QueryFinder {
  private static final Duration MARGIN = Duration.ofHours(1);

  private QueryFinder() {}

  /**
   * An ID seems to start with the minute of its query, since 1970 and in hex. Snowflake does not
   * document that, so it is only the first place to look.
   */
  static Optional<Period> timeOf(String queryId, Database database, Progress progress) {
    Optional<Period> found = Optional.empty();
    if (queryId.matches("0\\p{XDigit}{7}-.*")) {
      Instant minute = Instant.ofEpochSecond(60 * Long.parseLong(queryId.substring(0, 8), 16));
      String then =
          " AND start_time >= %s AND start_time < %s"
              .formatted(timestamp(minute.minus(MARGIN)), timestamp(minute.plus(MARGIN)));
      found = search(queryId, then, database);
    }
    return found.or(
        () -> {
          progress.doing("Searching the past year");
          return search(queryId, "", database);
        });
  }

  private static Optional<Period> search(String queryId, String bounds, Database database) {
    return database
        .list(
            "SELECT %s AS start_ms, %s AS end_ms FROM %s WHERE query_id = %s%s LIMIT 1"
                .formatted(
                    epochMillis("start_time"),
                    epochMillis("end_time"),
                    AccountViews.QUERIES,
                    Sql.literal(queryId),
                    bounds),
            row ->
                new Period(
                    Instant.ofEpochMilli(row.number("start_ms")),
                    Instant.ofEpochMilli(row.number("end_ms"))))
        .stream()
        .findAny();
  }
}
