package dev.snowtag.cli.command;

import dev.snowtag.cli.output.Failure;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Trace IDs, as they are typed on the command line. */
public final class TraceIds {
  private static final Pattern TRACE =
      Pattern.compile("(?:\\p{XDigit}{2}-)?(\\p{XDigit}{32})(?:-.*)?");

  private TraceIds() {}

  public static String traceId(String text) {
    return traceIdIn(text)
        .orElseThrow(
            () ->
                Failure.badInput(
                    "\"" + text + "\" is not a trace ID: it should have 32 hex digits."));
  }

  public static Optional<String> traceIdIn(String text) {
    Matcher trace = TRACE.matcher(text.strip());
    return trace.matches()
        ? Optional.of(trace.group(1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }
}
