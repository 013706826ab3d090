package dev.snowtag.emulator.internal.history;

import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The ACCOUNT_USAGE views, each a DuckDB table of that name, with Snowflake's documented lag. */
public enum UsageTable {
  QUERY_HISTORY(
      Duration.ofMinutes(45),
      """
      QUERY_ID QUERY_TEXT DATABASE_ID:INT DATABASE_NAME SCHEMA_ID:INT SCHEMA_NAME QUERY_TYPE
      SESSION_ID:INT USER_NAME ROLE_NAME WAREHOUSE_ID:INT WAREHOUSE_NAME WAREHOUSE_SIZE
      WAREHOUSE_TYPE CLUSTER_NUMBER:INT QUERY_TAG EXECUTION_STATUS ERROR_CODE:INT ERROR_MESSAGE
      START_TIME:TIMESTAMP_LTZ(6) END_TIME:TIMESTAMP_LTZ(6) TOTAL_ELAPSED_TIME:INT BYTES_SCANNED:INT
      PERCENTAGE_SCANNED_FROM_CACHE:FLOAT BYTES_WRITTEN:INT BYTES_WRITTEN_TO_RESULT:INT
      BYTES_READ_FROM_RESULT:INT ROWS_PRODUCED:INT ROWS_WRITTEN_TO_RESULT:INT
      TRANSACTION_ID:INT ROWS_INSERTED:INT ROWS_UPDATED:INT
      ROWS_DELETED:INT ROWS_UNLOADED:INT BYTES_DELETED:INT PARTITIONS_SCANNED:INT
      PARTITIONS_TOTAL:INT BYTES_SPILLED_TO_LOCAL_STORAGE:INT BYTES_SPILLED_TO_REMOTE_STORAGE:INT
      BYTES_SENT_OVER_THE_NETWORK:INT COMPILATION_TIME:INT EXECUTION_TIME:INT
      QUEUED_PROVISIONING_TIME:INT QUEUED_REPAIR_TIME:INT QUEUED_OVERLOAD_TIME:INT
      TRANSACTION_BLOCKED_TIME:INT LIST_EXTERNAL_FILES_TIME:INT CREDITS_USED_CLOUD_SERVICES:FLOAT
      RELEASE_VERSION QUERY_LOAD_PERCENT:INT IS_CLIENT_GENERATED_STATEMENT:BOOLEAN
      QUERY_ACCELERATION_BYTES_SCANNED:INT QUERY_HASH QUERY_HASH_VERSION:INT
      QUERY_PARAMETERIZED_HASH QUERY_PARAMETERIZED_HASH_VERSION:INT BIND_VALUES:ARRAY
      """),
  QUERY_ATTRIBUTION_HISTORY(
      Duration.ofHours(8),
      """
      QUERY_ID PARENT_QUERY_ID ROOT_QUERY_ID WAREHOUSE_ID:INT WAREHOUSE_NAME QUERY_HASH
      QUERY_PARAMETERIZED_HASH QUERY_TAG USER_NAME START_TIME:TIMESTAMP_LTZ(6)
      END_TIME:TIMESTAMP_LTZ(6) CREDITS_ATTRIBUTED_COMPUTE:NUMBER(38,9)
      CREDITS_USED_QUERY_ACCELERATION:NUMBER(38,9)
      """),
  WAREHOUSE_METERING_HISTORY(
      Duration.ofHours(3),
      """
      START_TIME:TIMESTAMP_LTZ(0) END_TIME:TIMESTAMP_LTZ(0) WAREHOUSE_ID:INT WAREHOUSE_NAME
      CREDITS_USED:NUMBER(38,9) CREDITS_USED_COMPUTE:NUMBER(38,9)
      CREDITS_USED_CLOUD_SERVICES:NUMBER(38,9) CREDITS_ATTRIBUTED_COMPUTE_QUERIES:NUMBER(38,9)
      """),
  QUERY_METERING_HISTORY(
      Duration.ofHours(1),
      "QUERY_METERING_HOUR",
      """
      QUERY_ID WAREHOUSE_ID:INT WAREHOUSE_NAME QUERY_METERING_HOUR:TIMESTAMP_LTZ(0)
      QUERY_START_TIME:TIMESTAMP_LTZ(6) QUERY_END_TIME:TIMESTAMP_LTZ(6) PARENT_QUERY_ID ROOT_QUERY_ID
      USER_ID:INT USER_NAME ROLE_NAME QUERY_HASH QUERY_PARAMETERIZED_HASH QUERY_TAG
      CREDITS_USED_COMPUTE:NUMBER(38,9) CREDITS_USED_CLOUD_SERVICES:NUMBER(38,9)
      CREDITS_USED:NUMBER(38,9)
      """),
  LOCK_WAIT_HISTORY(
      Duration.ofHours(3),
      "REQUESTED_AT",
      """
      LOCK_TYPE OBJECT_NAME SCHEMA_NAME DATABASE_NAME QUERY_ID TRANSACTION_ID:INT
      REQUESTED_AT:TIMESTAMP_LTZ(6) ACQUIRED_AT:TIMESTAMP_LTZ(6) BLOCKER_QUERIES:VARIANT
      """),
  ACCESS_HISTORY(
      Duration.ofHours(3),
      "QUERY_START_TIME",
      """
      QUERY_ID QUERY_START_TIME:TIMESTAMP_LTZ(6) USER_NAME DIRECT_OBJECTS_ACCESSED:ARRAY
      BASE_OBJECTS_ACCESSED:ARRAY OBJECTS_MODIFIED:ARRAY
      """),
  QUERY_INSIGHTS(
      Duration.ofMinutes(90),
      """
      START_TIME:TIMESTAMP_LTZ(6) END_TIME:TIMESTAMP_LTZ(6) TOTAL_ELAPSED_TIME:INT QUERY_ID QUERY_HASH
      QUERY_PARAMETERIZED_HASH WAREHOUSE_ID WAREHOUSE_NAME INSIGHT_INSTANCE_ID:INT INSIGHT_TYPE_ID
      MESSAGE:VARIANT SUGGESTIONS:ARRAY IS_OPPORTUNITY:BOOLEAN INSIGHT_TOPIC
      """),
  HYBRID_TABLES(
      Duration.ofHours(3),
      "CREATED",
      "NAME SCHEMA_NAME DATABASE_NAME CREATED:TIMESTAMP_LTZ(6) DELETED:TIMESTAMP_LTZ(6)"),
  SESSIONS(
      Duration.ofHours(3),
      "CREATED_ON",
      """
      SESSION_ID:INT CREATED_ON:TIMESTAMP_LTZ(6) USER_NAME AUTHENTICATION_METHOD
      CLIENT_APPLICATION_VERSION CLIENT_APPLICATION_ID CLIENT_ENVIRONMENT
      """),
  VIEWS(Duration.ofMinutes(90), "CREATED", object("TABLE", "VIEW_DEFINITION")),
  COLUMNS(Duration.ofMinutes(90), "CREATED", object("TABLE", "COLUMN_NAME COLUMN_DEFAULT")),
  FUNCTIONS(Duration.ofHours(2), "CREATED", object("FUNCTION", "FUNCTION_DEFINITION")),
  PROCEDURES(Duration.ofHours(2), "CREATED", object("PROCEDURE", "PROCEDURE_DEFINITION")),
  MASKING_POLICIES(Duration.ofHours(2), "CREATED", object("POLICY", "POLICY_BODY")),
  ROW_ACCESS_POLICIES(Duration.ofHours(2), "CREATED", object("POLICY", "POLICY_BODY"));

