package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.literal;
import static dev.snowtag.cli.source.Sql.timestamp;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistoryColumn.Origin;
import dev.snowtag.cli.source.Scan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How Snowflake's two query histories map onto the columns that a source gives. */
public final class AccountViews {
  static final String USAGE = "SNOWFLAKE.ACCOUNT_USAGE.";
  static final String QUERIES = USAGE + "QUERY_HISTORY";
  static final String ATTRIBUTION = USAGE + "QUERY_ATTRIBUTION_HISTORY";

  private AccountViews() {}

  /** {@code history} over {@code ACCOUNT_USAGE} alone, from a time that is given in SQL. */
  public static String historySince(String since, Scan scan, boolean withAttribution) {
    String bound = "end_time >= " + since;
    return history(ofView(scan, bound), scan, withAttribution ? bound : null);
  }

  /** The scan's columns of the view's rows that meet a condition. */
  static String ofView(Scan scan, String condition) {
    return select(scan, column -> column.origin == Origin.FILE ? null : value(column, "end_time"))
        + ", TRUE AS from_view\nFROM %s WHERE %s".formatted(QUERIES, condition);
  }

  static List<HistoryColumn> columnsOfFunction(Scan scan) {
    return columns(scan).stream().filter(column -> column.origin == Origin.BOTH).toList();
  }

  /** These columns of a call of the table function. While a query runs, its END_TIME is in 1970. */
  static String ofFunction(Set<HistoryColumn> columns, String call, Instant now) {
    String end =
        "IFF(end_time >= start_time, end_time, GREATEST(start_time, %s))".formatted(timestamp(now));
    return columns.stream()
        .map(column -> value(column, end) + " AS " + column.sqlName())
        .collect(joining(", ", "SELECT ", "\nFROM " + call));
  }

  /** The columns of {@link #ofView}, from kept results of {@link #ofFunction}. */
  static String ofPages(Scan scan, String pages) {
    return select(scan, column -> column.origin == Origin.BOTH ? column.sqlName() : null)
        + ", FALSE AS from_view\nFROM %s recent".formatted(pages);
  }

  private static Set<HistoryColumn> columns(Scan scan) {
    Set<HistoryColumn> columns = EnumSet.of(HistoryColumn.QUERY_TAG, HistoryColumn.SESSION_ID);
    columns.addAll(scan.columns());
    return columns;
  }

  private static String select(Scan scan, Function<HistoryColumn, @Nullable String> values) {
    List<String> items = new ArrayList<>();
    for (HistoryColumn column : columns(scan)) {
      if (column.origin != Origin.ATTRIBUTION) {
        String value = values.apply(column);
        items.add(value == null ? column.absent() : value + " AS " + column.sqlName());
      }
    }
    return "SELECT " + String.join(", ", items);
  }

  private static String value(HistoryColumn column, String endTime) {
    String value =
        switch (column) {
          case START_MS -> epochMillis("start_time");
          case END_MS -> epochMillis(endTime);
          // It is a number here, and has six digits in a message.
          case ERROR_CODE ->
              "LPAD(error_code::VARCHAR, IFF(error_code::VARCHAR LIKE '-%', LENGTH(error_code::VARCHAR), 6), '0')";
          // The values themselves never leave Snowflake. They are null where it withholds them.
          case VALUES_HASH ->
              "IFF(bind_values IS NULL, NULL, HASH(query_text, bind_values::VARCHAR))";
          default -> column.sqlName();
        };
    return value + "::" + column.kind.snowflakeType;
  }

  /**
   * One row for each query. The view's wins, as it has more columns.
   *
   * @param queries rows from {@link #ofView} and {@link #ofPages}
   * @param attributed a condition on the attribution view; null if it cannot be read
   */
  static String history(String queries, Scan scan, @Nullable String attributed) {
    List<String> items = new ArrayList<>(List.of("q.* EXCLUDE (tag_object, from_view)"));
    for (HistoryColumn column : scan.columns()) {
      if (column.origin == Origin.ATTRIBUTION) {
        items.add(attributed == null ? column.absent() : "a." + column.sqlName());
      }
    }
    String join = attributed == null || items.size() == 1 ? "" : attribution(attributed);
    for (String key : scan.tagKeys()) {
      items.add(
          "GET(q.tag_object, %s)::VARCHAR AS %s".formatted(literal(key), Scan.tagColumn(key)));
    }
    return """
        WITH scanned AS (
        %s)
        SELECT %s
        FROM (
          SELECT *, TRY_PARSE_JSON(query_tag) AS tag_object FROM scanned%s
          QUALIFY ROW_NUMBER() OVER (PARTITION BY query_id ORDER BY from_view DESC, end_ms DESC) = 1) q%s\
        """
        .formatted(queries.indent(2), String.join(",\n  ", items), ofSessions(scan), join);
  }

  /** Only the sessions in which some tag mentions all that the scan looks for. */
  private static String ofSessions(Scan scan) {
    String mentions =
        scan.tagMentions().stream()
            .map(text -> "CONTAINS(query_tag, " + literal(text) + ")")
            .collect(joining(" AND "));
    return mentions.isEmpty()
        ? ""
        : """

            WHERE (%1$s) OR session_id IS NULL
              OR session_id IN (SELECT session_id FROM scanned WHERE %1$s)\
          """
            .formatted(mentions);
  }

  /** A row that stands twice counts once, but a query's different rows add up. */
  private static String attribution(String condition) {
    return """

          LEFT JOIN (
            SELECT query_id, MAX(root_query_id) AS root_query_id,
              SUM(credits_attributed_compute)::FLOAT AS credits_attributed_compute,
              SUM(credits_used_query_acceleration)::FLOAT AS credits_used_query_acceleration
            FROM (
              SELECT DISTINCT query_id, root_query_id, start_time, end_time,
                credits_attributed_compute, credits_used_query_acceleration
              FROM %s WHERE %s) once
            GROUP BY query_id) a ON a.query_id = q.query_id\
        """
        .formatted(ATTRIBUTION, condition);
  }
}
