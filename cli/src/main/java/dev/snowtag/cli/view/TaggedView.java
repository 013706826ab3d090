package dev.snowtag.cli.view;

import static dev.snowtag.cli.source.Sql.literal;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.account.AccountViews;
import dev.snowtag.tags.internal.format.Keys;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The SQL of a view over an account's tagged history. */
public final class TaggedView {
  /** The columns that {@code view.sql} has besides those of keys. */
  private static final String FIXED_COLUMNS =
      """
      QUERY_ID PARENT_QUERY_ID PARENT_IS_AMBIGUOUS ORIGINAL_TAG TAG QUERY_TAG QUERY_TYPE QUERY_TEXT \
      OUTCOME ERROR_CODE ERROR_MESSAGE START_TIME END_TIME ELAPSED_MS COMPILE_MS QUEUE_MS EXECUTION_MS \
      ROWS_PRODUCED ROWS_CHANGED BYTES_SCANNED SESSION_ID USER_NAME ROLE_NAME WAREHOUSE_NAME \
      WAREHOUSE_SIZE ATTRIBUTED_CREDITS ACCELERATION_CREDITS CLOUD_SERVICES_CREDITS\
      """;

  private TaggedView() {}

  /**
   * Each label gets a column, under {@code TAG_} and its name where that name is taken.
   *
   * @param days how far back the view reaches
   */
  public static String sql(String name, List<String> labels, boolean withAttribution, int days) {
    Set<String> taken = new HashSet<>(List.of(FIXED_COLUMNS.split(" ")));
    StringJoiner keyColumns = new StringJoiner(",\n  ");
    for (String key :
        Stream.concat(TagKeys.BUILT_IN.stream(), labels.stream()).distinct().toList()) {
      String column = key.toUpperCase(Locale.ROOT);
      while (!taken.add(column)) {
        column = "TAG_" + column;
      }
      keyColumns.add(TagKeys.column(key) + " AS " + Sql.quotedName(column));
    }
    // Where a key clashed, the plain one is the job's and the moved one is ours.
    String ourKeys =
        Stream.concat(Stream.of(Keys.VERSION), TagKeys.BUILT_IN.stream())
            .map(
                key ->
                    "IFF(GET(own_tag, %1$s) IS NULL, %2$s, %1$s)"
                        .formatted(literal(Keys.CLASH_PREFIX + key), literal(key)))
            .collect(joining(",\n      "));
    String since = "DATEADD(day, -" + days + ", CURRENT_TIMESTAMP())";
    Question question =
        Question.named("view")
            .withSql("key_columns", keyColumns.toString())
            .withSql("our_keys", ourKeys)
            .with("since_ms", 0)
            .with("until_ms", Long.MAX_VALUE);
    return "CREATE VIEW %s AS\n%s;\n"
        .formatted(
            name,
            History.statement(
                question, scan -> AccountViews.historySince(since, scan, withAttribution)));
  }
}
