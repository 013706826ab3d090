package dev.snowtag.cli.source.files;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.HistoryColumn;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row of a saved file. */
record Cells(String fileName, long line, Header header, List<String> fields) {
  /** What tools write for no value. */
  static final List<String> NULLS =
      List.of("", "NULL", "null", "Null", "\\N", "N/A", "n/a", "NaN", "nan", "NaT", "None", "-");

  private static final int LONGEST_NULL = 4;

  long filledCells() {
    return fields.stream().filter(field -> !stripped(field).isEmpty()).count();
  }

  /** Refuses a row whose values would land under the wrong names. */
  void checkWidth() {
    int width = header.width();
    boolean fits = fields.size() >= width;
    for (int i = width; i < fields.size(); i++) {
      fits &= stripped(fields.get(i)).isEmpty();
    }
    if (!fits) {
      throw Failure.badInput(
          "%s, line %s: the row has %s fields, but the header names %s. Is the file cut short, or a quote missing?"
              .formatted(fileName, line, fields.size(), width));
    }
  }

  @Nullable String text(HistoryColumn column) {
    for (int position : header.positions().getOrDefault(column, List.of())) {
      String text = text(position);
      if (text != null) {
        return text;
      }
    }
    return null;
  }

  /** A column that stands twice has one value, or its meaning is unclear. */
  <T> @Nullable T read(HistoryColumn column, Function<String, @Nullable T> reader) {
    T value = null;
    for (int position : header.positions().getOrDefault(column, List.of())) {
      String text = text(position);
      T next;
      try {
        next = text == null ? null : reader.apply(text);
      } catch (BadCell e) {
        throw problem(column.headings().get(0) + " \"" + text + "\" " + e.getMessage());
      }
      if (value != null && next != null && !value.equals(next)) {
        throw problem(
            "two columns are called "
                + column.headings().get(0)
                + ", and they differ. Export only the query's own, from QUERY_HISTORY");
      }
      value = next == null ? value : next;
    }
    return value;
  }

  Failure problem(String what) {
    return Failure.badInput(fileName + ", line " + line + ": " + what + ".");
  }

  private @Nullable String text(int position) {
    String text = position < fields.size() ? stripped(fields.get(position)) : "";
    return text.length() <= LONGEST_NULL && NULLS.contains(text) ? null : text;
  }

  private static String stripped(String field) {
    int start = 0;
    int end = field.length();
    while (start < end && isPadding(field.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(field.charAt(end - 1))) {
      end--;
    }
    return field.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return c <= ' ' || c == '\u00a0' || c == '\uFEFF';
  }
}
