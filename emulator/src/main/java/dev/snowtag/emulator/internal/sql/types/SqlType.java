package dev.snowtag.emulator.internal.sql.types;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;

/**
 * A Snowflake data type.
 *
 * @param precision the digits of a NUMBER, or the length of a VARCHAR or BINARY; else 0
 * @param scale the digits after the point of a NUMBER, TIME or timestamp; else 0
 */
public record SqlType(Kind kind, int precision, int scale) {
  /** The families of types. {@code NULL} is that of a bare NULL, and never that of a result. */
  public enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    FLOAT,
    VARCHAR,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP_NTZ,
    TIMESTAMP_LTZ,
    TIMESTAMP_TZ,
    VARIANT,
    OBJECT,
    ARRAY,
    GEOGRAPHY,
    GEOMETRY
  }

  public static final int MAX_PRECISION = 38;

  public static final SqlType NULL = new SqlType(Kind.NULL, 0, 0);
  public static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, 0, 0);
  public static final SqlType INTEGER = number(MAX_PRECISION, 0);
  public static final SqlType FLOAT = new SqlType(Kind.FLOAT, 0, 0);
  public static final SqlType VARCHAR = varchar(16_777_216);
  public static final SqlType BINARY = new SqlType(Kind.BINARY, 8_388_608, 0);
  public static final SqlType DATE = new SqlType(Kind.DATE, 0, 0);
  public static final SqlType TIME = new SqlType(Kind.TIME, 0, 9);
  public static final SqlType TIMESTAMP_NTZ = new SqlType(Kind.TIMESTAMP_NTZ, 0, 9);
  public static final SqlType TIMESTAMP_LTZ = new SqlType(Kind.TIMESTAMP_LTZ, 0, 9);
  public static final SqlType TIMESTAMP_TZ = new SqlType(Kind.TIMESTAMP_TZ, 0, 9);
  public static final SqlType VARIANT = new SqlType(Kind.VARIANT, 0, 0);
  public static final SqlType OBJECT = new SqlType(Kind.OBJECT, 0, 0);
  public static final SqlType ARRAY = new SqlType(Kind.ARRAY, 0, 0);

  public static SqlType number(int precision, int scale) {
    return new SqlType(Kind.NUMBER, precision, scale);
  }

  public static SqlType varchar(int length) {
    return new SqlType(Kind.VARCHAR, length, 0);
  }

  /** Reads a type under any of Snowflake's names for it. */
  public static SqlType parse(String text) {
    TokenCursor cursor = new TokenCursor(text);
    SqlType type = parse(cursor);
    cursor.expectEnd();
    return type;
  }

  /** Takes a type under any of Snowflake's names for it. */
  public static SqlType parse(TokenCursor cursor) {
    return TypeParser.parse(cursor);
  }

  /** The type that a column of this DuckDB type, as JDBC's metadata names it, stands for. */
  public static SqlType ofStorage(String duckType) {
    return switch (duckType.replaceFirst("\\(.*\\)", "")) {
      case "DECIMAL" -> parse(duckType);
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT" -> INTEGER;
      case "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT" -> INTEGER;
      case "BOOLEAN" -> BOOLEAN;
      case "FLOAT", "DOUBLE" -> FLOAT;
      case "VARCHAR", "UUID", "ENUM" -> VARCHAR;
      case "BLOB" -> BINARY;
      case "DATE" -> DATE;
      case "TIME", "TIME_NS" -> TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> TIMESTAMP_NTZ;
      case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ" -> TIMESTAMP_LTZ;
      case "JSON" -> VARIANT;
      case "STRUCT" -> duckType.contains("offset_minutes") ? TIMESTAMP_TZ : OBJECT;
      case "MAP" -> OBJECT;
      default -> {
        if (duckType.endsWith("]")) {
          yield ARRAY;
        }
        throw SqlError.unsupported("values of type " + duckType);
      }
    };
  }

  /** The DuckDB type that holds such values. */
  public String storage() {
    return switch (kind) {
      case NULL, VARCHAR -> "VARCHAR";
      case BOOLEAN, DATE, TIME -> kind.name();
      case NUMBER -> "DECIMAL(" + precision + "," + scale + ")";
      case FLOAT -> "DOUBLE";
      case BINARY -> "BLOB";
      case TIMESTAMP_NTZ -> "TIMESTAMP";
      case TIMESTAMP_LTZ -> "TIMESTAMPTZ";
      case TIMESTAMP_TZ -> "STRUCT(instant TIMESTAMPTZ, offset_minutes INTEGER)";
      case VARIANT, OBJECT, ARRAY, GEOGRAPHY, GEOMETRY -> "JSON";
    };
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isNumeric() {
    return kind == Kind.NUMBER || kind == Kind.FLOAT;
  }

  public boolean isTimestamp() {
    return kind == Kind.TIMESTAMP_NTZ || kind == Kind.TIMESTAMP_LTZ || kind == Kind.TIMESTAMP_TZ;
  }

  /** Whether it is a date, a time or a timestamp. */
  public boolean isTemporal() {
    return isTimestamp() || kind == Kind.DATE || kind == Kind.TIME;
  }

  public boolean isSemiStructured() {
    return kind == Kind.VARIANT || kind == Kind.OBJECT || kind == Kind.ARRAY;
  }

  /** Whether it is a geography or a geometry, which the emulator holds as its GeoJSON. */
  public boolean isShape() {
    return kind == Kind.GEOGRAPHY || kind == Kind.GEOMETRY;
  }

  public boolean isJson() {
    return isSemiStructured() || isShape();
  }

  /** The type as DESCRIBE shows it. */
  @Override
  public String toString() {
    return switch (kind) {
      case NUMBER -> "NUMBER(" + precision + "," + scale + ")";
      case VARCHAR, BINARY -> kind + "(" + precision + ")";
      case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> kind + "(" + scale + ")";
      default -> kind.name();
    };
  }
}
