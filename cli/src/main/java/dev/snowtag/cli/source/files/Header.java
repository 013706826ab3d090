package dev.snowtag.cli.source.files;

import static dev.snowtag.cli.source.HistoryColumn.CREDITS_USED_COMPUTE;
import static dev.snowtag.cli.source.HistoryColumn.END_MS;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_ID;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_METERING_HOUR;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TAG;
import static dev.snowtag.cli.source.HistoryColumn.START_MS;
import static dev.snowtag.cli.source.HistoryColumn.WAREHOUSE_NAME;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.HistoryColumn;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * An export's row of column names, and what it tells about the file.
 *
 * @param line its line number, from 1
 * @param padded whether a space follows each separator
 * @param positions of the columns that we know; an export that joins two views has some twice
 */
record Header(
    int line,
    char separator,
    boolean padded,
    List<String> names,
    Map<HistoryColumn, List<Integer>> positions) {
  private static final int MAX_LINES_ABOVE = 100;
  private static final Pattern TERMINAL_RULE = Pattern.compile("\\+-[-+]+\\+\\s*");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\d]");

  /** How Snowsight, pandas and DuckDB number a name that stands twice. */
  private static final Pattern COPY_NUMBER = Pattern.compile("([_.:]\\d| \\(\\d\\)|_[xy])$");

  private static final Map<String, HistoryColumn> COLUMNS = new HashMap<>();

  static {
    for (HistoryColumn column : HistoryColumn.values()) {
      column.headings().forEach(heading -> COLUMNS.put(letters(heading), column));
    }
  }

  /** Looks past titles and notes for the line that names the most columns we know. */
  static Header find(BufferedReader text, String fileName) throws IOException {
    Header best = of(List.of());
    int number = 0;
    String opening = "";
    for (String line; number < MAX_LINES_ABOVE && (line = text.readLine()) != null; ) {
      number++;
      if (TERMINAL_RULE.matcher(line).matches()) {
        throw Failure.badInput(
            fileName
                + " is a table drawn for a terminal, whose cells may be cut or wrapped. Export it"
                + " as CSV or JSON: snow sql --format csv, or snowsql -o output_format=csv.");
      }
      opening = opening.isEmpty() ? line.strip() : opening;
      for (char separator : ",;\t|".toCharArray()) {
        List<String> names = fields(line, separator);
        Header header =
            new Header(number, separator, line.contains(separator + " "), names, positions(names));
        best = header.positions.size() > best.positions.size() ? header : best;
      }
      if (best.isUsable()) {
        return best;
      }
    }
    if (number == 0) {
      throw Failure.badInput(fileName + " is empty.");
    } else if (opening.startsWith("[") || opening.startsWith("{")) {
      throw Failure.badInput(fileName + " seems to be JSON. Give it a name that ends in .json.");
    }
    throw best.unusable(fileName);
  }

  /** The first line of a plain file. */
  static Header of(List<String> names) {
    return new Header(1, ',', false, names, positions(names));
  }

  /** A later header in the same file. */
  Header followedBy(List<String> otherNames) {
    return new Header(line, separator, padded, otherNames, positions(otherNames));
  }

  boolean has(HistoryColumn column) {
    return positions.containsKey(column);
  }

  /** The number of fields up to the last one that has a name. */
  int width() {
    int width = names.size();
    while (width > 0 && names.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** Whether these are the columns of {@code WAREHOUSE_METERING_HISTORY}, and of no query. */
  boolean isBill() {
    return has(CREDITS_USED_COMPUTE)
        && has(WAREHOUSE_NAME)
        && has(START_MS)
        && !has(QUERY_ID)
        && !has(QUERY_TAG);
  }

  /** Whether these are the columns of {@code QUERY_INSIGHTS}, with no query's beside them. */
  boolean isInsights() {
    return has(HistoryColumn.INSIGHT_TYPE_ID) && has(QUERY_ID) && !has(QUERY_TAG);
  }

  boolean isUsable() {
    return isBill()
        || isInsights()
        || (has(QUERY_TAG) && (has(START_MS) || has(END_MS) || has(QUERY_METERING_HOUR)));
  }

  Failure unusable(String fileName) {
    return Failure.badInput(
        positions.isEmpty()
            ? fileName + " has no row of column names, such as QUERY_TAG and START_TIME."
            : "%s has no %s column. Export it again with one."
                .formatted(fileName, has(QUERY_TAG) ? "START_TIME" : "QUERY_TAG"));
  }

  private static List<String> fields(String line, char separator) {
    try {
      return line.isBlank()
          ? List.of()
          : CsvReader.builder()
              .fieldSeparator(separator)
              .trimWhitespacesAroundQuotes(separator != '\t')
              .ofSingleCsvRecord(line)
              .getFields();
    } catch (CsvParseException e) {
      return List.of(); // A title need not be valid CSV.
    }
  }

  /** A short name, such as USER, counts only where Snowflake's own is not there. */
  private static Map<HistoryColumn, List<Integer>> positions(List<String> names) {
    Map<HistoryColumn, List<Integer>> own = new EnumMap<>(HistoryColumn.class);
    Map<HistoryColumn, List<Integer>> all = new EnumMap<>(HistoryColumn.class);
    for (int i = 0; i < names.size(); i++) {
      String name = letters(COPY_NUMBER.matcher(names.get(i).strip()).replaceFirst(""));
      HistoryColumn column = COLUMNS.get(name);
      if (column != null) {
        boolean isOwn = name.equals(letters(column.headings().get(0)));
        (isOwn ? own : all).computeIfAbsent(column, unused -> new ArrayList<>()).add(i);
      }
    }
    all.putAll(own);
    return all;
  }

  private static String letters(String heading) {
    return PUNCTUATION.matcher(heading.toUpperCase(Locale.ROOT)).replaceAll("");
  }
}
