package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.CommonType.number;
import static dev.snowtag.emulator.internal.sql.functions.CommonType.wholeDigits;
import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.util.List;

/** Arithmetic, with Snowflake's rules for the precision and scale of a result. */
final class Arithmetic {
  /** Products and quotients gain digits after the point only up to this many. */
  private static final int SCALE_LIMIT = 12;

  private Arithmetic() {}

  static void register(Registry registry) {
    registry.add("+", 1, 2, Arithmetic::plusOrMinus);
    registry.add("-", 1, 2, Arithmetic::plusOrMinus);
    registry.add("NEGATE", 1, 1, call -> negate(call.get(0)));
    registry.add("*", 2, 2, call -> multiply(call.get(0), call.get(1)));
    registry.add("/", 2, 2, call -> divide(call.get(0), call.get(1)));
    registry.add("% MOD", 2, 2, call -> remainder(call.get(0), call.get(1)));
    registry.add("DIV0 DIV0NULL", 2, 2, Arithmetic::divideOrZero);
    registry.add("ROUND", 1, 3, Arithmetic::round);
    registry.add("FLOOR", 1, 2, call -> rounded("floor", call));
    registry.add("CEIL", 1, 2, call -> rounded("ceil", call));
    registry.add("TRUNC TRUNCATE", 1, 2, Arithmetic::truncate);
    registry.add("UNIFORM", 3, 3, Arithmetic::uniform);
  }

  private static Value plusOrMinus(Arguments call) {
    String operator = call.function();
    boolean minus = operator.equals("-");
    if (call.size() == 1) {
      return minus ? negate(call.get(0)) : Casts.numeric(call.get(0));
    }
    Value left = call.get(0);
    Value right = call.get(1);
    if (left.type().is(Kind.DATE) && right.type().is(Kind.DATE) && minus) {
      return fill(SqlType.number(9, 0), "($1 - $2)", left, right);
    } else if (left.type().is(Kind.DATE) && !right.type().isTemporal()) {
      return fill(
          SqlType.DATE, "($1 " + operator + " CAST($2 AS INTEGER))", left, Casts.numeric(right));
    } else if (right.type().is(Kind.DATE) && left.type().isNumeric() && !minus) {
      return plusOrMinus(new Arguments(operator, List.of(right, left)));
    } else if (left.type().isTemporal() || right.type().isTemporal()) {
      throw call.wrongTypes();
    }
    return sum(operator, Casts.numeric(left), Casts.numeric(right));
  }

  static Value sum(String operator, Value a, Value b) {
    if (eitherIsFloat(a, b)) {
      return inFloats(operator, a, b);
    }
    SqlType both = CommonType.of(List.of(a, b));
    SqlType type = number(wholeDigits(both) + 1, both.scale());
    return fill(type, widened(operator, a, b, roomFor(type), roomFor(type)), a, b);
  }

  static Value negate(Value operand) {
    Value number = Casts.numeric(operand);
    if (number.constant() instanceof BigDecimal constant) {
      return Casts.cast(Value.of(constant.negate()), number.type());
    }
    return fill(number.type(), "(- CAST($1 AS " + roomFor(number.type()) + "))", number);
  }

  static Value multiply(Value left, Value right) {
    Value a = Casts.numeric(left);
    Value b = Casts.numeric(right);
    if (eitherIsFloat(a, b)) {
      return inFloats("*", a, b);
    }
    int first = a.type().scale();
    int second = b.type().scale();
    int scale = Math.min(first + second, Math.max(Math.max(first, second), SCALE_LIMIT));
    SqlType type = number(wholeDigits(a.type()) + wholeDigits(b.type()), scale);
    String product =
        scale == 0
            ? widened("*", a, b, roomFor(type), roomFor(type))
            : widened("*", a, b, "DECIMAL(38," + first + ")", "DECIMAL(38," + second + ")");
    return fill(
        type,
        scale == first + second ? product : "CAST(" + product + " AS " + type.storage() + ")",
        a,
        b);
  }

  static Value divide(Value left, Value right) {
    Value a = Casts.numeric(left);
    Value b = Casts.numeric(right);
    if (eitherIsFloat(a, b)) {
      return inFloats("/", a, b);
    }
    int first = a.type().scale();
    return divide(a, b, Math.max(first, Math.min(first + 6, SCALE_LIMIT)), true);
  }

  /** The quotient of two NUMBERs, rounded or cut to this many decimals. */
  static Value divide(Value a, Value b, int scale, boolean rounded) {
    int digits = rounded ? scale + 1 : scale;
    int first = a.type().scale();
    int second = b.type().scale();
    SqlType type = number(wholeDigits(a.type()) + second, scale);
    // DuckDB divides decimals as doubles. So divide integers, to one more digit, and round that.
    return fill(
        type,
        "CAST(CAST($1 * %s // $2 AS DECIMAL(38,0)) * %s AS %s)"
            .formatted(powerOfTen(digits - first + second), powerOfTen(-digits), type.storage()),
        unscaled(a),
        unscaled(b));
  }

