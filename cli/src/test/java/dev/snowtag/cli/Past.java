package dev.snowtag.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A made-up row of query history. Its warehouse costs one credit an hour. */
final class Past {
  /** A whole hour, long enough ago for every view's lag. */
  @SuppressWarnings("TimeInStaticInitializer") // History reaches back from the present.
  static final Instant T0 = Instant.now().minus(Duration.ofDays(4)).truncatedTo(ChronoUnit.HOURS);

  final Map<String, Object> columns = new HashMap<>();
  private final Map<String, Object> tag = new LinkedHashMap<>();

  private Past() {}

  /** A query that runs between these seconds after {@link #T0}. */
  static Past query(String id, double from, double to) {
    return new Past()
        .with("QUERY_ID", id)
        .with("START_TIME", at(from))
        .with("END_TIME", at(to))
        .with("QUERY_TYPE", "SELECT")
        .sql("SELECT 1")
        .with("WAREHOUSE_NAME", "WH")
        .with("WAREHOUSE_SIZE", "X-Small")
        .with("CLUSTER_NUMBER", 1);
  }

  static Instant at(double seconds) {
    return T0.plusMillis(Math.round(seconds * 1000));
  }

  Past with(String column, Object value) {
    columns.put(column, value);
    return this;
  }

  /** Adds keys and values to a Snowtag tag. */
  Past tag(Object... keysAndValues) {
    tag.put("snowtag", 1);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      tag.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return with("QUERY_TAG", Cli.JSON.valueToTree(tag).toString());
  }

  Past sql(String text) {
    return with("QUERY_TEXT", text);
  }

  Past rows(long count) {
    return with("ROWS_WRITTEN_TO_RESULT", count);
  }

  Past session(int id) {
    return with("SESSION_ID", id);
  }

  Past call(int session) {
    return session(session).with("QUERY_TYPE", "CALL").sql("CALL refresh()");
  }

  Past failing(String message) {
    return with("EXECUTION_STATUS", "FAIL")
        .with("ERROR_CODE", "002003")
        .with("ERROR_MESSAGE", message);
  }
}
