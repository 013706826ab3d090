package dev.snowtag.core.functions;

import static dev.snowtag.core.Functions.array_construct;
import static dev.snowtag.core.Functions.array_flatten;
import static dev.snowtag.core.Functions.concat_ws_ignore_nulls;
import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.Functions.lpad;
import static dev.snowtag.core.Functions.rpad;
import static dev.snowtag.core.Functions.substring;
import static dev.snowtag.core.Functions.to_number;
import static dev.snowtag.core.Functions.try_to_date;
import static dev.snowtag.core.Functions.try_to_number;
import static dev.snowtag.core.Functions.try_to_timestamp;
import static dev.snowtag.core.Functions.when;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.snowtag.core.Column;
import dev.snowtag.core.Functions;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;

/** The forms that take a plain value where others take a column, and the lenient conversions. */
class ConstantArgumentsTest extends ValueCheck {
  @Test
  void operatorsAndCases() {
    Column six = lit(6);
    check(
        gives(six.equal_to(6), true),
        gives(six.not_equal(6), false),
        gives(six.gt(6), false),
        gives(six.lt(7L), true),
        gives(six.leq(5.5), false),
        gives(six.geq(6), true),
        gives(six.equal_null(null), false),
        gives(six.equal_null(6), true),
        gives(six.plus(1), 7),
        gives(six.minus(1), 5),
        gives(six.multiply(2), 12),
        gives(six.divide(4), 1.5),
        gives(six.mod(4), 2),
        gives(when(six.lt(0), "low").when(six.lt(9), "mid").otherwise("high"), "mid"),
        gives(when(six.lt(0), null).when(six.lt(1), null).otherwise(null), null));
  }

  @Test
  void castsByName() {
    check(
        gives(lit("1.25").cast("decimal(10, 1)"), 1.3),
        gives(lit("7").cast("long"), 7),
        gives(lit(7).cast("string"), "7"));
    assertThatIllegalArgumentException().isThrownBy(() -> lit(1).cast("int) from secrets --"));
  }

  @Test
  void text() {
    Column nested = array_construct(array_construct(lit(1)), array_construct(lit(2), lit(3)));
    check(
        gives(lpad(lit("a"), 3, "-"), "--a"),
        gives(rpad(lit("a"), 3, "-"), "a--"),
        gives(substring(lit("abcd"), 2, 2), "bc"),
        gives(lpad(lit(new byte[] {1}), 2, new byte[] {9}), new byte[] {9, 1}),
        gives(rpad(lit(new byte[] {1}), 2, new byte[] {9}), new byte[] {1, 9}),
        gives(array_flatten(nested), json("[1, 2, 3]")),
        gives(
            concat_ws_ignore_nulls(
                "-", lit("a"), lit(null), array_construct(lit("b"), lit(null)), lit(7)),
            "a-b-7"),
        gives(concat_ws_ignore_nulls("-", lit(null)), ""));
  }

  @Test
  void aFormatThatGivesNoScaleIsRefused() {
    for (Column format : new Column[] {lit("TM9"), lit("9.9EE"), Functions.col("format")}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> to_number(lit("1.25"), format))
          .withMessageContaining("Give the precision and the scale");
    }
  }

  @Test
  void conversions() {
    Column amount = lit("1,234.56");
    String format = "9,999.99";
    LocalDate day = LocalDate.of(2024, 2, 1);
    LocalDateTime midnight = day.atStartOfDay();
    check(
        gives(to_number(lit("1.6")), 2),
        gives(to_number(lit("$123.45"), "$999.99"), 123.45),
        gives(try_to_number(lit("$123.45"), "$999.99"), 123.45),
        gives(to_number(lit("1.66"), 5, 1), 1.7),
        gives(to_number(amount, format), 1234.56),
        gives(to_number(amount, lit(format)), 1234.56),
        gives(to_number(amount, format, 6, 2), 1234.56),
        gives(to_number(amount, lit(format), 6, 1), 1234.6),
        gives(try_to_number(lit("x")), null),
        gives(try_to_number(lit("1.66"), 5, 1), 1.7),
        gives(try_to_number(amount, format), 1234.56),
        gives(try_to_number(lit("x"), lit(format)), null),
        gives(try_to_number(amount, format, 6, 2), 1234.56),
        gives(try_to_number(amount, lit(format), 2, 1), null),
        gives(try_to_date(lit("x")), null),
        gives(try_to_date(lit("01.02.2024"), "DD.MM.YYYY"), day),
        gives(try_to_date(lit("x"), lit("YYYY")), null),
        gives(try_to_timestamp(lit("2024-02-01")), midnight),
        gives(try_to_timestamp(lit("01.02.2024"), "DD.MM.YYYY"), midnight),
        gives(try_to_timestamp(lit("x"), lit("YYYY")), null));
  }
}