  private final Duration lag;
  private final String timeColumn;
  private final String columns;

  UsageTable(Duration lag, String columns) {
    this(lag, "END_TIME", columns);
  }

  UsageTable(Duration lag, String timeColumn, String columns) {
    this.lag = lag;
    this.timeColumn = timeColumn;
    this.columns = columns;
  }

  /** The columns of a view of stored objects. */
  private static String object(String kind, String definition) {
    return "%1$s_CATALOG %1$s_SCHEMA %1$s_NAME %2$s CREATED:TIMESTAMP_LTZ(6) DELETED:TIMESTAMP_LTZ(6)"
        .formatted(kind, definition);
  }

  Duration lag() {
    return lag;
  }

  /** The column from which a row's lag is counted. */
  String timeColumn() {
    return timeColumn;
  }

  List<Column> columns() {
    return Columns.of(columns);
  }

  String createSql() {
    return columns().stream()
        .map(
            column ->
                column.name()
                    + " "
                    + (column.type().equals(SqlType.INTEGER) ? "BIGINT" : column.type().storage()))
        .collect(Collectors.joining(", ", "CREATE TABLE IF NOT EXISTS " + name() + " (", ")"));
  }

  /** Adds rows whose keys are column names in upper case. A missing column is NULL. */
  void append(Statement duck, Iterable<? extends Map<String, ?>> rows) throws SQLException {
    List<Column> all = columns();
    DuckDBConnection connection = duck.getConnection().unwrap(DuckDBConnection.class);
    try (DuckDBAppender out = connection.createAppender(name())) {
      for (Map<String, ?> row : rows) {
        out.beginRow();
        for (Column column : all) {
          append(out, column.type(), row.get(column.name()));
        }
        out.endRow();
      }
      out.flush();
    }
  }

  /** Whether {@link #append} takes such a value for a column of this type. */
  static boolean fits(SqlType type, @Nullable Object value) {
    return value == null
        || switch (type.kind()) {
          case NUMBER, FLOAT -> value instanceof Number;
          case BOOLEAN -> value instanceof Boolean;
          case TIMESTAMP_LTZ -> value instanceof Instant;
          default -> true;
        };
  }

  private static void append(DuckDBAppender out, SqlType type, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      out.appendNull();
      return;
    }
    switch (type.kind()) {
      case NUMBER -> {
        if (type.scale() == 0) {
          out.append(((Number) value).longValue());
        } else {
          out.append(new BigDecimal(value.toString()).setScale(type.scale(), RoundingMode.HALF_UP));
        }
      }
      case FLOAT -> out.append(((Number) value).doubleValue());
      case BOOLEAN -> out.append(value.equals(true));
      case TIMESTAMP_LTZ -> out.append(((Instant) value).atOffset(ZoneOffset.UTC));
      default -> out.append(value.toString());
    }
  }
}
