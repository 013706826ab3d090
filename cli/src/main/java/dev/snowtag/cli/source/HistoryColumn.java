package dev.snowtag.cli.source;

import java.util.List;
import java.util.Locale;

/**
 * The columns of the {@code history} relation, which every source gives. They have Snowflake's
 * names and meanings, but for the times. What a source cannot tell is null.
 */
public enum HistoryColumn {
  QUERY_ID(Kind.TEXT, Origin.BOTH),
  QUERY_TEXT(Kind.TEXT, Origin.BOTH, "SQL_TEXT"),
  QUERY_TYPE(Kind.NAME, Origin.BOTH, "STATEMENT_TYPE"),
  QUERY_TAG(Kind.TEXT, Origin.BOTH, "TAG"),
  SESSION_ID(Kind.ID, Origin.BOTH),
  TRANSACTION_ID(Kind.ID, Origin.BOTH),
  USER_NAME(Kind.TEXT, Origin.BOTH, "USER"),
  ROLE_NAME(Kind.TEXT, Origin.BOTH, "ROLE"),
  DATABASE_NAME(Kind.TEXT, Origin.BOTH),
  SCHEMA_NAME(Kind.TEXT, Origin.BOTH),
  WAREHOUSE_NAME(Kind.NAME, Origin.BOTH, "WAREHOUSE"),
  WAREHOUSE_SIZE(Kind.SIZE, Origin.BOTH, "SIZE"),
  WAREHOUSE_TYPE(Kind.TEXT, Origin.BOTH),
  CLUSTER_NUMBER(Kind.COUNT, Origin.BOTH, "CLUSTER"),
  EXECUTION_STATUS(Kind.TEXT, Origin.BOTH, "STATUS"),
  ERROR_CODE(Kind.TEXT, Origin.BOTH),
  ERROR_MESSAGE(Kind.TEXT, Origin.BOTH),
  START_MS(Kind.TIME, Origin.BOTH, "START_TIME", "QUERY_START_TIME", "STARTED"),
  /** For a query that is still running, the time of reading. */
  END_MS(Kind.TIME, Origin.BOTH, "END_TIME", "QUERY_END_TIME", "ENDED"),
  /** Negative while the query runs. */
  TOTAL_ELAPSED_TIME(Kind.MILLIS, Origin.BOTH),
  COMPILATION_TIME(Kind.MILLIS, Origin.BOTH),
  QUEUED_PROVISIONING_TIME(Kind.MILLIS, Origin.BOTH),
  QUEUED_REPAIR_TIME(Kind.MILLIS, Origin.BOTH),
  QUEUED_OVERLOAD_TIME(Kind.MILLIS, Origin.BOTH),
  TRANSACTION_BLOCKED_TIME(Kind.MILLIS, Origin.BOTH),
  EXECUTION_TIME(Kind.MILLIS, Origin.BOTH),
  BYTES_SCANNED(Kind.COUNT, Origin.BOTH),
  BYTES_SPILLED_TO_LOCAL_STORAGE(Kind.COUNT, Origin.VIEW),
  BYTES_SPILLED_TO_REMOTE_STORAGE(Kind.COUNT, Origin.VIEW),
  PARTITIONS_SCANNED(Kind.COUNT, Origin.VIEW),
  PARTITIONS_TOTAL(Kind.COUNT, Origin.VIEW),
  ROWS_PRODUCED(Kind.COUNT, Origin.BOTH, "ROWS"),
  ROWS_WRITTEN_TO_RESULT(Kind.COUNT, Origin.BOTH),
  ROWS_INSERTED(Kind.COUNT, Origin.BOTH),
  ROWS_UPDATED(Kind.COUNT, Origin.VIEW),
  ROWS_DELETED(Kind.COUNT, Origin.VIEW),
  CREDITS_USED_CLOUD_SERVICES(Kind.CREDITS, Origin.BOTH),
  ROOT_QUERY_ID(Kind.TEXT, Origin.ATTRIBUTION),
  CREDITS_ATTRIBUTED_COMPUTE(Kind.CREDITS, Origin.ATTRIBUTION),
  CREDITS_USED_QUERY_ACCELERATION(Kind.CREDITS, Origin.ATTRIBUTION),
  /** With the next, what an export of {@code QUERY_METERING_HISTORY} gives to hourly_credits. */
  QUERY_METERING_HOUR(Kind.TIME, Origin.FILE),
  CREDITS_USED_COMPUTE(Kind.CREDITS, Origin.FILE),
  /** The count that the driver returned, for a source that has no count of each kind. */
  ROWS_CHANGED(Kind.COUNT, Origin.FILE),
  /** Where test code is on the query's path, the path without it. */
  MAIN_PATH(Kind.TEXT, Origin.FILE),
  /** 1 where the tag's step is a test. */
  TEST_STEP(Kind.COUNT, Origin.FILE),
  /** With the next four, what an export of {@code QUERY_INSIGHTS} has. */
  INSIGHT_TYPE_ID(Kind.TEXT, Origin.FILE),
  INSIGHT_TOPIC(Kind.TEXT, Origin.FILE),
  MESSAGE(Kind.TEXT, Origin.FILE),
  SUGGESTIONS(Kind.TEXT, Origin.FILE),
  IS_OPPORTUNITY(Kind.TEXT, Origin.FILE),
  /** Equal for queries of one run that had the same text and the same bind values. */
  VALUES_HASH(Kind.TEXT, Origin.BOTH, "BIND_VALUES");

  /** What a column holds, and so its type and how a file's text is read. */
  public enum Kind {
    TEXT("VARCHAR", "VARCHAR"),
    /** Text in upper case. */
    NAME("VARCHAR", "VARCHAR"),
    SIZE("VARCHAR", "VARCHAR"),
    ID("NUMBER(19)", "BIGINT"),
    COUNT("NUMBER(16)", "BIGINT"),
    /** As wide as a time, since that of a running query is counted back to 1970. */
    MILLIS("NUMBER(13)", "BIGINT"),
    /** Milliseconds since 1970. */
    TIME("NUMBER(13)", "BIGINT"),
    CREDITS("FLOAT", "DOUBLE");

    public final String snowflakeType;
    public final String duckType;

    Kind(String snowflakeType, String duckType) {
      this.snowflakeType = snowflakeType;
      this.duckType = duckType;
    }
  }

  /** Where an account has the column. */
  public enum Origin {
    /** In {@code ACCOUNT_USAGE.QUERY_HISTORY}, and in the function of that name. */
    BOTH,
    /** In the view only. */
    VIEW,
    /** In {@code QUERY_ATTRIBUTION_HISTORY}. */
    ATTRIBUTION,
    /** Nowhere: only a file has it. */
    FILE
  }

  public final Kind kind;
  public final Origin origin;
  private final String otherHeadings;

  HistoryColumn(Kind kind, Origin origin, String... otherHeadings) {
    this.kind = kind;
    this.origin = origin;
    this.otherHeadings = String.join(" ", otherHeadings);
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What an export may call it, Snowflake's own name first. */
  public List<String> headings() {
    String own = this == START_MS || this == END_MS ? "" : name();
    return List.of((own + " " + otherHeadings).strip().split(" "));
  }

  /** The select item for a source that lacks the column. */
  public String absent() {
    return "NULL::" + kind.snowflakeType + " AS " + sqlName();
  }
}
