package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.literal;
import static dev.snowtag.cli.source.Sql.timestamp;

import java.util.Optional;

/** What Snowflake itself says of the tables that queries used, also through views. */
final class AccessViews {
  private static final String ACCESSES = "SNOWFLAKE.ACCOUNT_USAGE.ACCESS_HISTORY";

  private AccessViews() {}

  /**
   * A query for {@code query_id}, {@code object_name} and {@code wrote}, for each table and view
   * whose name has this text in it. Empty where the role or the edition lacks the view.
   */
  static Optional<String> mentioning(String text, AccountSource account) {
    if (!account.hasAllUsers() || !account.database().canRead(ACCESSES)) {
      return Optional.empty();
    }
    String part =
        """
        SELECT query_id, GET(f.value, 'objectName')::VARCHAR AS object_name, %%s AS wrote
        FROM %s, LATERAL FLATTEN(INPUT => %%s) f
        WHERE query_start_time >= %s AND query_start_time < %s
          AND REGEXP_LIKE(GET(f.value, 'objectDomain')::VARCHAR, '.*(table|view)', 'i')
          AND CONTAINS(GET(f.value, 'objectName')::VARCHAR, %%s)"""
            .formatted(
                ACCESSES, timestamp(account.period().since()), timestamp(account.period().until()));
    return Optional.of(
        String.join(
            "\nUNION ALL\n",
            part.formatted("FALSE", "direct_objects_accessed", literal(text)),
            part.formatted("FALSE", "base_objects_accessed", literal(text)),
            part.formatted("TRUE", "objects_modified", literal(text))));
  }

  /** How to get it, for a role that lacks it. */
  static String advice(AccountSource account) {
    return "ACCESS_HISTORY, of Enterprise Edition, also sees through views. Ask for: "
        + account.database().grants().forHistory();
  }
}
