package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.text.Identifiers;
import java.util.List;
import java.util.stream.Collectors;

/** A plan's columns do not fit together. */
public final class ColumnException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_LISTED = 40;

  ColumnException(String message) {
    super(message);
  }

  public static ColumnException unknown(ColumnRef column, List<String> known) {
    return new ColumnException(
        "Unknown column " + mention(column) + ". The columns are " + list(known) + ".");
  }

  static ColumnException ambiguous(ColumnRef column) {
    return new ColumnException(
        "Ambiguous column "
            + mention(column)
            + ". Take it from one side, as in left.col(name). In a self-join, make one side a"
            + " clone().");
  }

  static ColumnException foreign(ColumnRef column) {
    return new ColumnException(
        "The column "
            + mention(column)
            + ", is of a DataFrame that is no input here. Take it from the very DataFrame that"
            + " you join, change or pass as the source: each session.table(), cacheResult() and transformation gives another.");
  }

  static ColumnException comparedWithItself(ColumnRef column) {
    return new ColumnException(
        "The column "
            + mention(column)
            + ", would be compared with itself. Take each side from its own DataFrame, as in"
            + " table.col(name).equal_to(source.col(name)), and make both of them inputs.");
  }

  static String list(List<String> names) {
    return names.stream()
        .limit(MAX_LISTED)
        .map(Identifiers::display)
        .collect(Collectors.joining(", ", "", names.size() > MAX_LISTED ? ", ..." : ""));
  }

  private static String mention(ColumnRef column) {
    String name = Identifiers.display(column.name());
    return column.origin() == null ? name : name + ", named at " + column.origin();
  }
}
