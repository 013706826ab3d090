package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.lexer.SqlError;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns DuckDB's failures into Snowflake's. */
public final class DuckErrors {
  /** A rule's message may refer to its pattern's groups. */
  private record Rule(Pattern pattern, int code, String sqlState, String message) {
    Rule(String pattern, int code, String sqlState, String message) {
      this(Pattern.compile(pattern), code, sqlState, message);
    }
  }

  private static final String COMPILATION = "SQL compilation error:\n";

  /** What the macro {@code sf_error} raises: Snowflake's code, a bar and the message. */
  private static final Pattern RAISED =
      Pattern.compile("(?s)Could not convert string '(\\d{6})\\|(.*?)' to INT32");

  private static final List<Rule> RULES =
      List.of(
          new Rule("(?i)division by zero", 100051, "22012", "Division by zero"),
          new Rule(
              "NOT NULL constraint failed: \\w+\\.(.*)~",
              100072,
              "22000",
              "NULL result in a non-nullable column $1"),
          new Rule(
              "(?s)Malformed JSON at byte (\\d+) of input: (.*?)\\. ",
              100069,
              "22P02",
              "Error parsing JSON: $2, pos $1"),
          new Rule(
              "(?i)(?:invalid )?date field (?:format|value out of range): \"(.*?)\"",
              100040,
              "22007",
              "Date '$1' is not recognized"),
          new Rule(
              "(?i)(?:invalid )?timestamp field (?:format|value out of range): \"(.*?)\"",
              100035,
              "22007",
              "Timestamp '$1' is not recognized"),
          new Rule(
              "(?:Could not cast|Casting) value \"?([^ \"]+)",
              100039,
              "22003",
              "Numeric value '$1' is out of range"),
          new Rule(
              "Overflow in .*|.*out of range for the destination.*",
              100046,
              "22003",
              "Number out of representable range: $0"),
          new Rule(
              "More than one row returned by a subquery",
              90150,
              "22000",
              "Single-row subquery returns more than one row."),
          new Rule(
              "same target row more than once",
              100090,
              "42P18",
              "Duplicate row detected during DML action"),
          new Rule(
              "must appear in the GROUP BY clause",
              979,
              "42601",
              COMPILATION + "A column that is in no aggregate is not a valid group by expression"),
          new Rule(
              "Table with name \\S+ does not exist",
              2003,
              "42S02",
              COMPILATION + "Object does not exist or not authorized."),
          new Rule("(?i)interrupt", 604, "57014", "SQL execution canceled"),
          new Rule(
              "Transaction.* Error: (.*[Cc]onflict.*)",
              625,
              "57014",
              "Statement aborted, as another transaction holds its rows: $1"),
          new Rule("Map keys must be unique", 100103, "22000", "Duplicate field key"),
          new Rule("Unknown TimeZone '(.*?)'", 100098, "22023", "Unknown timezone: '$1'"),
          new Rule(
              "(?:Not implemented|Parser) Error: (.*)",
              2,
              "0A000",
              "Unsupported feature '$1' in the emulator."),
          new Rule("Binder Error: (.*)", 1044, "42P13", COMPILATION + "$1"),
          new Rule(
              "(?:Conversion|Invalid Input|Out of Range|Syntax) Error: (.*)",
              100000,
              "22000",
              "$1"));

  private DuckErrors() {}

  public static SqlError translate(SQLException failure) {
    String text = String.valueOf(failure.getMessage());
    Matcher raised = RAISED.matcher(text);
    if (raised.find()) {
      int code = Integer.parseInt(raised.group(1));
      return new SqlError(code, sqlState(code), raised.group(2));
    }
    // What follows a blank line quotes the SQL, whose text could match any rule.
    String headline = text.split("\n\n", 2)[0];
    for (Rule rule : RULES) {
      Matcher match = rule.pattern().matcher(headline);
      if (match.find()) {
        StringBuilder message = new StringBuilder();
        match.appendReplacement(message, rule.message());
        return new SqlError(rule.code(), rule.sqlState(), message.substring(match.start()));
      }
    }
    return new SqlError(603, "XX000", "SQL execution internal error:\n" + headline);
  }

  private static String sqlState(int code) {
    return switch (code) {
      case 2 -> "0A000";
      case 100069 -> "22P02";
      case 100037, 100038 -> "22018";
      case 100035, 100040, 100108 -> "22007";
      default -> "22000";
    };
  }
}
