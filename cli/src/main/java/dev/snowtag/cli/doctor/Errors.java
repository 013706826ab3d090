package dev.snowtag.cli.doctor;

import static java.util.Objects.requireNonNull;

import dev.snowtag.cli.output.Words;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;

/** Turns what a check threw into its line. */
final class Errors {
  static final String REPORT = "Please report this output as a bug.";

  private static final int NO_WAREHOUSE = 606;
  private static final int TIMED_OUT = 630;
  private static final int NOT_PERMITTED = 3001;

  /** Messages quote values, and do not escape the quotes in them. So all after the first goes. */
  private static final Pattern QUOTED = Pattern.compile("(?s)(\\B'|\").*");

  private Errors() {}

  /** An error that says nothing of the thing checked leaves the check unknown. */
  static Check check(String name, Throwable error, String remedy) {
    return switch (code(error)) {
      case NO_WAREHOUSE ->
          Check.unknown(name, "It needs a warehouse.", "See the check named warehouse.");
      case TIMED_OUT -> late(name);
      default -> Check.failed(name, describe(error), remedy);
    };
  }

  /** What a check, or work that it shared, really threw. */
  static Throwable cause(ExecutionException e) {
    Throwable cause = requireNonNull(e.getCause());
    return cause instanceof ExecutionException shared ? cause(shared) : cause;
  }

  static Check late(String name) {
    return Check.unknown(
        name, "No answer in time.", "Give a longer --timeout, or a later --since.");
  }

  static boolean isRefusal(Throwable error) {
    return code(error) == NOT_PERMITTED;
  }

  static String describe(Throwable error) {
    int code = code(error);
    String message = error.getMessage() == null ? error.toString() : error.getMessage();
    return withoutValues(message) + (code > 0 ? " (error " + code + ")" : "");
  }

  static String withoutValues(String message) {
    // The names in a compilation error are its cause, and come from no row.
    String text =
        message.contains("SQL compilation error")
            ? message.replaceAll("'([A-Z_][A-Z0-9_$.]*)'", "$1")
            : message;
    return Words.oneLine(QUOTED.matcher(text).replaceAll("?"));
  }

  private static int code(Throwable error) {
    if (error instanceof SQLException sql) {
      return sql.getErrorCode();
    }
    return error.getCause() == null ? 0 : code(error.getCause());
  }
}
