package dev.snowtag.core;

import dev.snowtag.core.internal.expr.NumberFormats;
import dev.snowtag.core.types.DecimalType;

/** The {@link Functions} on numbers and bits. */
final class MathFunctions {
  public static Column abs(Column col) {
    return scalar("abs", col);
  }

  public static Column acos(Column col) {
    return scalar("acos", col);
  }

  public static Column asin(Column col) {
    return scalar("asin", col);
  }

  public static Column atan(Column col) {
    return scalar("atan", col);
  }

  /** The angle of the point (x, y), in radians. */
  public static Column atan2(Column y, Column x) {
    return scalar("atan2", y, x);
  }

  public static Column bitnot(Column col) {
    return scalar("bitnot", col);
  }

  public static Column bitshiftleft(Column col, Column numBits) {
    return scalar("bitshiftleft", col, numBits);
  }

  public static Column bitshiftright(Column col, Column numBits) {
    return scalar("bitshiftright", col, numBits);
  }

  public static Column ceil(Column col) {
    return scalar("ceil", col);
  }

  public static Column cos(Column col) {
    return scalar("cos", col);
  }

  public static Column cosh(Column col) {
    return scalar("cosh", col);
  }

  public static Column degrees(Column radians) {
    return scalar("degrees", radians);
  }

  /** The quotient, or 0 where the divisor is 0. */
  public static Column div0(Column dividend, Column divisor) {
    return scalar("div0", dividend, divisor);
  }

  public static Column exp(Column col) {
    return scalar("exp", col);
  }

  public static Column factorial(Column col) {
    return scalar("factorial", col);
  }

  public static Column floor(Column col) {
    return scalar("floor", col);
  }

  public static Column log(Column base, Column col) {
    return scalar("log", base, col);
  }

  public static Column log10(Column col) {
    return log(Column.of(10), col);
  }

  public static Column log10(String colName) {
    return log10(named(colName));
  }

  /** The natural logarithm of one more than the value. */
  public static Column log1p(Column col) {
    return scalar("ln", Column.of(1).plus(col));
  }

  public static Column log1p(String colName) {
    return log1p(named(colName));
  }

  public static Column negate(Column col) {
    return col.unary_minus();
  }

  /** The power. In the other forms, a string names a column. */
  public static Column pow(Column base, Column exponent) {
    return scalar("pow", base, exponent);
  }

  public static Column pow(Column base, String exponent) {
    return pow(base, named(exponent));
  }

  public static Column pow(String base, Column exponent) {
    return pow(named(base), exponent);
  }

  public static Column pow(String base, String exponent) {
    return pow(named(base), named(exponent));
  }

  public static Column pow(Column base, Double exponent) {
    return scalar("pow", base, exponent);
  }

  public static Column pow(String base, Double exponent) {
    return pow(named(base), exponent);
  }

  public static Column pow(Double base, Column exponent) {
    return scalar("pow", base, exponent);
  }

  public static Column pow(Double base, String exponent) {
    return pow(base, named(exponent));
  }

  public static Column radians(Column degrees) {
    return scalar("radians", degrees);
  }

  /** Rounds to that many digits after the point, halves away from zero. */
  public static Column round(Column col, Column scale) {
    return scalar("round", col, scale);
  }

  public static Column round(Column col, int scale) {
    return scalar("round", col, scale);
  }

  public static Column round(Column col) {
    return round(col, 0);
  }

  public static Column shiftleft(Column col, int numBits) {
    return scalar("bitshiftleft", col, numBits);
  }

  public static Column shiftright(Column col, int numBits) {
    return scalar("bitshiftright", col, numBits);
  }

  /** -1, 0 or 1. */
  public static Column sign(Column col) {
    return scalar("sign", col);
  }

  /** The same as {@link #sign}. */
  public static Column signum(Column col) {
    return sign(col);
  }

  public static Column sin(Column col) {
    return scalar("sin", col);
  }

  public static Column sinh(Column col) {
    return scalar("sinh", col);
  }

  public static Column sqrt(Column col) {
    return scalar("sqrt", col);
  }

  public static Column tan(Column col) {
    return scalar("tan", col);
  }

  public static Column tanh(Column col) {
    return scalar("tanh", col);
  }

  public static Column to_decimal(Column col, int precision, int scale) {
    return scalar("to_decimal", col, bare(precision), bare(scale));
  }

  /** A NUMBER, by default of 38 digits and no fraction. */
  public static Column to_number(Column col) {
    return scalar("to_number", col);
  }

  public static Column to_number(Column col, int precision, int scale) {
    return scalar("to_number", col, precision, scale);
  }

  /** A NUMBER with as many digits after the point as the format, which is a constant, has. */
  public static Column to_number(Column col, Column format) {
    return to_number(col, format, DecimalType.MAX_PRECISION, NumberFormats.scale(format.expr()));
  }

  public static Column to_number(Column col, Column format, int precision, int scale) {
    return scalar("to_number", col, format, precision, scale);
  }

  public static Column to_number(Column col, String format) {
    return to_number(col, Column.of(format));
  }

  public static Column to_number(Column col, String format, int precision, int scale) {
    return scalar("to_number", col, format, precision, scale);
  }

  /** As {@link #to_number(Column)}, but NULL for text that is none. */
  public static Column try_to_number(Column col) {
    return scalar("try_to_number", col);
  }

  public static Column try_to_number(Column col, int precision, int scale) {
    return scalar("try_to_number", col, precision, scale);
  }

  public static Column try_to_number(Column col, Column format) {
    return try_to_number(
        col, format, DecimalType.MAX_PRECISION, NumberFormats.scale(format.expr()));
  }

  public static Column try_to_number(Column col, Column format, int precision, int scale) {
    return scalar("try_to_number", col, format, precision, scale);
  }

  public static Column try_to_number(Column col, String format) {
    return try_to_number(col, Column.of(format));
  }

  public static Column try_to_number(Column col, String format, int precision, int scale) {
    return scalar("try_to_number", col, format, precision, scale);
  }

  /** Cuts a number to that many digits after the point. */
  public static Column trunc(Column col, Column scale) {
    return scalar("trunc", col, scale);
  }
}
