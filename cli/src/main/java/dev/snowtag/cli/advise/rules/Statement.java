package dev.snowtag.cli.advise.rules;

import dev.snowtag.sqltext.Shape;
import dev.snowtag.sqltext.SqlTokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the rules ask about a shape. */
final class Statement {
  private static final String VALUE = "?";

  /** A list of this many keys is a batch already. */
  private static final int BATCH = 10;

  private static final Set<String> ANSWER_ANEW =
      Set.of(
          "nextval", "getnextval", "random", "sample", "tablesample", "uuid_string", "result_scan");

  private static final Set<String> AGGREGATES = Set.of("sum", "avg", "min", "max", "median");

  private final int longestList;

  /** In lower case, with {@code ?} for each value. */
  private final List<String> tokens = new ArrayList<>();

  Statement(Shape shape) {
    longestList = shape.longestList();
    for (SqlTokens next = new SqlTokens(shape.text()); !next.atEnd(); next.advance()) {
      tokens.add(next.isBind() ? VALUE : next.text().toLowerCase(Locale.ROOT));
    }
  }

  /** Whether these tokens stand in it, one after the other. */
  boolean has(String... wanted) {
    return Collections.indexOfSubList(tokens, List.of(wanted)) >= 0;
  }

  /** Whether it asks for the rows of one key, and not for a page or a batch of keys. */
  boolean isLookUp() {
    boolean byValue = false;
    boolean byList = false;
    for (int i = 1; i < tokens.size(); i++) {
      boolean equals = at(i).equals("=") && !Set.of("<", ">", "!").contains(at(i - 1));
      byValue |= equals && (at(i - 1).equals(VALUE) || isValueAt(i + 1));
      byValue |= (at(i).equals("like") || at(i).equals("ilike")) && isValueAt(i + 1);
      byList |= at(i).equals("in") && isValueAt(i + 1);
    }
    boolean oneKey = longestList <= 1 ? byValue || byList : byValue && !has("or");
    boolean isPage = has("offset") || (asksForLater() && (has("limit") || has("fetch")));
    return oneKey && longestList < BATCH && !isPage && !has("flatten") && !namesTable();
  }

  /** Whether it asks for what lies beyond a value. */
  boolean asksForLater() {
    return (has(">", VALUE) && !has("<", ">", VALUE)) || has(">", "=", VALUE);
  }

  /** Whether a value names its table, which may then be another each time. */
  boolean namesTable() {
    return has("identifier", "(", VALUE) || has("table", "(", VALUE);
  }

  /**
   * Whether a cache could answer it. A pool's check reads no table, and some functions never rest.
   */
  boolean hasLastingAnswer() {
    return has("from") && !has("from", "dual") && Collections.disjoint(tokens, ANSWER_ANEW);
  }

  boolean filtersByValue() {
    return has("where") && tokens.lastIndexOf(VALUE) > tokens.indexOf("where");
  }

  /** Whether it has few rows by nature, as a summary or a list of the top few has. */
  boolean summarises() {
    for (int i = 0; i < tokens.size(); i++) {
      if (at(i + 1).equals("(") && isAggregate(at(i))) {
        return true;
      }
    }
    return has("group", "by")
        || has("distinct")
        || has("qualify")
        || (has("order", "by") && (has("limit") || has("fetch") || has("top")));
  }

  /** Whether it is an {@code INSERT … VALUES} with no call or query in its row. */
  boolean isPlainInsert() {
    int values = tokens.indexOf("values");
    return at(0).equals("insert")
        && values > 0
        && !has("select")
        && Set.of("(", ")", ",", ";", VALUE).containsAll(tokens.subList(values + 1, tokens.size()));
  }

  /** Whether it begins or ends a transaction, or switches auto-commit. */
  boolean marksTransaction() {
    return Set.of("begin", "start", "commit", "rollback").contains(at(0))
        || (has("alter", "session") && has("autocommit"));
  }

  String verb() {
    return at(0);
  }

  private static boolean isAggregate(String name) {
    return AGGREGATES.contains(name)
        || name.startsWith("count")
        || name.startsWith("stddev")
        || name.startsWith("approx_")
        || name.endsWith("agg");
  }

  /** A value, also in brackets or as the argument of a function. */
  private boolean isValueAt(int index) {
    int i = index;
    while (at(i).equals("(") || at(i + 1).equals("(")) {
      i++;
    }
    return at(i).equals(VALUE);
  }

  private String at(int index) {
    return index < tokens.size() ? tokens.get(index) : "";
  }
}
