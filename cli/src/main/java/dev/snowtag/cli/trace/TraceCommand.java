package dev.snowtag.cli.trace;

import dev.snowtag.cli.command.TraceIds;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.show.QueryListCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Show the queries of a trace, across runs and applications.",
    footer = "  snowtag trace 4bf92f3577b34da6a3ce929d0e0e4736 --connection prod")
public final class TraceCommand extends QueryListCommand {
  @Parameters(paramLabel = "TRACE_ID", description = "32 hex digits, or a whole traceparent.")
  private String wanted = "";

  @Override
  protected Answer ask(Progress progress) {
    String traceId = TraceIds.traceId(wanted);
    return read(
        progress,
        history ->
            list(
                    "Trace " + traceId,
                    history.facts(options.selection().withTrace(traceId), needs()),
                    progress)
                .orElseThrow(() -> Failure.notFound("No query belongs to trace " + traceId + ".")));
  }
}
