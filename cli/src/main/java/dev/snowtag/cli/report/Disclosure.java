package dev.snowtag.cli.report;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.SqlFile;
import dev.snowtag.sqltext.ErrorMask;
import dev.snowtag.sqltext.Shape;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a report lets its readers see. Every text that may hold a value passes through here. */
enum Disclosure {
  MASKED(
      "The page has each statement's shape, and no value from SQL or errors. --with-sql adds them."),
  WITH_SQL("The page holds SQL and errors as they were, with their values.");

  /** The page says where it has cut a statement. */
  static final int SQL_CHARACTERS = 20_000;

  /** A string of SQL inside a string of code. The apostrophe of "don't" opens none. */
  private static final Pattern QUOTED = Pattern.compile("(?<!\\w)'(?:[^']|'')*+(?:'|$)");

  final String note;

  Disclosure(String note) {
    this.note = note;
  }

  @Nullable String sql(Shape shape, @Nullable String text) {
    if (shape.equals(Shape.UNKNOWN)) {
      return null;
    }
    String shown = this == WITH_SQL && text != null ? text : shape.text();
    return shown.length() > SQL_CHARACTERS ? shown.substring(0, SQL_CHARACTERS) : shown;
  }

  String error(String message, Shape shape) {
    return this == WITH_SQL ? message : ErrorMask.of(message, shape.text());
  }

  /** A few lines of a SQL file cannot be masked, as they may start inside a string. */
  List<Checkout.Line> code(Checkout.Location place, List<Checkout.Line> lines) {
    if (this == WITH_SQL) {
      return lines;
    }
    return SqlFile.holdsSql(place.path())
        ? List.of()
        : lines.stream()
            .map(
                line ->
                    new Checkout.Line(
                        line.number(),
                        QUOTED.matcher(line.text()).replaceAll("'?'"),
                        line.isSite()))
            .toList();
  }
}
