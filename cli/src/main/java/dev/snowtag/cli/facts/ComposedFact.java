package dev.snowtag.cli.facts;

import static dev.snowtag.cli.facts.TagKeys.builtIn;
import static dev.snowtag.cli.facts.TagKeys.inForce;

import dev.snowtag.tags.internal.format.Keys;
import java.util.Locale;

/**
 * The columns of the {@code facts} relation, which has one row for each query. What the source
 * cannot tell is null. Each column's SQL reads the rows that {@link Composer} joins; one with no
 * SQL is history's column of that name.
 */
enum ComposedFact {
  QUERY_ID,
  QUERY_TYPE,
  /** The statement; null for a syntax error whose text is hidden. */
  SQL_TEXT("NULLIF(h.query_text, " + Shape.REDACTED + ")"),
  /** See {@link Shape}. It is dear, so filter first. */
  SHAPE(Shape.of("h.query_text")),
  /** From a journal only: equal for queries of a run that had the same text and bind values. */
  VALUES_HASH,
  SESSION_ID,
  TRANSACTION_ID("NULLIF(h.transaction_id, 0)"),
  USER_NAME,
  ROLE_NAME,
  DATABASE_NAME,
  SCHEMA_NAME,
  WAREHOUSE_NAME,
  WAREHOUSE_SIZE,
  CLUSTER_NUMBER,

  /** One of ok, failed, running, queued, blocked and unknown. */
  STATUS(Derived.STATUS),
  /** Whether it failed, and its run later sent the same statement with success. */
  RETRIED("(r.query_id IS NOT NULL OR rp.query_id IS NOT NULL)"),
  ERROR_CODE,
  ERROR_MESSAGE,

  START_MS,
  /** For a query that is still running, the time of reading. */
  END_MS,
  ELAPSED_MS("h.end_ms - h.start_ms"),
  COMPILE_MS("h.compilation_time"),
  /** The sum of the next three. */
  QUEUE_MS(
      Derived.sum("h.queued_provisioning_time", "h.queued_repair_time", "h.queued_overload_time")),
  QUEUE_PROVISIONING_MS("h.queued_provisioning_time"),
  QUEUE_REPAIR_MS("h.queued_repair_time"),
  QUEUE_OVERLOAD_MS("h.queued_overload_time"),
  /** The wait for a lock. */
  BLOCKED_MS("h.transaction_blocked_time"),
  EXECUTION_MS("h.execution_time"),

  BYTES_SCANNED,
  SPILLED_LOCAL_BYTES("h.bytes_spilled_to_local_storage"),
  SPILLED_REMOTE_BYTES("h.bytes_spilled_to_remote_storage"),
  PARTITIONS_SCANNED,
  PARTITIONS_TOTAL,
  /** Snowflake's own column, which counts the rows that a change only rewrote too. */
  ROWS_PRODUCED,
  /** For a statement that changes rows, else null. */
  ROWS_CHANGED(Derived.ROWS_CHANGED),
  /** For any other statement. */
  ROWS_RETURNED(Derived.ROWS_RETURNED),
  /** Whichever of the two applies. */
  ROW_COUNT("COALESCE(" + Derived.ROWS_CHANGED + ", " + Derived.ROWS_RETURNED + ")"),

  /** Its compute credits within the period, as a FLOAT. It prices all of history, which is dear. */
  CREDITS("c.charge"),
  CLOUD_CREDITS("h.credits_used_cloud_services"),
  /** Snowflake's own figures, for the whole query. */
  ATTRIBUTED_CREDITS("h.credits_attributed_compute"),
  ACCELERATION_CREDITS("h.credits_used_query_acceleration"),

  /** The outermost CALL or multi-statement request that it ran inside. */
  PARENT_ID("l.parent_id"),
  /** Whether it goes by its parent's tag, and another open request could be the parent. */
  AMBIGUOUS("(" + TagKeys.INHERITS + " AND l.contested)"),

