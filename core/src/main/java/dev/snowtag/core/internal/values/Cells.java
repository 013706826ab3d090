package dev.snowtag.core.internal.values;

import dev.snowtag.core.internal.text.Temporals;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DecimalType;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks local rows against their schema, and spells each value as Snowflake will parse it. */
public final class Cells {
  /** The kinds of column that are spelled differently. */
  public enum Kind {
    WHOLE_NUMBER,
    BOOLEAN,
    DECIMAL,
    DOUBLE,
    TEXT,
    BINARY,
    JSON,
    SHAPE,
    DATE,
    TIME,
    CLOCK_TIMESTAMP,
    MOMENT
  }

  private static final Pattern STRING_OR_LONG_DOUBLE =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(\\d\\.\\d{16,}E-?\\d+)");

  private final StructType schema;
  private final Kind[] kinds;
  private long rowNumber;

  public Cells(StructType schema) {
    if (schema.size() == 0) {
      throw new IllegalArgumentException("A DataFrame needs at least one column.");
    }
    this.schema = schema;
    this.kinds = new Kind[schema.size()];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = kind(schema.get(i).dataType());
    }
  }

  public static Kind kind(DataType type) {
    return switch (type.sql()) {
      case "BYTEINT", "SMALLINT", "INT", "BIGINT" -> Kind.WHOLE_NUMBER;
      case "FLOAT", "DOUBLE" -> Kind.DOUBLE;
      case "BOOLEAN" -> Kind.BOOLEAN;
      case "BINARY" -> Kind.BINARY;
      case "VARIANT", "ARRAY", "OBJECT" -> Kind.JSON;
      case "GEOGRAPHY", "GEOMETRY" -> Kind.SHAPE;
      case "DATE" -> Kind.DATE;
      case "TIME" -> Kind.TIME;
      case "TIMESTAMP", "TIMESTAMP_NTZ" -> Kind.CLOCK_TIMESTAMP;
      case "TIMESTAMP_LTZ", "TIMESTAMP_TZ" -> Kind.MOMENT;
      default -> type instanceof DecimalType ? Kind.DECIMAL : Kind.TEXT;
    };
  }

  public Kind kind(int column) {
    return kinds[column];
  }

  /** The texts of the next row, with null for NULL. */
  public @Nullable String[] next(@Nullable Object[] row) {
    rowNumber++;
    if (row.length != kinds.length) {
      throw new IllegalArgumentException(
          "Row %d has %d values, but the schema has %d columns."
              .formatted(rowNumber, row.length, kinds.length));
    }
    @Nullable String[] texts = new String[kinds.length];
    for (int i = 0; i < texts.length; i++) {
      Object value = row[i];
      texts[i] = value == null ? null : text(value, kinds[i]);
      if (texts[i] == null && (value != null || !schema.get(i).nullable())) {
        throw misfit(value, schema.get(i));
      }
    }
    return texts;
  }

  private IllegalArgumentException misfit(@Nullable Object value, StructField field) {
    String what =
        value == null
            ? "NULL, but the column is not nullable"
            : "the %s %s, which is no %s"
                .formatted(
                    value.getClass().getSimpleName(),
                    Conversions.abbreviate(value),
                    field.dataType().sql());
    return new IllegalArgumentException(
        "Row %d, column %s holds %s.".formatted(rowNumber, field.name(), what));
  }

  /**
   * Null if the value is not of that kind. Text is left for Snowflake to read as a date or time.
   */
  public static @Nullable String text(Object value, Kind kind) {
    return switch (kind) {
      case TEXT -> isText(value) ? plainText(value) : null;
      case WHOLE_NUMBER ->
          value instanceof Long || value instanceof Integer
              ? value.toString()
              : spell(value, BigInteger.class);
      case BOOLEAN -> value instanceof Boolean ? value.toString() : null;
      case DECIMAL -> spell(value, BigDecimal.class);
      case DOUBLE -> value instanceof Number ? floatingPoint(value.toString()) : null;
      case BINARY -> value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : null;
      case JSON -> exactJson(Conversions.variant(value).asJsonString());
      case SHAPE ->
          value instanceof Geography || value instanceof Geometry || value instanceof String
              ? value.toString()
              : null;
      case DATE -> temporal(value, LocalDate.class);
      case TIME -> temporal(value, LocalTime.class);
      case CLOCK_TIMESTAMP -> temporal(value, LocalDateTime.class);
      case MOMENT -> temporal(value, OffsetDateTime.class);
    };
  }

  /**
   * A number with an exponent is a double, which Snowflake prints in a variant with 16 digits. One
   * that needs 17 goes as an exact number; null if NUMBER has no room for it.
   */
  private static @Nullable String exactJson(String json) {
    boolean hasExponent = json.indexOf('E') >= 0;
    StringBuilder exact = new StringBuilder();
    Matcher token = STRING_OR_LONG_DOUBLE.matcher(json);
    while (hasExponent && token.find()) {
      if (token.group(1) != null) {
        BigDecimal number = new BigDecimal(token.group(1));
        if (number.scale() >= DecimalType.MAX_SCALE
            || number.precision() - number.scale() > DecimalType.MAX_PRECISION) {
          return null;
        }
        token.appendReplacement(exact, number.toPlainString());
      }
    }
    return token.appendTail(exact).toString();
  }

  private static boolean isText(Object value) {
    return value instanceof CharSequence
        || value instanceof Character
        || value instanceof Enum
        || value instanceof UUID;
  }

  /** Null for text with half a surrogate pair, which UTF-8 would turn into a question mark. */
  private static @Nullable String plainText(Object value) {
    String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        return null;
      }
      i += Character.charCount(codePoint);
    }
    return text;
  }

  private static String floatingPoint(String text) {
    return text.endsWith("Infinity") ? text.replace("Infinity", "inf") : text;
  }

  private static @Nullable String spell(Object value, Class<? extends Number> type) {
    // Digits past NUMBER's 38 are left for Snowflake to refuse, but a huge exponent is not spelled.
    if (value instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) > 1000) {
      return null;
    }
    Object number = value instanceof Number ? Conversions.convert(value, type) : null;
    if (number instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return number == null ? null : number.toString();
  }

  private static @Nullable String temporal(Object value, Class<?> type) {
    if (value instanceof String text) {
      return text;
    }
    Object converted = Conversions.convert(value, type);
    return converted == null ? null : Temporals.formatAny(converted);
  }
}
