package dev.snowtag.emulator.internal.files.load;

import dev.snowtag.emulator.internal.files.format.Options;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What ON_ERROR says to do with a file that has bad rows.
 *
 * @param threshold the count, or the percentage, that makes COPY skip the file
 */
record OnError(Action action, double threshold) {
  enum Action {
    ABORT,
    CONTINUE,
    SKIP_AT_COUNT,
    SKIP_ABOVE_PERCENT
  }

  private static final Pattern SKIP =
      Pattern.compile("SKIP_FILE_(?:([1-9]\\d{0,14})|(\\d{1,3}(?:\\.\\d+)?)%)");

  static OnError of(Options options) {
    String text = options.keyword("ON_ERROR", "ABORT_STATEMENT");
    Matcher skip = SKIP.matcher(text);
    if (skip.matches()) {
      return skip.group(1) != null
          ? new OnError(Action.SKIP_AT_COUNT, Double.parseDouble(skip.group(1)))
          : new OnError(Action.SKIP_ABOVE_PERCENT, Double.parseDouble(skip.group(2)));
    }
    return switch (text) {
      case "ABORT_STATEMENT" -> new OnError(Action.ABORT, 1);
      case "CONTINUE" -> new OnError(Action.CONTINUE, 0);
      case "SKIP_FILE" -> new OnError(Action.SKIP_AT_COUNT, 1);
      default -> throw options.invalid("ON_ERROR");
    };
  }

  boolean aborts() {
    return action == Action.ABORT;
  }

  /** The number of bad rows at which a file of this many is given up. */
  long limit(long rows) {
    return switch (action) {
      case ABORT, SKIP_AT_COUNT -> (long) threshold;
      case CONTINUE -> Math.max(1, rows);
      case SKIP_ABOVE_PERCENT -> (long) (rows * threshold / 100) + 1;
    };
  }
}
