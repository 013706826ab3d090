package dev.snowtag.cli;

import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.Progress;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Show the queries of a trace, across runs and applications.",
    footer = "  snowtag trace 4bf92f3577b34da6a3ce929d0e0e4736 --connection prod")
final class TraceCommand extends QueryListCommand {
  private static final Pattern TRACE =
      Pattern.compile("(?:\\p{XDigit}{2}-)?(\\p{XDigit}{32})(?:-.*)?");

  @Parameters(paramLabel = "TRACE_ID", description = "32 hex digits, or a whole traceparent.")
  private String wanted = "";

  static String traceId(String text) {
    return traceIdIn(text)
        .orElseThrow(
            () ->
                Failure.badInput(
                    "\"" + text + "\" is not a trace ID: it should have 32 hex digits."));
  }

  static Optional<String> traceIdIn(String text) {
    Matcher trace = TRACE.matcher(text.strip());
    return trace.matches()
        ? Optional.of(trace.group(1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  @Override
  Answer ask(Progress progress) {
    String traceId = traceId(wanted);
    return read(
        progress,
        history ->
            list("Trace " + traceId, history, options.selection().withTrace(traceId), progress)
                .orElseThrow(() -> Failure.notFound("No query belongs to trace " + traceId + ".")));
  }
}
