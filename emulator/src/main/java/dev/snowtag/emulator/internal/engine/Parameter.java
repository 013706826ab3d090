package dev.snowtag.emulator.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters that the emulator knows, with Snowflake's defaults. */
public enum Parameter {
  ABORT_DETACHED_QUERY(false, Use.SERVER),
  AUTOCOMMIT(true, Use.DRIVER),
  BINARY_INPUT_FORMAT("HEX", Use.FIXED),
  BINARY_OUTPUT_FORMAT("HEX", Use.DRIVER),
  CLIENT_ENABLE_LOG_INFO_STATEMENT_PARAMETERS(false, Use.DRIVER),
  CLIENT_MEMORY_LIMIT(1536, Use.DRIVER),
  CLIENT_METADATA_REQUEST_USE_CONNECTION_CTX(false, Use.DRIVER),
  CLIENT_METADATA_USE_SESSION_DATABASE(false, Use.DRIVER),
  CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED(false, Use.DRIVER_FIXED),
  CLIENT_PREFETCH_THREADS(4, Use.DRIVER),
  CLIENT_RESULT_CHUNK_SIZE(160, Use.DRIVER),
  CLIENT_RESULT_COLUMN_CASE_INSENSITIVE(false, Use.DRIVER),
  CLIENT_SESSION_KEEP_ALIVE(false, Use.DRIVER),
  CLIENT_SESSION_KEEP_ALIVE_HEARTBEAT_FREQUENCY(3600, Use.SERVER),
  CLIENT_STAGE_ARRAY_BINDING_THRESHOLD(65280, Use.DRIVER),
  CLIENT_TELEMETRY_ENABLED(false, Use.DRIVER_FIXED),
  CLIENT_TIMESTAMP_TYPE_MAPPING("TIMESTAMP_LTZ", Use.DRIVER),
  DATA_RETENTION_TIME_IN_DAYS(1, Use.SERVER),
  DATE_INPUT_FORMAT("AUTO", Use.FIXED),
  DATE_OUTPUT_FORMAT("YYYY-MM-DD", Use.DRIVER),
  DEFAULT_DDL_COLLATION("", Use.FIXED),
  DEFAULT_NULL_ORDERING("LAST", Use.FIXED),
  ENABLE_UNLOAD_PHYSICAL_TYPE_OPTIMIZATION(true, Use.SERVER),
  ERROR_ON_NONDETERMINISTIC_MERGE(true, Use.SERVER),
  ERROR_ON_NONDETERMINISTIC_UPDATE(false, Use.FIXED),
  GEOGRAPHY_OUTPUT_FORMAT("GeoJSON", Use.SERVER),
  GEOMETRY_OUTPUT_FORMAT("GeoJSON", Use.SERVER),
  JDBC_QUERY_RESULT_FORMAT("JSON", Use.SERVER),
  JDBC_TREAT_DECIMAL_AS_INT(true, Use.DRIVER),
  JDBC_TREAT_TIMESTAMP_NTZ_AS_UTC(false, Use.DRIVER),
  JDBC_USE_SESSION_TIMEZONE(true, Use.DRIVER),
  JSON_INDENT(2, Use.FIXED),
  LOCK_TIMEOUT(43200, Use.SERVER),
  LOG_LEVEL("OFF", Use.SERVER),
  MAX_CONCURRENCY_LEVEL(8, Use.SERVER),
  MAX_DATA_EXTENSION_TIME_IN_DAYS(14, Use.SERVER),
  MULTI_STATEMENT_COUNT(1, Use.SERVER),
  NOORDER_SEQUENCE_AS_DEFAULT(true, Use.SERVER),
  QUERY_TAG("", Use.SERVER),
  QUOTED_IDENTIFIERS_IGNORE_CASE(false, Use.FIXED),
  ROWS_PER_RESULTSET(0, Use.SERVER),
  SEARCH_PATH("$current, $public", Use.FIXED),
  SNOWPARK_LAZY_ANALYSIS(true, Use.SERVER),
  /** The emulator's own: see {@link Skips}. */
  SNOWTAG_SKIP_UNSUPPORTED(false, Use.SERVER),
  STATEMENT_QUEUED_TIMEOUT_IN_SECONDS(0, Use.SERVER),
  STATEMENT_TIMEOUT_IN_SECONDS(172800, Use.SERVER),
  TIME_INPUT_FORMAT("AUTO", Use.FIXED),
  TIME_OUTPUT_FORMAT("HH24:MI:SS", Use.DRIVER),
  TIMESTAMP_DAY_IS_ALWAYS_24H(false, Use.FIXED),
  TIMESTAMP_INPUT_FORMAT("AUTO", Use.FIXED),
  TIMESTAMP_LTZ_OUTPUT_FORMAT("", Use.DRIVER),
  TIMESTAMP_NTZ_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3", Use.DRIVER),
  TIMESTAMP_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM", Use.DRIVER),
  TIMESTAMP_TYPE_MAPPING("TIMESTAMP_NTZ", Use.FIXED),
  TIMESTAMP_TZ_OUTPUT_FORMAT("", Use.DRIVER),
  TIMEZONE("America/Los_Angeles", Use.DRIVER),
  TRACE_LEVEL("OFF", Use.SERVER),
  TRANSACTION_ABORT_ON_ERROR(false, Use.FIXED),
  TRANSACTION_DEFAULT_ISOLATION_LEVEL("READ COMMITTED", Use.FIXED),
  TWO_DIGIT_CENTURY_START(1970, Use.FIXED),
  USE_CACHED_RESULT(true, Use.SERVER),
  WEEK_OF_YEAR_POLICY(0, Use.SERVER),
  WEEK_START(0, Use.SERVER);

