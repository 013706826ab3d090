package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Period;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Snowflake keeps most short queries on hybrid tables out of history, and nothing there says so.
 */
final class HybridTables {
  private static final String VIEW = AccountViews.USAGE + "HYBRID_TABLES";

  private HybridTables() {}

  /** A sentence for an account that has such a table, as far as the role can tell. */
  static Optional<String> gap(AccountDatabase database, Period period, boolean readsViews) {
    try {
      String sql =
          readsViews && database.canRead(VIEW)
              ? """
                SELECT database_name, schema_name, name FROM %s
                WHERE created < %s AND (deleted IS NULL OR deleted >= %s) LIMIT 1"""
                  .formatted(VIEW, timestamp(period.until()), timestamp(period.since()))
              : "SHOW HYBRID TABLES IN ACCOUNT LIMIT 1";
      return database
          .list(
              sql,
              row ->
                  "This account has hybrid tables, such as %s.%s.%s. History lacks most short queries on them, so their counts are too low. A journal has them all."
                      .formatted(
                          row.text("database_name"), row.text("schema_name"), row.text("name")))
          .stream()
          .findAny();
    } catch (Failure failure) {
      if (failure.getCause() instanceof SQLException) {
        return Optional.empty(); // Some clouds and regions have no such tables.
      }
      throw failure;
    }
  }
}
