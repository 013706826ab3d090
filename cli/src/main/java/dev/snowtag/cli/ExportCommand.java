package dev.snowtag.cli;

import dev.snowtag.cli.internal.ExitCode;
import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.Progress;
import dev.snowtag.cli.internal.analysis.Queries;
import dev.snowtag.cli.internal.analysis.Runs;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.otlp.Collector;
import dev.snowtag.cli.internal.otlp.SpanExport;
import dev.snowtag.cli.internal.output.OutputFile;
import dev.snowtag.cli.internal.output.Screen;
import dev.snowtag.cli.internal.output.Words;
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
final class ExportCommand extends HistoryCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = ShowCommand.RUN_HELP + " Default: every run in the period.")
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
  Screen notesScreen() {
    return err();
  }

  @Override
  @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  Answer ask(Progress progress) {
    if (endpoint != null && file != null) {
      throw Failure.badInput("Give --endpoint or --file, not both.");
    }
    Optional<Collector> collector =
        file == null ? Collector.of(endpoint, System.getenv()) : Optional.empty();
    if (collector.isPresent()) {
      export(progress, collector.get()::send);
      notes.add(1, "They went to the " + collector.get().name() + ".");
    } else if (file != null && !file.toString().equals("-")) {
      new OutputFile(file, options.source().csv()).write(writer -> export(progress, lines(writer)));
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
    Selection selection = trace == null ? ours : ours.withTrace(TraceCommand.traceId(trace));
    long count = read(progress, history -> export(history, selection, destination));
    notes.add(0, "Exported " + Words.queries(count) + ".");
  }

  private long export(History history, Selection selection, Consumer<String> destination) {
    history.expect(new Queries(history, selection).question(), Runs.matching(selection, ""));
    Queries queries = new Queries(history, Runs.narrow(history, selection, wanted));
    if (!withSql) {
      queries.cutSqlAt(0);
    }
    SpanExport export = new SpanExport(withSql, destination);
    queries.forEach(export::add);
    long count = export.finish();
    if (count == 0) {
      throw Failure.notFound("No finished query with a Snowtag tag matches.");
    }
    return count;
  }
}
