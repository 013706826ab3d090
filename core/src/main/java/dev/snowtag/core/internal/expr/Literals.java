package dev.snowtag.core.internal.expr;

import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.text.Temporals;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.Variant;
import dev.snowtag.sqltext.SqlStrings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Turns Java values into SQL constants, with no loss of precision. */
public final class Literals {
  public static final Literal NULL = new Literal("NULL");

  private static final int MAX_DIGITS = 38;

  private Literals() {}

  /** The constant for a value. Throws if Snowflake has no type for the value's class. */
  public static Literal of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Integer) {
      return integer(value, "int");
    } else if (value instanceof Long) {
      return integer(value, "bigint");
    } else if (value instanceof Short) {
      return integer(value, "smallint");
    } else if (value instanceof Byte) {
      return integer(value, "tinyint");
    }
    return new Literal(sql(value));
  }

  private static Literal integer(Object value, String type) {
    return new Literal(value + " :: " + type, value.toString());
  }

  private static String sql(Object value) {
    if (value instanceof CharSequence || value instanceof Character) {
      return SqlStrings.quote(value.toString());
    } else if (value instanceof Boolean) {
      return value + " :: boolean";
    } else if (value instanceof Double number) {
      // As a bare constant, Snowflake would read the digits as a NUMBER first.
      boolean plain =
          Double.isFinite(number) && !number.toString().contains("E") && !number.equals(-0.0);
      return (plain ? number.toString() : quoted(number)) + "::DOUBLE";
    } else if (value instanceof Float number) {
      return quoted(number) + " :: FLOAT";
    } else if (value instanceof BigDecimal number) {
      return decimal(number);
    } else if (value instanceof BigInteger number) {
      return decimal(new BigDecimal(number));
    } else if (value instanceof Variant variant) {
      return "parse_json(" + SqlStrings.quote(variant.asJsonString()) + ")";
    } else if (value instanceof Geography shape) {
      return "to_geography(" + SqlStrings.quote(shape.asGeoJSON()) + ")";
    } else if (value instanceof Geometry shape) {
      return "to_geometry(" + SqlStrings.quote(shape.asGeoJSON()) + ")";
    } else if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
    }
    return temporal(value);
  }

  private static String quoted(Number number) {
    return "'" + number.toString().replace("Infinity", "inf") + "'";
  }

  private static String decimal(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    long precision = Math.max((long) number.precision() - number.scale(), 0) + scale;
    if (precision > MAX_DIGITS || scale == MAX_DIGITS) {
      throw new IllegalArgumentException(
          number + " does not fit Snowflake's NUMBER: 38 digits, at most 37 after the point.");
    }
    return number.toPlainString() + " :: NUMBER(" + precision + ", " + scale + ")";
  }

  private static String temporal(Object value) {
    String text = "'" + Temporals.formatAny(value) + "'";
    Object modern = Temporals.modern(value);
    if (value instanceof Timestamp) {
      return "TIMESTAMP " + text;
    } else if (modern instanceof LocalDate) {
      return "DATE " + text;
    } else if (modern instanceof LocalTime) {
      return text + " :: TIME";
    } else if (modern instanceof LocalDateTime) {
      return text + " :: TIMESTAMP_NTZ";
    } else if (modern instanceof Instant) {
      return text + " :: TIMESTAMP_LTZ";
    } else if (modern instanceof OffsetDateTime) {
      return text + " :: TIMESTAMP_TZ";
    }
    throw new IllegalArgumentException(
        "Cannot make a SQL constant from a "
            + value.getClass().getName()
            + ". Use text, a number, a boolean, bytes, a date, a time, a timestamp or a Variant.");
  }
}
