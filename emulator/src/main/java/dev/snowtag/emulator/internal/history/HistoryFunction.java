package dev.snowtag.emulator.internal.history;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** INFORMATION_SCHEMA.QUERY_HISTORY and its BY_ variants, which cut their rows before any WHERE. */
final class HistoryFunction {
  private static final int DEFAULT_LIMIT = 100;
  private static final int MAX_LIMIT = 10_000;
  private static final Duration RETENTION = Duration.ofDays(7);
  private static final String START = "END_TIME_RANGE_START";
  private static final String END = "END_TIME_RANGE_END";
  private static final String LIMIT = "RESULT_LIMIT";
  private static final String GENERATED = "INCLUDE_CLIENT_GENERATED_STATEMENT";

  /** Each function with the column, and argument, by which it selects. */
  static final Map<String, String> SELECTORS =
      Map.of(
          "QUERY_HISTORY", "",
          "QUERY_HISTORY_BY_SESSION", "SESSION_ID",
          "QUERY_HISTORY_BY_USER", "USER_NAME",
          "QUERY_HISTORY_BY_WAREHOUSE", "WAREHOUSE_NAME");

  private static final List<Column> COLUMNS =
      Columns.of(
          """
          QUERY_ID QUERY_TEXT DATABASE_NAME SCHEMA_NAME QUERY_TYPE SESSION_ID:INT USER_NAME
          ROLE_NAME WAREHOUSE_NAME WAREHOUSE_SIZE WAREHOUSE_TYPE CLUSTER_NUMBER:INT QUERY_TAG
          EXECUTION_STATUS ERROR_CODE:INT ERROR_MESSAGE START_TIME:TIMESTAMP_LTZ(3)
          END_TIME:TIMESTAMP_LTZ(3) TOTAL_ELAPSED_TIME:INT BYTES_SCANNED:INT ROWS_PRODUCED:INT
          COMPILATION_TIME:INT EXECUTION_TIME:INT QUEUED_PROVISIONING_TIME:INT
          QUEUED_REPAIR_TIME:INT QUEUED_OVERLOAD_TIME:INT TRANSACTION_BLOCKED_TIME:INT
          LIST_EXTERNAL_FILE_TIME:INT CREDITS_USED_CLOUD_SERVICES:FLOAT RELEASE_VERSION
          IS_CLIENT_GENERATED_STATEMENT:BOOLEAN QUERY_HASH QUERY_HASH_VERSION:INT
          QUERY_PARAMETERIZED_HASH QUERY_PARAMETERIZED_HASH_VERSION:INT
          TRANSACTION_ID:INT ROWS_WRITTEN_TO_RESULT:INT ROWS_INSERTED:INT BIND_VALUES:ARRAY
          """);

  /** Where the function's columns differ from the view's. */
  private static final Map<String, String> SOURCES =
      Map.of(
          "LIST_EXTERNAL_FILE_TIME", "LIST_EXTERNAL_FILES_TIME",
          "EXECUTION_STATUS",
              """
              CASE EXECUTION_STATUS WHEN 'FAIL' THEN 'FAILED_WITH_ERROR'
                WHEN 'INCIDENT' THEN 'FAILED_WITH_INCIDENT' ELSE EXECUTION_STATUS END
              """);

  private final Map<String, Value> arguments;
  private final Execution execution;

  private HistoryFunction(Map<String, Value> arguments, Execution execution) {
    this.arguments = arguments;
    this.execution = execution;
  }

  static Relation call(
      String selector, List<Value> positional, Map<String, Value> named, Execution execution) {
    List<String> names =
        Stream.of(selector, START, END, LIMIT, GENERATED).filter(it -> !it.isEmpty()).toList();
    if (positional.size() > names.size() || !names.containsAll(named.keySet())) {
      throw SqlError.compilation(
          ErrorCode.INVALID_ARGUMENT,
          "invalid argument for a QUERY_HISTORY function, which takes " + names);
    }
    Map<String, Value> arguments = new HashMap<>(named);
    for (int i = 0; i < positional.size(); i++) {
      arguments.put(names.get(i), positional.get(i));
    }
    return new HistoryFunction(arguments, execution).relation(selector);
  }

  private Relation relation(String selector) {
    Instant oldest = Instant.now().minus(RETENTION);
    Instant start = time(START);
    Instant end = time(END);
    if ((start != null && start.isBefore(oldest)) || (end != null && end.isBefore(oldest))) {
      throw new SqlError(
          ErrorCode.HISTORY_TOO_OLD, "Cannot retrieve data from more than 7 days ago.");
    }
    String running = HistoryRow.IS_UNFINISHED;
    String range = "END_TIME >= " + Value.of(requireNonNullElse(start, oldest)).sql();
    List<String> conditions = new ArrayList<>();
    conditions.add(
        end == null
            ? "(" + range + " OR " + running + ")"
            : range + " AND NOT " + running + " AND END_TIME <= " + Value.of(end).sql());
    if (!String.valueOf(argument(GENERATED)).equalsIgnoreCase("true")) {
      conditions.add("NOT IS_CLIENT_GENERATED_STATEMENT");
    }
    if (!selector.isEmpty()) {
      conditions.add(selector + " = " + Value.of(selected(selector)).sql());
    }
    String columns =
        COLUMNS.stream()
            .map(column -> SOURCES.getOrDefault(column.name(), column.name()))
            .collect(Collectors.joining(", "));
    return new Relation(
        "SELECT %s FROM QUERY_HISTORY WHERE %s ORDER BY %s DESC, END_TIME DESC, QUERY_ID DESC LIMIT %s"
            .formatted(columns, String.join(" AND ", conditions), running, limit()),
        COLUMNS);
  }

  private @Nullable Object selected(String selector) {
    Object given = argument(selector);
    if (selector.equals("SESSION_ID")) {
      return requireNonNullElse(given, execution.session().id());
    } else if (given != null) {
      return ObjectName.exact(given.toString());
    }
    return selector.equals("USER_NAME")
        ? execution.session().user()
        : execution.query().context().warehouse();
  }

  private int limit() {
    String limit = Objects.toString(argument(LIMIT), Integer.toString(DEFAULT_LIMIT));
    if (!limit.matches("[1-9]\\d{0,4}") || Integer.parseInt(limit) > MAX_LIMIT) {
      throw SqlError.compilation(
          ErrorCode.INVALID_VALUE,
          "invalid value [" + limit + "] for RESULT_LIMIT, which is from 1 to " + MAX_LIMIT);
    }
    return Integer.parseInt(limit);
  }

  private @Nullable Instant time(String name) {
    Object time = argument(name);
    if (time instanceof OffsetDateTime withOffset) {
      return withOffset.toInstant();
    } else if (time == null || time instanceof Instant) {
      return (Instant) time;
    }
    throw SqlError.compilation(
        ErrorCode.INVALID_ARGUMENT_TYPES,
        "Invalid argument type: " + name + " must be TIMESTAMP_LTZ.");
  }

  private @Nullable Object argument(String name) {
    Value value = arguments.get(name);
    return value == null ? null : execution.storage().evaluate(value);
  }
}
