package dev.snowtag.cli.check;

import dev.snowtag.cli.output.Words;
import dev.snowtag.sqltext.Shape;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of a baseline: how many queries of one shape a method may send in one unit of a step.
 *
 * @param sql the shape as {@link #written}, or a pattern with {@code ...} in it
 * @param failing whether the entry is for queries that fail
 * @param seen the count that {@code --update} wrote; null in an entry that a person added
 * @param comments the lines that people wrote above it
 */
record Entry(
    String step,
    String method,
    String sql,
    boolean failing,
    long allowed,
    @Nullable Long seen,
    List<String> comments) {
  static final String NO_STEP = "";
  static final String WILDCARD = "...";
  static final long ANY = Long.MAX_VALUE;
  static final Comparator<Entry> ORDER =
      Comparator.comparing(Entry::step)
          .thenComparing(Entry::method)
          .thenComparing(Entry::sql)
          .thenComparing(Entry::failing);

  private static final int MAX_SQL = 500;

  /** An entry for these queries that allows none. */
  static Entry of(Sent sent) {
    return new Entry(
        sent.step(), sent.method(), written(sent.shape()), sent.failed(), 0, 0L, List.of());
  }

  /** A long shape is cut, and ends in its digest. So does one that a line cannot hold exactly. */
  private static String written(Shape shape) {
    String line = Words.oneLine(shape.cutTo(MAX_SQL));
    return !line.isEmpty() && Shape.of(line).equals(shape)
        ? line
        : (line + " … #" + shape.digest()).strip();
  }

  boolean isPattern() {
    return sql.contains(WILDCARD);
  }

  /** Whether a person has widened it, so that {@code --update} leaves it alone. */
  boolean isWidened() {
    return seen == null || allowed > seen || isPattern();
  }

  Entry allowing(long count, List<String> remarks) {
    return new Entry(step, method, sql, failing, count, count, remarks);
  }

  /** The same allowance in another place. */
  Entry at(String otherStep, String otherMethod, String otherSql) {
    return new Entry(otherStep, otherMethod, otherSql, failing, allowed, seen, comments);
  }
}
