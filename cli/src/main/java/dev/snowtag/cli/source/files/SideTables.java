package dev.snowtag.cli.source.files;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.local.LocalDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Loads the views that an export may have beside its queries. Two exports may overlap. */
final class SideTables {
  /** Loads sheets of one kind, and returns the name of their table. */
  interface Loader {
    String load(List<Sheet> sheets, LocalDatabase database) throws SQLException;
  }

  private SideTables() {}

  /** Of two rows for an hour, the later export's has more of it. */
  static String bills(List<Sheet> sheets, LocalDatabase database) throws SQLException {
    String rows =
        union(
            sheets,
            sheet ->
                "%s AS warehouse, coalesce(%s, %s) AS from_ms, %s AS billed"
                    .formatted(
                        sheet.value(HistoryColumn.WAREHOUSE_NAME),
                        sheet.value(HistoryColumn.START_MS),
                        Sheet.UNTIDY,
                        sheet.value(HistoryColumn.CREDITS_USED_COMPUTE)));
    return load(
        "billed_hours",
        "SELECT warehouse, from_ms - from_ms % 3600000, max(billed) FROM " + rows + " GROUP BY ALL",
        List.of(
            Map.entry("WAREHOUSE", "VARCHAR"),
            Map.entry("HOUR_MS", "NUMBER(13)"),
            Map.entry("BILLED", "FLOAT")),
        database);
  }

  static String insights(List<Sheet> sheets, LocalDatabase database) throws SQLException {
    String rows =
        union(
            sheets,
            sheet ->
                "%s, %s AS type_id, %s, %s, %s, try_cast(%s AS BOOLEAN)"
                    .formatted(
                        sheet.value(HistoryColumn.QUERY_ID),
                        sheet.value(HistoryColumn.INSIGHT_TYPE_ID),
                        sheet.value(HistoryColumn.INSIGHT_TOPIC),
                        sheet.value(HistoryColumn.MESSAGE),
                        sheet.value(HistoryColumn.SUGGESTIONS),
                        sheet.value(HistoryColumn.IS_OPPORTUNITY)));
    return load(
        "insights",
        "SELECT DISTINCT * FROM " + rows + " WHERE type_id IS NOT NULL",
        List.of(
            Map.entry("QUERY_ID", "VARCHAR"),
            Map.entry("INSIGHT_TYPE_ID", "VARCHAR"),
            Map.entry("INSIGHT_TOPIC", "VARCHAR"),
            Map.entry("MESSAGE", "VARCHAR"),
            Map.entry("SUGGESTIONS", "VARCHAR"),
            Map.entry("IS_OPPORTUNITY", "BOOLEAN")),
        database);
  }

  private static String union(List<Sheet> sheets, Function<Sheet, String> items) {
    return sheets.stream()
        .map(sheet -> "SELECT " + items.apply(sheet) + " FROM " + sheet.from())
        .collect(joining(" UNION ALL ", "(", ")"));
  }

  private static String load(
      String table, String sql, List<Map.Entry<String, String>> columns, LocalDatabase database)
      throws SQLException {
    database.duck("CREATE TABLE IF NOT EXISTS " + table + " AS " + sql);
    database.declare(table, columns);
    return table;
  }
}
