package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.timestamp;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.source.Locks;
import dev.snowtag.cli.source.Row;
import java.util.List;

/** What Snowflake itself says of locks. */
final class LockViews implements Locks {
  private static final String WAITS = "SNOWFLAKE.ACCOUNT_USAGE.LOCK_WAIT_HISTORY";

  private static final String LISTED =
      """
      WITH locks AS (SELECT * FROM %%s)
      SELECT w."query_id" AS waiter_id, w."resource" AS locked, h."query_id" AS holder_id,
        %s AS since_ms
      FROM locks w JOIN locks h ON h."resource" = w."resource" AND h."transaction" <> w."transaction"
      WHERE w."status" = 'WAITING' AND h."status" = 'HOLDING'"""
          .formatted(epochMillis("h.\"transaction_started_on\""));

  private final AccountSource account;
  private final AccountDatabase database;

  LockViews(AccountSource account) {
    this.account = account;
    database = account.database();
  }

  @Override
  public List<Wait> now() {
    return database.list(LISTED.formatted(database.keep("SHOW LOCKS IN ACCOUNT")), LockViews::read);
  }

  @Override
  public String whyNotNow() {
    return "Snowflake shows other users' locks only to ACCOUNTADMIN. To be sure of the holder, ask"
        + " for the result of: SHOW LOCKS IN ACCOUNT;";
  }

  @Override
  public List<Wait> past(String ids) {
    if (!database.canRead(WAITS)) {
      return List.of();
    }
    return database.list(
        """
        SELECT query_id AS waiter_id,
          COALESCE(database_name || '.' || schema_name || '.', '') || object_name AS locked,
          blocker_queries[0]:query_id::VARCHAR AS holder_id, %s AS since_ms
        FROM %s WHERE requested_at >= %s AND query_id IN (%s) ORDER BY requested_at DESC"""
            .formatted(epochMillis("acquired_at"), WAITS, timestamp(account.period().since()), ids),
        LockViews::read);
  }

  @Override
  public String whyNotPast() {
    return database.canRead(WAITS)
        ? "LOCK_WAIT_HISTORY names the blocker for certain, up to three hours after the wait."
        : "This role cannot read LOCK_WAIT_HISTORY, which names the blocker for certain. Ask for: "
            + database.grants().forAllViews();
  }

  private static Wait read(Row row) {
    String holder = row.optionalText("holder_id");
    return new Wait(
        row.text("waiter_id"),
        requireNonNullElse(row.optionalText("locked"), "an object"),
        holder == null || holder.isEmpty() ? null : holder,
        requireNonNullElse(row.optionalNumber("since_ms"), Long.MAX_VALUE));
  }
}
