package dev.snowtag.cli.facts;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.source.Scan;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * What a key means. Its SQL reads a query's row of history as {@code h}, and the row of its parent,
 * where Snowtag tagged that, as {@code p}.
 */
public final class TagKeys {
  /** The built-in keys that say something about the query, as tags spell them. */
  public static final List<String> BUILT_IN =
      Keys.builtIn().stream()
          .filter(key -> !key.equals(Keys.VERSION) && !key.equals(Keys.PRIOR))
          .toList();

  /** Keys that stand for a column of history, and say nothing of whether a query is tagged. */
  public static final Set<String> OF_HISTORY = Set.of("warehouse_name", "user_name", "role_name");

  public static final String SITE = "site";
  public static final String SQL_FILE = "sql_file";
  public static final String OWNER = "owner";
  public static final String TEXT_TAG = "query_tag";

  static final String COLUMN_PREFIX = "key:";

  /** Whether the query has no tag of Snowtag's, and so goes by its parent's. */
  static final String INHERITS = "(p.query_id IS NOT NULL AND NOT " + isOurs("h") + ")";

  /** A label may have one of these names, and then it is the label that a user means. */
  private static final Set<String> LABEL_FIRST = Set.of("path", "step", "version", "commit");

  /** A procedure runs in a JVM of its own, but its work is the calling run's. */
  private static final Set<String> PARENT_FIRST = Set.of(Keys.APP, Keys.RUN);

  /** These describe one place in the code, and make no sense mixed. */
  private static final Set<String> NEVER_MIXED = Set.of(Keys.CALLER, Keys.LINE, Keys.VIA, "path");

  private TagKeys() {}

  /** The column of {@code facts} that has a key's value as text, for any key that a user gives. */
  public static String column(String key) {
    return Sql.quotedName(COLUMN_PREFIX + key);
  }

  /** The condition that {@link #column} has a value, or with the empty text none. */
  static String hasValue(String key, String value) {
    if (value.isEmpty()) {
      return column(key) + " IS NULL";
    }
    return (OF_HISTORY.contains(key) ? "UPPER(%s) = UPPER(%s)" : "%s = %s")
        .formatted(column(key), literal(value));
  }

  /** What {@link #column} stands for. */
  static String asked(String key) {
    if (OF_HISTORY.contains(key)) {
      return "h." + key;
    }
    String value = inherited(key, TagKeys::askedIn);
    return key.equals(SITE) ? "COALESCE(" + value + ", s.site)" : value;
  }

  /** The value that Snowtag wrote for one of its own keys. */
  static String builtIn(String key) {
    return inherited(key, TagKeys::own);
  }

  /** A value in one row's tag, where ours may have moved aside for the job's. */
  static String own(String row, String key) {
    return "COALESCE(%s, %s)".formatted(raw(row, Keys.CLASH_PREFIX + key), raw(row, key));
  }

  /** The query's own value, or its parent's if it has no tag of Snowtag's. */
  static String inForce(String own, String parents) {
    return "IFF(%s, %s, %s)".formatted(INHERITS, parents, own);
  }

  static String isOurs(String row) {
    return "(" + raw(row, Keys.VERSION) + " IS NOT NULL)";
  }

  static String raw(String row, String key) {
    return row + "." + Scan.tagColumn(key);
  }

  /** The job's own tag, where an agent took it for text though Snowflake reads it as an object. */
  static String priorObject(String row) {
    return "IFF(STARTSWITH(LTRIM(%1$s), '{'), TRY_PARSE_JSON(%1$s), NULL)"
        .formatted(raw(row, Keys.PRIOR));
  }

  private static String inherited(String key, BiFunction<String, String, String> valueIn) {
    String own = valueIn.apply("h", key);
    String parents = valueIn.apply("p", key);
    if (NEVER_MIXED.contains(key)) {
      return inForce(own, parents);
    }
    String first = inForce(own, "NULL");
    return PARENT_FIRST.contains(key)
        ? "COALESCE(%s, %s)".formatted(parents, first)
        : "COALESCE(%s, %s)".formatted(first, parents);
  }

  private static String askedIn(String row, String key) {
    List<String> candidates = new ArrayList<>();
    if (LABEL_FIRST.contains(key)) {
      candidates.add(raw(row, key));
    }
    candidates.add(own(row, key));
    candidates.add(member(priorObject(row), List.of(key)));
    List<String> steps = List.of(key.split("\\.", -1));
    if (steps.size() > 1) {
      String outer = "TRY_PARSE_JSON(" + raw(row, steps.get(0)) + ")";
      candidates.add(member(outer, steps.subList(1, steps.size())));
      candidates.add(member(priorObject(row), steps));
    }
    if (key.equals(TEXT_TAG)) {
      String text =
          "IFF(%s, %s, NULLIF(%s.query_tag, ''))".formatted(isOurs(row), raw(row, Keys.PRIOR), row);
      candidates.add("IFF(IS_OBJECT(TRY_PARSE_JSON(%1$s)), NULL, %1$s)".formatted(text));
    }
    return "COALESCE(" + String.join(", ", candidates) + ")";
  }

  private static String member(String object, List<String> steps) {
    return steps.stream().reduce(object, (sql, step) -> "GET(" + sql + ", " + literal(step) + ")")
        + "::VARCHAR";
  }

  /** Both spellings of every built-in key. */
  static List<String> builtInSpellings() {
    return Keys.builtIn().stream().flatMap(key -> Stream.of(key, Keys.CLASH_PREFIX + key)).toList();
  }
}
