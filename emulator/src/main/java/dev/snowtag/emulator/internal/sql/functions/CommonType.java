package dev.snowtag.emulator.internal.sql.functions;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the type in which values are compared, or in which branches of a result meet. */
public final class CommonType {
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,38}(\\.\\d{1,37})?");

  /** Of two kinds, the later one wins. */
  private static final List<Kind> PRECEDENCE =
      List.of(
          Kind.NULL,
          Kind.VARCHAR,
          Kind.NUMBER,
          Kind.FLOAT,
          Kind.BOOLEAN,
          Kind.BINARY,
          Kind.TIME,
          Kind.DATE,
          Kind.TIMESTAMP_NTZ,
          Kind.TIMESTAMP_LTZ,
          Kind.TIMESTAMP_TZ,
          Kind.OBJECT,
          Kind.ARRAY,
          Kind.VARIANT,
          Kind.GEOGRAPHY,
          Kind.GEOMETRY);

  private CommonType() {}

  public static SqlType of(List<Value> values) {
    boolean hasNumber = values.stream().anyMatch(value -> value.type().is(Kind.NUMBER));
    boolean hasText = values.stream().anyMatch(value -> value.type().is(Kind.VARCHAR));
    SqlType common = SqlType.NULL;
    for (Value value : values) {
      SqlType type = value.type();
      if (hasNumber && type.is(Kind.VARCHAR)) {
        type =
            value.constant() instanceof String text && isNumber(text)
                ? Value.of(new BigDecimal(text)).type()
                : SqlType.number(18, 5);
      } else if (hasText && type.is(Kind.VARIANT)) {
        type = SqlType.VARCHAR;
      }
      common = wider(common, type);
    }
    return common;
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  /** A NUMBER with so many digits before and after the point, or as many as there can be. */
  static SqlType number(int wholeDigits, int scale) {
    return SqlType.number(Math.min(SqlType.MAX_PRECISION, Math.max(1, wholeDigits + scale)), scale);
  }

  static int wholeDigits(SqlType number) {
    return number.precision() - number.scale();
  }

  private static SqlType wider(SqlType a, SqlType b) {
    if (a.kind() != b.kind()) {
      return PRECEDENCE.indexOf(a.kind()) > PRECEDENCE.indexOf(b.kind()) ? a : b;
    }
    int scale = Math.max(a.scale(), b.scale());
    return a.is(Kind.NUMBER)
        ? number(Math.max(wholeDigits(a), wholeDigits(b)), scale)
        : new SqlType(a.kind(), Math.max(a.precision(), b.precision()), scale);
  }
}