  /** The query's own tag, as history has it. */
  QUERY_TAG,
  /** Whether Snowtag tagged the query or its parent. */
  OURS("(p.query_id IS NOT NULL OR " + TagKeys.isOurs("h") + ")"),
  /** A result with a column of this name gets a note where the format is newer than the CLI. */
  TAG_FORMAT(TagKeys.raw("h", Keys.VERSION)),
  /** The tag that it goes by: its own, or its parent's. */
  TAG_IN_FORCE(inForce("h.query_tag", "p.query_tag")),
  /** The parent's tag, where Snowtag wrote it. */
  PARENT_TAG("p.query_tag"),
  /**
   * As strict JSON, the job's own object where Snowtag's tag holds it as text, or there is none.
   */
  FOREIGN_JSON(
      "TO_JSON(%s)"
          .formatted(
              inForce(
                  "IFF(%s, %s, TRY_PARSE_JSON(h.query_tag))"
                      .formatted(TagKeys.isOurs("h"), TagKeys.priorObject("h")),
                  TagKeys.priorObject("p")))),

  APP(builtIn(Keys.APP)),
  RUN(builtIn(Keys.RUN)),
  /** A procedure's statement may name a run of its own, besides its parent's. */
  OWN_RUN(TagKeys.own("h", Keys.RUN)),
  CALLER(builtIn(Keys.CALLER)),
  LINE(builtIn(Keys.LINE)),
  VIA(builtIn(Keys.VIA)),
  PATH(builtIn("path")),
  /** The innermost frame that is not a shared SQL helper; see {@code sites.sql}. */
  SITE("s.site"),
  SCOPE(builtIn(Keys.SCOPE)),
  STEP(builtIn("step")),
  ACTION(builtIn(Keys.ACTION)),
  ACTION_ID(builtIn(Keys.ACTION_ID)),
  TRACE_ID(builtIn(Keys.TRACE_ID)),
  SPAN_ID(builtIn(Keys.SPAN_ID)),
  VERSION(builtIn("version")),
  /** The key {@code commit}, which is a keyword in SQL. */
  COMMIT_ID(builtIn("commit"));

  private final String sql;

  ComposedFact() {
    sql = "h." + sqlName();
  }

  ComposedFact(String sql) {
    this.sql = sql;
  }

  String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  String selectItem() {
    return sql + " AS " + sqlName();
  }

  /** The longer definitions. */
  static final class Derived {
    static final String STATUS =
        """
        CASE LOWER(LEFT(h.execution_status, 4))
            WHEN 'succ' THEN 'ok' WHEN 'fail' THEN 'failed' WHEN 'inci' THEN 'failed'
            WHEN 'runn' THEN 'running' WHEN 'queu' THEN 'queued' WHEN 'resu' THEN 'queued'
            WHEN 'bloc' THEN 'blocked'
            ELSE IFF(COALESCE(h.error_code, h.error_message) IS NULL, 'unknown', 'failed') END\
        """;

    /** {@code ROWS_PRODUCED} also counts the rows that a change only rewrote. */
    static final String ROWS_CHANGED =
        """
        COALESCE(h.rows_changed, CASE
            WHEN h.query_type IN ('INSERT', 'MULTI_TABLE_INSERT', 'COPY', 'CREATE_TABLE_AS_SELECT')
              THEN h.rows_inserted
            WHEN h.query_type = 'UPDATE' THEN h.rows_updated
            WHEN h.query_type = 'DELETE' THEN h.rows_deleted
            WHEN (h.query_type = 'MERGE' OR h.query_type IS NULL)
              AND COALESCE(h.rows_updated, h.rows_deleted) IS NOT NULL THEN %s END)\
        """
            .formatted(sum("h.rows_inserted", "h.rows_updated", "h.rows_deleted"));

    static final String ROWS_RETURNED =
        """
        IFF(h.query_type IN ('INSERT', 'MULTI_TABLE_INSERT', 'COPY', 'CREATE_TABLE_AS_SELECT',
            'UPDATE', 'DELETE', 'MERGE'), NULL, COALESCE(h.rows_written_to_result, h.rows_produced))\
        """;

    private Derived() {}

    /** Null only where all three are. */
    static String sum(String a, String b, String c) {
      return "IFF(COALESCE(%1$s, %2$s, %3$s) IS NULL, NULL, ZEROIFNULL(%1$s) + ZEROIFNULL(%2$s) + ZEROIFNULL(%3$s))"
          .formatted(a, b, c);
    }
  }
}
