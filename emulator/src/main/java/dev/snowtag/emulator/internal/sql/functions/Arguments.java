package dev.snowtag.emulator.internal.sql.functions;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The arguments of one call, with the checks that functions make on them. */
public record Arguments(String function, List<Value> values) {
  static final int MANY = Integer.MAX_VALUE;
  private static final Pattern LONGER_IN_SNOWFLAKE =
      Pattern.compile(
          "INITCAP/2|M(IN|AX)_BY/3|(TRY_)?BASE64_\\w+/[23]|REGEXP_INSTR/7|TO_(DOUBLE|GEO\\w+)/[23]|TRY_TO_DOUBLE/2");

  static String joined(List<Value> values, String separator) {
    return values.stream().map(Value::sql).collect(Collectors.joining(separator));
  }

  int size() {
    return values.size();
  }

  public Value get(int index) {
    return values.get(index);
  }

  Value as(int index, SqlType type) {
    return Casts.coerce(get(index), type);
  }

  List<Value> from(int index) {
    return values.subList(index, size());
  }

  public void requireCount(int least, int most) {
    if (size() > most && LONGER_IN_SNOWFLAKE.matcher(function + "/" + size()).matches()) {
      throw SqlError.unsupported(function + " with " + size() + " arguments");
    } else if (size() < least || size() > most) {
      boolean few = size() < least;
      throw SqlError.compilation(
          few ? ErrorCode.TOO_FEW_ARGUMENTS : ErrorCode.TOO_MANY_ARGUMENTS,
          "%s arguments for function [%s], expected %s, got %s"
              .formatted(few ? "not enough" : "too many", function, few ? least : most, size()));
    }
  }

  /** An argument that the emulator needs as a string literal. */
  public String text(int index) {
    if (get(index).constant() instanceof String text) {
      return text;
    }
    throw notConstant(index);
  }

  /** An optional argument that the emulator needs as a number literal. */
  public int integer(int index, int absent) {
    if (index >= size()) {
      return absent;
    } else if (get(index).constant() instanceof BigDecimal number) {
      return number.intValue();
    }
    throw notConstant(index);
  }

  SqlError wrongTypes() {
    String types =
        values.stream().map(value -> value.type().toString()).collect(Collectors.joining(", "));
    return SqlError.compilation(
        ErrorCode.INVALID_ARGUMENT_TYPES,
        "Invalid argument types for function '" + function + "': (" + types + ")");
  }

  private SqlError notConstant(int index) {
    return SqlError.unsupported(function + " with no constant as argument " + (index + 1));
  }
}
