package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Template.fill;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the digits of a variant's numbers, and the types that JSON lacks. DuckDB's JSON functions
 * rewrite any fraction as a DOUBLE, but copy a number that is too large for one. So three kinds of
 * value are stored with a huge exponent as a mark, which comes off wherever a variant becomes text
 * or a number.
 */
public final class VariantNumbers {
  /** Follows a long or tiny fraction. {@code macros.sql} spells the marks too. */
  private static final String FRACTION = "E+0999";

  /** Follows a double, which is written as a 1 and then its bits. */
  private static final String DOUBLE = "E+0888";

  /**
   * Follows a value that JSON would make a string: a 1, its place in {@link #TYPED}, and its text
   * in hex.
   */
  private static final String TEXT = "E+0777";

  /** The characters of such a text whose hex has a letter, and those that stand in for them. */
  private static final String LETTERED = "-:.+Z";

  private static final String STAND_INS = "!#%&P";

  /** {@code sf_typeof} has the same list. */
  static final List<SqlType.Kind> TYPED =
      List.of(
          SqlType.Kind.BINARY,
          SqlType.Kind.DATE,
          SqlType.Kind.TIME,
          SqlType.Kind.TIMESTAMP_NTZ,
          SqlType.Kind.TIMESTAMP_LTZ,
          SqlType.Kind.TIMESTAMP_TZ);

  private static final Pattern REWRITTEN_BY_DUCKDB = Pattern.compile("[\\d.]{16}|\\.0{5}");
  private static final Pattern MARKED =
      Pattern.compile("-?[\\d.]+E\\+0999|1\\d{1,20}E\\+0888|1\\d+E\\+0777");

  /** Takes what Snowflake does beyond the standard. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_MISSING_VALUES)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /**
   * What Snowflake reads and Jackson has no feature for, after the strings that are passed over.
   */
  private static final Pattern LOOSE =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'"
              + "|(?i)\\b(true|false|null|undefined)\\b(?!\\s*:)|(,)\\s*}");

  private VariantNumbers() {}

  /** JSON text as a variant. */
  public static Value marked(String json) {
    return fill(SqlType.VARIANT, "CAST(sf_marked($1) AS JSON)", new Value(json, SqlType.VARCHAR));
  }

  /** The text of a date, a time or a binary value as a variant that knows its type. */
  static Value typed(Value text, SqlType.Kind kind) {
    return fill(
        SqlType.VARIANT,
        "CAST('1%s' || hex(translate($1, '%s', '%s')) || '%s' AS JSON)"
            .formatted(TYPED.indexOf(kind), LETTERED, STAND_INS, TEXT),
        text);
  }

  /** A variant as JSON text. */
  public static Value unmarked(Value variant) {
    return fill(SqlType.VARCHAR, "sf_json_text($1)", variant);
  }

  /** A stored number as Snowflake prints it, which for a double is with 16 digits. */
  public static String shown(String number) {
    if (number.endsWith(TEXT)) {
      StringBuilder text = new StringBuilder("\"");
      for (int at = 2; at < number.length() - TEXT.length(); at += 2) {
        char written = (char) HexFormat.fromHexDigits(number, at, at + 2);
        int standIn = STAND_INS.indexOf(written);
        text.append(standIn < 0 ? written : LETTERED.charAt(standIn));
      }
      return text.append('"').toString();
    } else if (!number.endsWith(DOUBLE)) {
      return number.replace(FRACTION, "");
    }
    double value = toDouble(number);
    // A BigDecimal is rounded from all the double's digits, but has no negative zero.
    return value == 0
        ? String.format(Locale.ROOT, "%.15e", value)
        : String.format(Locale.ROOT, "%.15e", new BigDecimal(value));
  }

  /** Whether {@link #shown} may drop a digit or a type in this text. */
  public static boolean isLossy(String text) {
    return text.contains(DOUBLE) || text.contains(TEXT);
  }

  /** The functions of text that the macros call, by name. */
  public static Map<String, UnaryOperator<String>> forDuckDb() {
    return Map.of(
        "sf_java_marked",
        json -> rewritten(json, VariantNumbers::mark),
        "sf_java_shown",
        json -> rewritten(json, VariantNumbers::shown),
        "sf_java_exact",
        json -> rewritten(json, VariantNumbers::exact),
        "sf_java_comparable",
        json -> rewritten(json, VariantNumbers::comparable),
        "sf_java_parsed",
        VariantNumbers::parsed);
  }

  /** A document with its marks, or an exclamation mark and what is wrong with it. */
  private static String parsed(String text) {
    try {
      return rewritten(
          LOOSE.matcher(text).replaceAll(VariantNumbers::tightened), VariantNumbers::mark);
    } catch (UncheckedIOException e) {
      JsonProcessingException fault = (JsonProcessingException) requireNonNull(e.getCause());
      return "!"
          + fault
              .getOriginalMessage()
              .replaceFirst("^Duplicate field '(.*)'", "duplicate object attribute \"$1\"");
    }
  }

  private static String tightened(MatchResult token) {
    if (token.group(1) != null) {
      return token.group(1).toLowerCase(Locale.ROOT).replace("undefined", "null");
    }
    return token.group(2) == null ? "$0" : "}";
  }

  private static String rewritten(String json, UnaryOperator<String> number) {
    StringWriter text = new StringWriter();
    try (JsonParser in = JSON.createParser(json);
        JsonGenerator out = JSON.createGenerator(text)) {
      do {
        JsonToken token = in.nextToken();
        if (token == null) {
          throw new JsonParseException(in, "no document");
        } else if (token.isNumeric()) {
          out.writeNumber(number.apply(in.getText()));
        } else {
          out.copyCurrentEvent(in);
        }
      } while (!in.getParsingContext().inRoot());
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more than one document in the input");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A number with an exponent, or one that no NUMBER holds, is a double. */
  private static String mark(String number) {
    if (MARKED.matcher(number).matches()) {
      return number;
    }
    double rough = Double.parseDouble(number.replace("INF", "Infinity"));
    if (!Double.isFinite(rough)) {
      return Double.toString(rough);
    }
    String exact =
        number.contains("e") || number.contains("E") ? null : exactly(new BigDecimal(number));
    return exact != null
        ? exact
        : "1" + Long.toUnsignedString(Double.doubleToLongBits(rough)) + DOUBLE;
  }

  private static @Nullable String exactly(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    if (Math.max(0, bare.precision() - bare.scale()) + Math.max(0, bare.scale())
        > SqlType.MAX_PRECISION) {
      return null;
    }
    String text = bare.toPlainString();
    return bare.scale() > 0 && REWRITTEN_BY_DUCKDB.matcher(text).find() ? text + FRACTION : text;
  }

  private static String exact(String number) {
    return number.endsWith(DOUBLE) ? Double.toString(toDouble(number)) : shown(number);
  }

  private static String comparable(String number) {
    return number.endsWith(DOUBLE)
        ? requireNonNullElse(exactly(BigDecimal.valueOf(toDouble(number))), number)
        : number.endsWith(TEXT) ? shown(number) : number;
  }

  private static double toDouble(String marked) {
    return Double.longBitsToDouble(
        Long.parseUnsignedLong(marked, 1, marked.length() - DOUBLE.length(), 10));
  }
}
