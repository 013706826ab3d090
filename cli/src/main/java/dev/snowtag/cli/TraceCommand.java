package dev.snowtag.cli;

import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.Progress;
import dev.snowtag.cli.internal.analysis.Query;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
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
    Matcher trace = TRACE.matcher(text.strip());
    if (!trace.matches()) {
      throw Failure.badInput("\"" + text + "\" is not a trace ID: it should have 32 hex digits.");
    }
    return trace.group(1).toLowerCase(Locale.ROOT);
  }

  @Override
  Answer ask(Progress progress) {
    String traceId = traceId(wanted);
    return read(
        progress,
        history -> {
          List<Query> queries = queries(history, options.selection().withTrace(traceId)).list();
          if (queries.isEmpty()) {
            throw Failure.notFound("No query belongs to trace " + traceId + ".");
          }
          return answer("Trace " + traceId, queries, TraceCommand::section);
        });
  }

  private static String section(Query query) {
    StringJoiner heading = new StringJoiner(", ");
    for (String key : List.of("app", "run", "scope", "span_id")) {
      if (query.tag().containsKey(key)) {
        heading.add(key.replace("_id", "") + " " + query.tag().get(key));
      }
    }
    return heading.toString();
  }
}
