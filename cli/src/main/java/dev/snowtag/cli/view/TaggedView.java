package dev.snowtag.cli.view;

import static dev.snowtag.cli.source.Sql.literal;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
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
  private static final Needs NEEDS =
      Needs.of(
          Fact.QUERY_TAG,
          Fact.TAG,
          Fact.SQL_TEXT,
          Fact.ERROR_MESSAGE,
          Fact.COMPILE_MS,
          Fact.QUEUE_MS,
          Fact.EXECUTION_MS,
          Fact.ROWS_PRODUCED,
          Fact.ROWS_CHANGED,
          Fact.BYTES_SCANNED,
          Fact.USER_NAME,
          Fact.ROLE_NAME,
          Fact.WAREHOUSE_NAME,
          Fact.WAREHOUSE_SIZE,
          Fact.ATTRIBUTED_CREDITS,
          Fact.ACCELERATION_CREDITS,
          Fact.CLOUD_CREDITS);

  /**
   * In a JSON tag of the job's, labels cannot be told from its keys, so they stay in the original.
   */
  private static final String SQL =
      """
      CREATE VIEW %s AS
      %s
      SELECT query_id, parent_id AS parent_query_id, ambiguous AS parent_is_ambiguous,
        %s,
        CASE WHEN GET(own_tag, 'snowtag') IS NULL THEN NULLIF(query_tag, '')
          ELSE COALESCE(GET(own_tag, 'prior')::VARCHAR, NULLIF(TO_JSON(OBJECT_DELETE(own_tag::OBJECT,
            %s)), '{}'))
        END AS original_tag,
        COALESCE(TRY_PARSE_JSON(f.tag), own_tag) AS tag, query_tag, query_type, sql_text AS query_text,
        status AS outcome, error_code, error_message,
        TO_TIMESTAMP_LTZ(start_ms, 3) AS start_time, TO_TIMESTAMP_LTZ(end_ms, 3) AS end_time,
        elapsed_ms, compile_ms, queue_ms, execution_ms, rows_produced, rows_changed, bytes_scanned,
        session_id, user_name, role_name, warehouse_name, warehouse_size,
        attributed_credits, acceleration_credits, cloud_credits AS cloud_services_credits
      FROM (SELECT *, TRY_PARSE_JSON(query_tag) AS own_tag FROM facts) f;
      """;

  /** The columns that the view has besides those of keys. */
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
    Needs needs = NEEDS.andKeys(TagKeys.BUILT_IN).andKeys(labels);
    String facts =
        Facts.unkept(needs, scan -> AccountViews.historySince(since, scan, withAttribution));
    return SQL.formatted(name, facts, keyColumns, ourKeys);
  }
}
