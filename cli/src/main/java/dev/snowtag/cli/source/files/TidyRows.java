package dev.snowtag.cli.source.files;

import static dev.snowtag.cli.source.HistoryColumn.END_MS;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_ID;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_METERING_HOUR;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TAG;
import static dev.snowtag.cli.source.HistoryColumn.START_MS;
import static dev.snowtag.cli.source.HistoryColumn.TOTAL_ELAPSED_TIME;

import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.WarehouseSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a saved file's cells into plain values: digits, a decimal point, and times since 1970. */
final class TidyRows {
  private static final Pattern ID = Pattern.compile("[\\w-]+");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?(total|sum)s?\\b.*");

  private final Timestamps timestamps;
  private final Numbers numbers;
  private final Map<String, String> sizes = new HashMap<>();
  private boolean roundedSessions;

  TidyRows(Timestamps timestamps, Numbers numbers) {
    this.timestamps = timestamps;
    this.numbers = numbers;
  }

  /** Whether the row's time starts as most do, so that it is no header and no remark. */
  static boolean isPlainlyData(Cells row) {
    String time = time(row);
    return time != null && Character.isDigit(time.charAt(0));
  }

  /** Whether the row is a blank, a total or a lone remark. */
  static boolean isDecoration(Cells row) {
    String time = time(row);
    if (time != null && !TOTAL.matcher(time).matches()) {
      return false;
    }
    boolean total =
        row.header().positions().keySet().stream()
            .map(row::text)
            .anyMatch(text -> text != null && TOTAL.matcher(text).matches());
    String id = row.text(QUERY_ID);
    boolean unnamed = id == null || (row.filledCells() == 1 && !ID.matcher(id).matches());
    return total || (unnamed && row.text(QUERY_TAG) == null);
  }

  /**
   * @param idPrefix with the line, the ID of a query that has none
   */
  @Nullable String[] values(Cells row, List<HistoryColumn> columns, String idPrefix) {
    row.checkWidth();
    if (time(row) == null && !row.header().isInsights()) {
      throw row.problem("the query has neither a START_TIME nor an END_TIME");
    }
    @Nullable String[] values = new String[columns.size()];
    for (int i = 0; i < values.length; i++) {
      HistoryColumn column = columns.get(i);
      values[i] =
          Objects.toString(
              row.read(column, text -> value(column, text)),
              column == QUERY_ID ? idPrefix + row.line() : null);
    }
    return values;
  }

  boolean sawRoundedSessions() {
    return roundedSessions;
  }

  private static @Nullable String time(Cells row) {
    String time = row.text(START_MS);
    time = time == null ? row.text(END_MS) : time;
    return time == null ? row.text(QUERY_METERING_HOUR) : time;
  }

  private @Nullable Object value(HistoryColumn column, String text) {
    return switch (column.kind) {
      case TEXT, NAME -> text;
      case SIZE -> sizes.computeIfAbsent(text, TidyRows::sizeLabel);
      case ID -> id(column, text);
      case COUNT -> numbers.count(text);
      case MILLIS ->
          column == TOTAL_ELAPSED_TIME ? numbers.signedMillis(text) : numbers.millis(text);
      case TIME -> timestamps.epochMillis(text);
      case CREDITS -> numbers.decimal(text);
    };
  }

  /** A rounded number would merge sessions, and so give statements to the wrong parent. */
  private @Nullable Long id(HistoryColumn column, String text) {
    if (numbers.isRounded(text)) {
      roundedSessions |= column == HistoryColumn.SESSION_ID;
      return null;
    }
    return numbers.count(text);
  }

  private static String sizeLabel(String text) {
    return text.equalsIgnoreCase(WarehouseSize.ADAPTIVE)
        ? WarehouseSize.ADAPTIVE
        : WarehouseSize.parse(text)
            .orElseThrow(() -> new BadCell("is not a size from X-Small to 6X-Large"))
            .label();
  }
}
