package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.literal;
import static dev.snowtag.cli.source.Sql.timestamp;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistoryColumn.Origin;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Scan;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How Snowflake's own views and functions map onto the relations that a source gives. */
public final class AccountViews {
  static final String QUERIES = "SNOWFLAKE.ACCOUNT_USAGE.QUERY_HISTORY";
  static final String ATTRIBUTION = "SNOWFLAKE.ACCOUNT_USAGE.QUERY_ATTRIBUTION_HISTORY";
  static final String BILLS = "SNOWFLAKE.ACCOUNT_USAGE.WAREHOUSE_METERING_HISTORY";
  static final String SESSIONS = "SNOWFLAKE.ACCOUNT_USAGE.SESSIONS";

  static final String QUERY_METERING = "SNOWFLAKE.ACCOUNT_USAGE.QUERY_METERING_HISTORY";

  private AccountViews() {}

  /** {@code history} over {@code ACCOUNT_USAGE} alone, from a time that is given in SQL. */
  public static String historySince(String since, Scan scan, boolean withAttribution) {
    String bound = "end_time >= " + since;
    return history(
        select(scan, QUERIES, "end_time") + "WHERE " + bound, scan, withAttribution ? bound : null);
  }

  /**
   * The scan's columns of the view or of the table function, with nulls for the function's gaps.
   */
  static String select(Scan scan, String source, String endTime) {
    Set<HistoryColumn> columns = EnumSet.of(HistoryColumn.QUERY_TAG, HistoryColumn.SESSION_ID);
    columns.addAll(scan.columns());
    return columns.stream()
        .filter(column -> column.origin != Origin.ATTRIBUTION)
        .map(column -> item(column, source.equals(QUERIES), endTime))
        .collect(joining(", ", "SELECT ", "\nFROM " + source + "\n"));
  }

  private static String item(HistoryColumn column, boolean fromView, String endTime) {
    if (column.origin == Origin.FILE || (column.origin == Origin.VIEW && !fromView)) {
      return column.absent();
    }
    String value =
        switch (column) {
          case START_MS -> epochMillis("start_time");
          case END_MS -> epochMillis(endTime);
          case ERROR_CODE -> "LPAD(error_code::VARCHAR, 6, '0')";
          default -> column.sqlName();
        };
    return "%s::%s AS %s".formatted(value, column.kind.snowflakeType, column.sqlName());
  }

  /**
   * @param queries rows from {@link #select}, in which a query may stand twice
   * @param attributed a condition on the attribution view; null if it cannot be read
   */
  static String history(String queries, Scan scan, @Nullable String attributed) {
    List<String> items = new ArrayList<>(List.of("q.*"));
    for (HistoryColumn column : scan.columns()) {
      if (column.origin == Origin.ATTRIBUTION) {
        items.add(attributed == null ? column.absent() : "a." + column.sqlName());
      }
    }
    boolean joins = attributed != null && items.size() > 1;
    for (String key : scan.tagKeys()) {
      items.add(
          "GET(q.tag_object, %s)::VARCHAR AS %s".formatted(literal(key), Scan.tagColumn(key)));
    }
    String mentions =
        scan.tagMentions().stream()
            .map(text -> "CONTAINS(query_tag, " + literal(text) + ")")
            .collect(joining(" AND "));
    return """
        WITH scanned AS (
        %s)
        SELECT %s
        FROM (
          SELECT *, TRY_PARSE_JSON(query_tag) AS tag_object FROM scanned%s
          QUALIFY ROW_NUMBER() OVER (PARTITION BY query_id ORDER BY end_ms DESC) = 1) q%s\
        """
        .formatted(
            queries.indent(2),
            String.join(",\n  ", items).replaceFirst("q\\.\\*", "q.* EXCLUDE tag_object"),
            mentions.isEmpty()
                ? ""
                : """

                    WHERE (%1$s) OR session_id IS NULL
                      OR session_id IN (SELECT session_id FROM scanned WHERE %1$s)\
                  """
                    .formatted(mentions),
            joins ? attribution(String.valueOf(attributed)) : "");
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

  /** It does not depend on the period, or periods would not add up. */
  static String latestAttribution() {
    return "SELECT " + epochMillis("MAX(end_time)") + " AS newest_ms FROM " + ATTRIBUTION;
  }

  /** A pool's session may be far older than the period. */
  static String clients(Period period) {
    return """
        SELECT session_id::NUMBER(19) AS client_session, MAX(client_application_id) AS client,
          MAX(GET(TRY_PARSE_JSON(client_environment), 'APPLICATION')::VARCHAR) AS application
        FROM %s WHERE created_on < %s
        GROUP BY 1
        """
        .formatted(SESSIONS, timestamp(period.until()));
  }

  static String hourlyCredits(Period period) {
    return """
        SELECT query_id, %s::NUMBER(13) AS hour_ms, MAX(credits_used_compute)::FLOAT AS metered
        FROM %s
        WHERE query_metering_hour >= %s AND query_metering_hour < %s
        GROUP BY 1, 2
        """
        .formatted(
            epochMillis("query_metering_hour"),
            QUERY_METERING,
            timestamp(period.since()),
            timestamp(period.until()));
  }

  static String bills(Period period) {
    return """
        SELECT warehouse_name AS warehouse, from_ms - from_ms %% 3600000 AS hour_ms,
          SUM(credits_used_compute)::FLOAT AS billed
        FROM (
          SELECT DISTINCT warehouse_id, warehouse_name, credits_used_compute,
            %s::NUMBER(13) AS from_ms
          FROM %s
          WHERE end_time > %s AND start_time < %s) once
        GROUP BY 1, 2
        """
        .formatted(
            epochMillis("start_time"), BILLS, timestamp(period.since()), timestamp(period.until()));
  }
}
