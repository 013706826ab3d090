package dev.snowtag.cli.source.files;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as Snowflake writes them and as spreadsheets save them. */
final class Numbers {
  private static final Pattern SPACES = Pattern.compile("[\\h'’]");
  private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?");
  private static final Pattern POINT_GROUPS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+(,\\d*)?");
  private static final Pattern ONE_GROUP = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private static final Pattern PLAIN_FRACTION = Pattern.compile("\\d+[.,]\\d+");

  /** Stands for the decimal mark of a file that has nothing to tell it by. */
  private static final char UNKNOWN = '?';

  private final char separator;
  private final boolean learning;
  private char decimalMark;
  private boolean guessed;

  /**
   * @param decimalMark null to learn it from the file, and to guess until then
   */
  Numbers(char separator, @Nullable Character decimalMark) {
    this.separator = separator;
    this.learning = decimalMark == null;
    this.decimalMark = decimalMark == null ? UNKNOWN : decimalMark;
  }

  /** Whether a value such as 1.200 came before anything showed what the point means. */
  boolean hasGuessed() {
    return guessed;
  }

  /** For reading the file again, with what has been learnt of it. */
  Numbers settled() {
    return new Numbers(separator, decimalMark);
  }

  /** No count has three decimals, so 1,234 and 1.234 are 1234. */
  long count(String text) {
    try {
      return notNegative(
          isDigits(text, 0, text.length()) ? Long.parseLong(text) : parse(text).longValueExact());
    } catch (ArithmeticException e) {
      throw new BadCell("is not a whole number");
    }
  }

  long millis(String text) {
    return notNegative(signedMillis(text));
  }

  /** A fraction of a millisecond is rounded. */
  long signedMillis(String text) {
    return isDigits(text, 0, text.length())
        ? Long.parseLong(text)
        : Math.round(fraction(text, true).doubleValue());
  }

  /** Credits, in a form that SQL reads. */
  String decimal(String text) {
    return fraction(text, false).toString();
  }

  private BigDecimal fraction(String text, boolean usuallyWhole) {
    if (!ONE_GROUP.matcher(text).matches()) {
      if (learning && PLAIN_FRACTION.matcher(text).matches()) {
        decimalMark = text.contains(",") ? ',' : '.';
      }
      return parse(text);
    }
    char mark = text.charAt(text.length() - 4);
    boolean isDecimal = mark == decimalMark;
    if (decimalMark == UNKNOWN) {
      guessed = true;
      // Spreadsheets separate with semicolons where the comma is the decimal mark.
      isDecimal = !usuallyWhole && (mark == '.' || separator == ';');
      boolean unclear = usuallyWhole ? separator == ',' && mark == '.' : !isDecimal;
      if (unclear && !learning) {
        throw new BadCell(
            usuallyWhole
                ? "could have a decimal or a thousands point. Write it with digits only"
                : "could have a decimal or a thousands comma. Write it with a decimal point");
      }
    }
    return isDecimal ? new BigDecimal(text.replace(',', '.')) : parse(text);
  }

  private static long notNegative(long number) {
    if (number < 0) {
      throw new BadCell("is negative");
    }
    return number;
  }

  /** Whether a spreadsheet has rounded a long identifier to something like 1.23457E+17. */
  boolean isRounded(String text) {
    return !isDigits(text, 0, text.length()) && parse(text).scale() < 0;
  }

  private static BigDecimal parse(String text) {
    String plain = SPACES.matcher(text).replaceAll("");
    if (COMMA_GROUPS.matcher(plain).matches()) {
      plain = plain.replace(",", "");
    } else if (POINT_GROUPS.matcher(plain).matches()) {
      plain = plain.replace(".", "");
    }
    try {
      return new BigDecimal(plain.replace(',', '.'));
    } catch (NumberFormatException e) {
      throw new BadCell("is not a number");
    }
  }

  /** Whether the range is 1 to 18 digits, which always fit a long. */
  private static boolean isDigits(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return to > from && to - from <= 18;
  }
}