  private static Value unscaled(Value number) {
    return fill(
        SqlType.INTEGER,
        number.type().scale() == 0
            ? "CAST($1 AS HUGEINT)"
            : "CAST(replace($1::DECIMAL(38,"
                + number.type().scale()
                + ")::VARCHAR, '.', '') AS HUGEINT)",
        number);
  }

  private static String powerOfTen(int exponent) {
    return BigDecimal.ONE.scaleByPowerOfTen(exponent).toPlainString();
  }

  private static Value remainder(Value left, Value right) {
    List<Value> both = Casts.unify(List.of(Casts.numeric(left), Casts.numeric(right)));
    return fill(both.get(0).type(), "($1 % $2)", both);
  }

  private static Value divideOrZero(Arguments call) {
    Value dividend = Casts.numeric(call.get(0));
    Value divisor = Casts.numeric(call.get(1));
    Value quotient = divide(dividend, fill(divisor.type(), "nullif($1, 0)", divisor));
    return fill(
        quotient.type(),
        "CASE WHEN %s = 0 AND $1 IS NOT NULL THEN CAST(0 AS %s) ELSE $3 END"
            .formatted(
                call.function().equals("DIV0") ? "$2" : "coalesce($2, 0)",
                quotient.type().storage()),
        dividend,
        divisor,
        quotient);
  }

  private static Value round(Arguments call) {
    if (call.size() == 3 && !call.text(2).equalsIgnoreCase("HALF_AWAY_FROM_ZERO")) {
      throw SqlError.unsupported("ROUND with " + call.text(2));
    }
    return rounded("round", call);
  }

  private static Value truncate(Arguments call) {
    return call.get(0).type().isTemporal() && call.size() == 2
        ? DateFunctions.truncate(DatePart.named(call.text(1)), call.get(0))
        : rounded("trunc", call);
  }

  private static Value rounded(String function, Arguments call) {
    Value number = Casts.numeric(call.get(0));
    SqlType from = number.type();
    boolean fixedDigits = call.size() == 1 || call.get(1).constant() != null;
    if (!fixedDigits) {
      Value result =
          fill(
              SqlType.FLOAT,
              "(" + function + "($1 * pow(10, $2)) / pow(10, $2))",
              Casts.cast(number, SqlType.FLOAT),
              call.as(1, SqlType.FLOAT));
      return Casts.cast(
          result, from.is(Kind.FLOAT) ? from : number(wholeDigits(from) + 1, from.scale()));
    }
    int digits = Math.max(-37, Math.min(37, call.integer(1, 0)));
    if (from.is(Kind.NUMBER) && digits >= from.scale()) {
      return number;
    }
    SqlType type = from.is(Kind.FLOAT) ? from : number(wholeDigits(from) + 1, Math.max(0, digits));
    String operand = from.is(Kind.FLOAT) ? "$1" : "CAST($1 AS DECIMAL(38," + from.scale() + "))";
    String result;
    if (digits == 0) {
      result = function + "(" + operand + ")";
    } else if (function.equals("round")) {
      result = "round(" + operand + ", " + digits + ")";
    } else {
      String back = from.is(Kind.FLOAT) ? "/ " + powerOfTen(digits) : "* " + powerOfTen(-digits);
      result = function + "(" + operand + " * " + powerOfTen(digits) + ") " + back;
    }
    return fill(type, "CAST(" + result + " AS " + type.storage() + ")", number);
  }

  private static Value uniform(Arguments call) {
    List<Value> bounds =
        Casts.unify(List.of(Casts.numeric(call.get(0)), Casts.numeric(call.get(1))));
    SqlType type = bounds.get(0).type();
    String spread =
        type.is(Kind.NUMBER) && type.scale() == 0
            ? "$1 + CAST(hash($3) AS HUGEINT) % (CAST($2 AS HUGEINT) - CAST($1 AS HUGEINT) + 1)"
            : "$1 + sf_fraction($3) * ($2 - $1)";
    return fill(
        type,
        "CAST(" + spread + " AS " + type.storage() + ")",
        bounds.get(0),
        bounds.get(1),
        call.get(2));
  }

  /** DuckDB computes in the wider operand's type. Widening the shorter one keeps chains shallow. */
  private static String widened(
      String operator, Value a, Value b, String roomForA, String roomForB) {
    return a.sql().length() < b.sql().length()
        ? "(CAST($1 AS " + roomForA + ") " + operator + " $2)"
        : "($1 " + operator + " CAST($2 AS " + roomForB + "))";
  }

  /** A DuckDB type in which a result of this type cannot overflow. */
  private static String roomFor(SqlType type) {
    boolean small = type.is(Kind.NUMBER) && type.scale() == 0 && type.precision() <= 18;
    return small ? "BIGINT" : type.storage();
  }

  private static boolean eitherIsFloat(Value a, Value b) {
    return a.type().is(Kind.FLOAT) || b.type().is(Kind.FLOAT);
  }

  private static Value inFloats(String operator, Value a, Value b) {
    SqlType type = SqlType.FLOAT;
    return fill(type, "($1 " + operator + " $2)", Casts.cast(a, type), Casts.cast(b, type));
  }
}
