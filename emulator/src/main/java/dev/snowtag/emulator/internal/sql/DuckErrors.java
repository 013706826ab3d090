package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns DuckDB's failures into Snowflake's. */
public final class DuckErrors {
  /** A rule's message may refer to its pattern's groups. */
  private record Rule(Pattern pattern, ErrorCode code, String message) {
    Rule(String pattern, ErrorCode code, String message) {
      this(Pattern.compile(pattern), code, message);
    }
  }

  private static final String COMPILATION = "SQL compilation error:\n";

  /** What the macro {@code sf_error} raises: an {@link ErrorCode}'s name, a bar and the message. */
  private static final Pattern RAISED =
      Pattern.compile(
          "(?s)Could not convert string '("
              + Arrays.stream(ErrorCode.values()).map(Enum::name).collect(Collectors.joining("|"))
              + ")\\|(.*?)' to INT32");

  private static final List<Rule> RULES =
      List.of(
          new Rule("(?i)division by zero", ErrorCode.DIVISION_BY_ZERO, "Division by zero"),
          new Rule(
              "NOT NULL constraint failed: \\w+\\.\"?(.*)~",
              ErrorCode.NULL_NOT_ALLOWED,
              "NULL result in a non-nullable column $1"),
          new Rule(
              "(?s)Malformed JSON at byte (\\d+) of input: (.*?)\\. ",
              ErrorCode.INVALID_JSON,
              "Error parsing JSON: invalid text, pos $1"),
          new Rule(
              "(?i)(?:invalid )?date field (?:format|value out of range): \"(.*?)\"",
              ErrorCode.INVALID_DATE,
              "Date '$1' is not recognized"),
          new Rule(
              "(?i)(?:invalid )?timestamp field (?:format|value out of range): \"(.*?)\"",
              ErrorCode.INVALID_TIMESTAMP,
              "Timestamp '$1' is not recognized"),
          new Rule(
              "(?:Could not cast|Casting) value \"?([^ \"]+)",
              ErrorCode.NUMBER_OUT_OF_RANGE,
              "Numeric value '$1' is out of range"),
          new Rule(
              "Overflow in .*|.*out of range for the destination.*",
              ErrorCode.OVERFLOW,
              "Number out of representable range"),
          new Rule(
              "More than one row returned by a subquery",
              ErrorCode.SUBQUERY_HAS_MANY_ROWS,
              "Single-row subquery returns more than one row."),
          new Rule(
              "same target row more than once",
              ErrorCode.DUPLICATE_ROW,
              "Duplicate row detected during DML action"),
          new Rule(
              "must appear in the GROUP BY clause",
              ErrorCode.NOT_GROUPED,
              COMPILATION + "A column that is in no aggregate is not a valid group by expression"),
          new Rule(
              "Table with name \\S+ does not exist",
              ErrorCode.TABLE_NOT_FOUND,
              COMPILATION + "Object does not exist or not authorized."),
          new Rule("(?i)interrupt", ErrorCode.CANCELLED, "SQL execution canceled"),
          new Rule(
              "Transaction.* Error: (.*[Cc]onflict.*)",
              ErrorCode.LOCK_NOT_ACQUIRED,
              "Statement aborted, as another transaction holds its rows."),
          new Rule("Map keys must be unique", ErrorCode.DUPLICATE_KEY, "Duplicate field key"),
          new Rule(
              "Unknown TimeZone '(.*?)'", ErrorCode.UNKNOWN_TIME_ZONE, "Unknown timezone: '$1'"),
          new Rule(
              "aggregate function calls cannot be nested|aggregate function calls cannot contain window|window function calls cannot be nested",
              ErrorCode.INVALID_ARGUMENT_TYPES,
              COMPILATION
                  + "An aggregate or window function is nested in one that cannot take it."),
          new Rule(
              "(\\w+(?: BY)?) clause cannot contain (aggregate|window)",
              ErrorCode.INVALID_ARGUMENT_TYPES,
              COMPILATION + "Invalid $2 function in the $1 clause."),
          new Rule(
              "(?i)(?:cannot take|out of range).*(?:logarithm|square root)|is undefined outside|input value .* is out of range",
              ErrorCode.INVALID_DATA,
              "Invalid floating point operation"),
          new Rule(
              "Syntax Error|invalid perl operator|missing [)\\]]|repetition operator|invalid escape sequence|invalid character class|trailing \\\\",
              ErrorCode.INVALID_REGEX,
              "Invalid regular expression"),
          new Rule(
              "(?i)base64",
              ErrorCode.INVALID_DATA,
              "The string is not a legal base64-encoded value"),
          new Rule(
              "(?i)UTF-?8|unicode", ErrorCode.INVALID_DATA, "Invalid UTF8 detected while decoding"),
          new Rule(
              "Out of Memory",
              ErrorCode.INTERNAL,
              "SQL execution internal error:\nThe emulator has reached its memory limit."),
          new Rule(
              "(?:Not implemented|Parser|Binder|Catalog) Error",
              ErrorCode.UNSUPPORTED,
              "Unsupported feature 'this combination of clauses or types' in the emulator."),
          new Rule(
              "(?:Conversion|Invalid Input|Out of Range) Error",
              ErrorCode.INVALID_DATA,
              "A value is invalid or out of range for its type or function."));

  private DuckErrors() {}

  public static SqlError translate(SQLException failure) {
    String text = String.valueOf(failure.getMessage());
    Matcher raised = RAISED.matcher(text);
    if (raised.find()) {
      return new SqlError(ErrorCode.valueOf(raised.group(1)), raised.group(2));
    }
    System.getLogger("dev.snowtag.emulator").log(System.Logger.Level.DEBUG, text);
    // What follows a blank line quotes the SQL, whose text could match any rule.
    String headline = text.split("\n\n", 2)[0];
    for (Rule rule : RULES) {
      Matcher match = rule.pattern().matcher(headline);
      if (match.find()) {
        StringBuilder message = new StringBuilder();
        match.appendReplacement(message, rule.message());
        return new SqlError(rule.code(), message.substring(match.start()));
      }
    }
    return new SqlError(
        ErrorCode.INTERNAL,
        "SQL execution internal error:\nThe logger dev.snowtag.emulator has the cause, at the level DEBUG.");
  }
}
