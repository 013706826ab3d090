package dev.snowtag.cli.locks;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.sqltext.TableName;
import dev.snowtag.sqltext.Tables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Infers who held a lock. No other change to a table gets through while its lock is held, so only
 * the last one that did can be the holder. It is named if history shows that its transaction was
 * open during the wait. Otherwise the holder is a query that the source lacks.
 */
final class LockOrder {
  /** Snowflake aborts a transaction that has been left open for this long. */
  private static final long ABANDONED_MS = Duration.ofHours(4).toMillis();

  /** How long after the holder's COMMIT began the waiter may seem to have had the lock. */
  private static final long SLACK_MS = 1000;

  private static final String WAITERS =
      """
      SELECT query_id, session_id, status, start_ms, LEFT(sql_text, 2000) AS sql_start,
        database_name, schema_name,
        IFF(status IN ('blocked', 'failed'), end_ms,
          start_ms + ZEROIFNULL(compile_ms) + ZEROIFNULL(queue_ms) + ZEROIFNULL(blocked_ms)) AS until_ms
      FROM all_facts WHERE query_id IN (%s)""";

  private static final String TAKERS =
      """
      WITH takers AS (
        SELECT query_id, session_id FROM all_facts
        WHERE query_type IN ('UPDATE', 'DELETE', 'MERGE') AND status IN ('ok', 'running') AND (%s)),
      in_session AS (
        SELECT query_id, session_id, transaction_id, start_ms + ZEROIFNULL(blocked_ms) AS took_ms,
          end_ms, LEFT(sql_text, 2000) AS sql_start, database_name, schema_name,
          MAX(end_ms) OVER (PARTITION BY session_id, transaction_id) AS transaction_ms,
          MAX(IFF(transaction_id IS NULL, NULL, end_ms)) OVER (PARTITION BY session_id) AS session_ms,
          MIN(IFF(query_type IN ('COMMIT', 'ROLLBACK'), start_ms, NULL)) OVER (PARTITION BY session_id
            ORDER BY start_ms DESC ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS release_ms
        FROM all_facts
        WHERE session_id IS NULL OR session_id IN (SELECT session_id FROM takers))
      SELECT * FROM in_session WHERE query_id IN (SELECT query_id FROM takers)""";

  private record Waiter(
      String id,
      @Nullable Long session,
      TableName table,
      long startMs,
      long untilMs,
      boolean isBlocked,
      boolean gotLock) {}

  /**
   * A change that got its table's lock.
   *
   * @param lastMs the end of the last statement that is known to be of its transaction
   * @param releaseMs when its session next began a COMMIT or a ROLLBACK
   * @param isOpen whether it has a transaction, which is its session's latest
   */
  private record Taker(
      String id, @Nullable Long session, long lastMs, @Nullable Long releaseMs, boolean isOpen) {
    boolean heldDuring(Waiter wait) {
      if (session != null && session.equals(wait.session)) {
        return false;
      } else if (lastMs > wait.startMs) {
        return true;
      } else if (releaseMs != null) {
        return releaseMs >= wait.startMs && releaseMs <= wait.untilMs + SLACK_MS;
      }
      return isOpen && !wait.gotLock && wait.startMs - lastMs < ABANDONED_MS;
    }
  }

  private LockOrder() {}

  /**
   * The blockers that history shows, by their waiter's ID.
   *
   * @param waiterIds a subquery
   */
  static Map<String, Blocker> infer(Facts everyones, String waiterIds) {
    List<Waiter> waiters = new ArrayList<>();
    everyones.forEach(WAITERS.formatted(waiterIds), row -> addWaiter(row, waiters));
    Map<String, Blocker> blockers = new HashMap<>();
    if (waiters.isEmpty()) {
      return blockers;
    }
    Map<TableName, NavigableMap<Long, Taker>> takers = new HashMap<>();
    everyones.forEach(TAKERS.formatted(namesTheirTables(waiters)), row -> addTaker(row, takers));
    for (Waiter waiter : waiters) {
      // One that still waits may have seen the lock pass to others since it began.
      Map.Entry<Long, Taker> last =
          takers
              .getOrDefault(waiter.table, new TreeMap<>())
              .floorEntry(waiter.isBlocked ? Long.MAX_VALUE : waiter.startMs);
      if (last != null && last.getValue().heldDuring(waiter)) {
        blockers.put(
            waiter.id, new Blocker(waiter.table.toString(), last.getValue().id, null, true));
      }
    }
    return blockers;
  }

  private static String namesTheirTables(List<Waiter> waiters) {
    return waiters.stream()
        // In a quoted name, a quote is written twice.
        .map(waiter -> waiter.table.table().split("\"", -1)[0].toUpperCase(Locale.ROOT))
        .distinct()
        .map(name -> "CONTAINS(UPPER(sql_text), " + Sql.literal(name) + ")")
        .collect(joining(" OR "));
  }

  private static void addWaiter(Row row, List<Waiter> waiters) {
    TableName table = lockedBy(row);
    String status = row.text("status");
    if (table != null) {
      waiters.add(
          new Waiter(
              row.text("query_id"),
              row.optionalNumber("session_id"),
              table,
              row.number("start_ms"),
              row.number("until_ms"),
              status.equals("blocked"),
              status.equals("ok") || status.equals("running")));
    }
  }

  private static void addTaker(Row row, Map<TableName, NavigableMap<Long, Taker>> takers) {
    TableName table = lockedBy(row);
    if (table == null) {
      return;
    }
    Long session = row.optionalNumber("session_id");
    boolean inTransaction = row.optionalNumber("transaction_id") != null;
    long lastMs = row.number(inTransaction ? "transaction_ms" : "end_ms");
    takers
        .computeIfAbsent(table, first -> new TreeMap<>())
        .put(
            row.number("took_ms"),
            new Taker(
                row.text("query_id"),
                session,
                lastMs,
                session == null ? null : row.optionalNumber("release_ms"),
                inTransaction && lastMs == row.number("session_ms")));
  }

  private static @Nullable TableName lockedBy(Row row) {
    TableName table = Tables.lockedBy(Objects.toString(row.optionalText("sql_start"), ""));
    return table == null
        ? null
        : table.in(row.optionalText("database_name"), row.optionalText("schema_name"));
  }
}
