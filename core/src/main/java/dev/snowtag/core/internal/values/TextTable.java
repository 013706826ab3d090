package dev.snowtag.core.internal.values;

import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as a table of text, for people to read. */
public final class TextTable {
  private static final String CUT = "...";

  private TextTable() {}

  /** Snowpark's layout. A value of several lines makes its row taller. */
  public static String format(StructType schema, List<List<@Nullable Object>> rows, int maxWidth) {
    List<String[]> lines = new ArrayList<>();
    String[] header = new String[schema.size()];
    int column = 0;
    for (StructField field : schema) {
      header[column++] = field.columnIdentifier().quotedName();
    }
    lines.add(header);
    rows.forEach(row -> addLines(row, lines));
    int[] widths = new int[header.length];
    for (String[] line : lines) {
      for (int i = 0; i < widths.length; i++) {
        line[i] = cut(line[i], Math.max(maxWidth, CUT.length()));
        widths[i] = Math.max(widths[i], line[i].length() + 2);
      }
    }
    String rule = "-".repeat(Arrays.stream(widths).sum() + widths.length + 1) + "\n";
    StringBuilder text = new StringBuilder(rule);
    for (int n = 0; n < lines.size(); n++) {
      for (int i = 0; i < widths.length; i++) {
        String cell = lines.get(n)[i];
        text.append('|').append(cell).append(" ".repeat(widths[i] - cell.length()));
      }
      text.append("|\n").append(n == 0 ? rule : "");
    }
    return text.append(rule).toString();
  }

  private static void addLines(List<@Nullable Object> row, List<String[]> lines) {
    int top = lines.size();
    for (int i = 0; i < row.size(); i++) {
      String[] parts = text(row.get(i)).split("\n", -1);
      for (int n = 0; n < parts.length; n++) {
        if (top + n == lines.size()) {
          String[] blank = new String[row.size()];
          Arrays.fill(blank, "");
          lines.add(blank);
        }
        lines.get(top + n)[i] = parts[n];
      }
    }
  }

  private static String text(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return "'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
    }
    return value == null ? "NULL" : value.toString();
  }

  private static String cut(String text, int width) {
    if (text.length() <= width) {
      return text;
    }
    int end = width - CUT.length();
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + CUT;
  }
}
