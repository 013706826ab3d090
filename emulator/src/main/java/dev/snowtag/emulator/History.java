package dev.snowtag.emulator;

import dev.snowtag.emulator.internal.history.QueryHistory;
import dev.snowtag.emulator.internal.history.UsageTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Lets a test shape an emulator's query history. */
public final class History {
  /** The views of {@code SNOWFLAKE.ACCOUNT_USAGE}. */
  public enum View {
    /** Every query, and added rows. INFORMATION_SCHEMA's functions show both, with no lag. */
    QUERY_HISTORY,
    /** Added rows only. */
    QUERY_ATTRIBUTION_HISTORY,
    /** Added rows only. */
    WAREHOUSE_METERING_HISTORY,
    /** Added rows only. */
    QUERY_METERING_HISTORY,
    /** Every wait for a lock, and added rows. */
    LOCK_WAIT_HISTORY,
    /** Every query that used a table and did not fail, and added rows. */
    ACCESS_HISTORY,
    /** Every login, and added rows. */
    SESSIONS,
    /** The emulator's own objects at once, and added rows. So too the next five. */
    VIEWS,
    COLUMNS,
    FUNCTIONS,
    PROCEDURES,
    MASKING_POLICIES,
    ROW_ACCESS_POLICIES,
    /** Added rows only. */
    QUERY_INSIGHTS,
    /** Added rows only. */
    HYBRID_TABLES
  }

  private final QueryHistory history;

  History(QueryHistory history) {
    this.history = history;
  }

  /**
   * Adds rows, each a map from column name, in any case, to a String, Number, Boolean or Instant.
   * Only {@code START_TIME} and {@code END_TIME} are needed, or in a view without them the time of
   * its event, such as a session's {@code CREATED_ON}.
   *
   * @throws IllegalArgumentException for an unknown column or an unfit value; nothing is added
   */
  public void add(View view, List<? extends Map<String, ?>> rows) {
    history.add(UsageTable.valueOf(view.name()), rows);
  }

  /** Hides a view's rows until this long after their end. At first the lag is Snowflake's. */
  public void setLag(View view, Duration lag) {
    history.setLag(UsageTable.valueOf(view.name()), lag);
  }

  /** With false, the views "do not exist", as for a role that may not read them. */
  public void allowAccountUsage(boolean allowed) {
    history.allowAccountUsage(allowed);
  }

  /** Forgets every query that has ended, and every row that was added. */
  public void clear() {
    history.clear();
  }
}
