package dev.snowtag.cli.export;

import dev.snowtag.cli.command.HistoryCommand;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.TraceIds;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Export each tagged query as an OTLP span under its original span.",
    footer = {
      "  snowtag export latest --connection prod --endpoint http://localhost:4318",
      "  snowtag export --csv history.csv --file spans.jsonl"
    })
public final class ExportCommand extends HistoryCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = RUN_HELP + " Default: every run in the period.")
  private @Nullable String wanted;

  @Option(
      names = "--trace",
      paramLabel = "TRACE_ID",
      order = 1,
      description = "Only this trace's queries.")
  private @Nullable String trace;

  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      order = 2,
      description =
          "Send to an OTLP/HTTP collector, with the headers in OTEL_EXPORTER_OTLP_HEADERS. Default: as in OTEL_EXPORTER_OTLP_ENDPOINT.")
  private @Nullable URI endpoint;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      order = 3,
      description =
          "Write OTLP JSON, one request a line. With -, or with no collector named, to standard output.")
  private @Nullable Path file;

  @Option(
      names = "--with-sql",
      order = 4,
      description = "Include SQL text and error messages, which may hold data.")
  private boolean withSql;

  @Override
  protected Screen notesScreen() {
    return err();
  }

  @Override
  protected @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  protected Answer ask(Progress progress) {
    if (endpoint != null && file != null) {
      throw Failure.badInput("Give --endpoint or --file, not both.");
    }
    Optional<Collector> collector =
        file == null ? Collector.of(endpoint, System.getenv()) : Optional.empty();
    if (collector.isPresent()) {
      export(progress, collector.get()::send);
      notes.add(1, "They went to the " + collector.get().name() + ".");
    } else if (file != null && !file.toString().equals("-")) {
      output(file).write(writer -> export(progress, lines(writer)));
    } else {
      progress.close();
      export(progress, lines(out().out()));
    }
    return () -> ExitCode.OK;
  }

  private static Consumer<String> lines(Writer writer) {
    return request -> {
      try {
        writer.append(request).append('\n');
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private void export(Progress progress, Consumer<String> destination) {
    Selection ours = options.selection().onlyOurs();
    Selection selection = trace == null ? ours : ours.withTrace(TraceIds.traceId(trace));
    long count = read(progress, history -> export(history, selection, destination));
    notes.add(0, "Exported " + Words.queries(count) + ".");
  }

  private long export(History history, Selection selection, Consumer<String> destination) {
    Facts facts = Runs.narrow(history.facts(selection, SpanExport.NEEDS), wanted);
    long count = SpanExport.export(facts, withSql, destination);
    if (count == 0) {
      throw Failure.notFound("No finished query with a Snowtag tag matches.");
    }
    return count;
  }
}