  private enum Use {
    SERVER,
    /** Every reply tells the driver its value. */
    DRIVER,
    /** The driver is told the default, whatever was set. */
    DRIVER_FIXED,
    /** Another value would change what SQL means, so it is refused. */
    FIXED
  }

  private static final int MAX_TAG_BYTES = 2000;
  private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();
  private static final Map<String, Parameter> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(Parameter::name, parameter -> parameter));

  private final String defaultValue;
  private final String type;
  private final Use use;

  Parameter(Object defaultValue, Use use) {
    this.defaultValue = defaultValue.toString();
    this.type =
        defaultValue instanceof Boolean
            ? "BOOLEAN"
            : defaultValue instanceof Integer ? "NUMBER" : "STRING";
    this.use = use;
  }

  /** The parameter of this name, in any case. */
  public static @Nullable Parameter find(String name) {
    return BY_NAME.get(name.toUpperCase(Locale.ROOT));
  }

  /** Checks the values that a driver sent. It sends many names of its own, which are skipped. */
  public static Map<Parameter, String> known(Map<String, String> values) {
    Map<Parameter, String> known = new EnumMap<>(Parameter.class);
    values.forEach(
        (name, value) -> {
          Parameter parameter = find(name);
          if (parameter != null) {
            known.put(parameter, parameter.check(value));
          }
        });
    return known;
  }

  public String defaultValue() {
    return defaultValue;
  }

  /** BOOLEAN, NUMBER or STRING. */
  public String type() {
    return type;
  }

  /** What a reply tells the driver of this parameter, if anything. */
  public @Nullable Object forDriver(String value) {
    if (use != Use.DRIVER && use != Use.DRIVER_FIXED) {
      return null;
    }
    String told = use == Use.DRIVER ? value : defaultValue;
    return switch (type) {
      case "BOOLEAN" -> Boolean.valueOf(told);
      case "NUMBER" -> Integer.valueOf(told);
      default -> told;
    };
  }

  /** Returns a valid value in its usual spelling, and refuses any other. */
  public String check(String value) {
    if (!isValid(value)) {
      throw SqlError.invalidValue(name(), value);
    } else if (use == Use.FIXED && !value.equalsIgnoreCase(defaultValue)) {
      throw SqlError.unsupported(name() + " = " + value);
    }
    return type.equals("BOOLEAN") ? value.toLowerCase(Locale.ROOT) : value;
  }

  private boolean isValid(String value) {
    return switch (this) {
      // Snowflake's limit is 2,000 "characters". Bytes are the unkinder reading.
      case QUERY_TAG -> value.getBytes(UTF_8).length <= MAX_TAG_BYTES;
      case WEEK_START -> value.matches("[0-7]");
      case WEEK_OF_YEAR_POLICY -> value.matches("[01]");
      case TIMEZONE -> ZONES.contains(value);
      case CLIENT_TIMESTAMP_TYPE_MAPPING -> value.matches("(?i)TIMESTAMP_[LN]TZ");
      case JDBC_QUERY_RESULT_FORMAT -> value.matches("(?i)JSON|ARROW");
      case BINARY_OUTPUT_FORMAT -> value.matches("(?i)HEX|BASE64");
      default ->
          switch (type) {
            case "BOOLEAN" -> value.matches("(?i)true|false");
            case "NUMBER" -> value.matches("\\d{1,9}");
            default -> true;
          };
    };
  }
}
