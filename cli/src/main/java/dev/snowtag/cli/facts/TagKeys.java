package dev.snowtag.cli.facts;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.source.Sql;
import dev.snowtag.tags.internal.format.Keys;
import java.util.List;
import java.util.Set;

/** The keys that a user may give to {@code --by} and {@code --where}. */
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

  private TagKeys() {}

  /** The column of {@link Facts} that has a key's value as text, for any key that a user gives. */
  public static String column(String key) {
    return Sql.quotedName("key:" + key);
  }

  /** The condition that {@link #column} has a value, or with the empty text none. */
  static String hasValue(String key, String value) {
    if (value.isEmpty()) {
      return column(key) + " IS NULL";
    }
    return (OF_HISTORY.contains(key) ? "UPPER(%s) = UPPER(%s)" : "%s = %s")
        .formatted(column(key), literal(value));
  }
}
