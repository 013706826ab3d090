package dev.snowtag.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.cli.output.Words;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A line of a baseline: how many queries of one shape a method may send.
 *
 * @param sql the shape, in the form of {@link #written}, or a pattern with {@code ...} in it
 * @param failing whether the entry is for queries that fail
 * @param seen the count that {@code --update} wrote; null in an entry that a person added
 * @param comments the lines that people wrote above it
 */
public record Entry(
    String method,
    String sql,
    boolean failing,
    long allowed,
    @Nullable Long seen,
    List<String> comments) {
  static final long ANY = Long.MAX_VALUE;
  static final Comparator<Entry> ORDER =
      Comparator.comparing(Entry::method).thenComparing(Entry::sql).thenComparing(Entry::failing);

  private static final String WILDCARD = "...";
  private static final int MAX_SQL = 200;

  /** A long shape is cut, and a checksum stands for the whole. */
  static String written(String shape) {
    String line = Words.oneLine(shape);
    if (line.codePointCount(0, line.length()) <= MAX_SQL) {
      return line;
    }
    CRC32 checksum = new CRC32();
    checksum.update(line.getBytes(UTF_8));
    return line.substring(0, line.offsetByCodePoints(0, MAX_SQL - 10))
        + " #"
        + HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  boolean isPattern() {
    return sql.contains(WILDCARD);
  }

  /** Whether a person has widened it, so that {@code --update} leaves it alone. */
  boolean isWidened() {
    return seen == null || allowed > seen || isPattern();
  }

  /** For a pattern, in which {@code ...} stands for any text. */
  boolean covers(String shape) {
    String[] parts = sql.split(Pattern.quote(WILDCARD), -1);
    int at = shape.startsWith(parts[0]) ? parts[0].length() : -1;
    for (int i = 1; at >= 0 && i < parts.length - 1; i++) {
      int found = shape.indexOf(parts[i], at);
      at = found < 0 ? -1 : found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return at >= 0 && shape.length() - last.length() >= at && shape.endsWith(last);
  }

  Entry allowing(long count) {
    return new Entry(method, sql, failing, count, count, comments);
  }
}
