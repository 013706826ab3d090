package dev.snowtag.emulator.internal.files.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The characters that shape a CSV file. Each is empty for NONE.
 *
 * @param escape the escape character inside an enclosure
 * @param bareEscape the escape character outside one
 */
public record CsvDialect(
    String fieldDelimiter,
    String recordDelimiter,
    String enclosure,
    String escape,
    String bareEscape,
    Charset charset,
    long skippedLines) {

  private static final int LONGEST_DELIMITER = 20;
  private static final Pattern CODE =
      Pattern.compile("(?:0x|\\\\x)(\\p{XDigit}{2})|\\\\[0-3][0-7]{2}|\\\\[tnr]");

  public static CsvDialect of(Options options) {
    CsvDialect csv =
        new CsvDialect(
            characters(options, "FIELD_DELIMITER", ",", LONGEST_DELIMITER),
            characters(options, "RECORD_DELIMITER", "\n", LONGEST_DELIMITER),
            characters(options, "FIELD_OPTIONALLY_ENCLOSED_BY", "", 1),
            characters(options, "ESCAPE", "", 1),
            characters(options, "ESCAPE_UNENCLOSED_FIELD", "\\", 1),
            charset(options),
            options.number("SKIP_HEADER", 0));
    String field = csv.fieldDelimiter;
    String record = csv.recordDelimiter;
    if (!Set.of("", "\"", "'").contains(csv.enclosure)) {
      throw options.invalid("FIELD_OPTIONALLY_ENCLOSED_BY");
    } else if (!field.isEmpty()
        && !record.isEmpty()
        && (field.contains(record) || record.contains(field))) {
      throw SqlError.compilation(
          ErrorCode.INVALID_VALUE,
          "Neither of FIELD_DELIMITER and RECORD_DELIMITER may contain the other.");
    } else if (csv.skippedLines > 0 && options.flag("PARSE_HEADER", false)) {
      throw SqlError.compilation(
          ErrorCode.INVALID_VALUE, "SKIP_HEADER is not supported when PARSE_HEADER is TRUE.");
    }
    return csv;
  }

  private static String characters(Options options, String name, String absent, int mostBytes) {
    String text = options.text(name);
    if (text == null || text.equalsIgnoreCase("NONE")) {
      return text == null ? absent : "";
    }
    String decoded = CODE.matcher(text).replaceAll(code -> Matcher.quoteReplacement(decode(code)));
    // Codes such as \xC2\xA2 are the bytes of one character.
    String joined = new String(decoded.getBytes(ISO_8859_1), UTF_8);
    String value =
        new String(joined.getBytes(UTF_8), ISO_8859_1).equals(decoded) ? joined : decoded;
    if (value.length() > mostBytes || (mostBytes == 1 && value.getBytes(UTF_8).length > 1)) {
      throw options.invalid(name);
    }
    return value;
  }

  private static String decode(MatchResult code) {
    return code.group(1) == null
        ? code.group().translateEscapes()
        : Character.toString(HexFormat.fromHexDigits(code.group(1)));
  }

  /** Snowflake's names are Java's without the punctuation. */
  private static Charset charset(Options options) {
    String name = bare(options.keyword("ENCODING", "UTF8"));
    return name.equals("UTF8")
        ? UTF_8
        : Charset.availableCharsets().values().stream()
            .filter(charset -> bare(charset.name()).equals(name))
            .findFirst()
            .orElseThrow(() -> options.invalid("ENCODING"));
  }

  private static String bare(String charsetName) {
    return charsetName.toUpperCase(Locale.ROOT).replaceAll("^X-|[-_]", "");
  }
}
