package dev.snowtag.cli;

import dev.snowtag.cli.internal.ExitCode;
import dev.snowtag.cli.internal.Progress;
import dev.snowtag.cli.internal.analysis.Runs;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.output.OutputFile;
import dev.snowtag.cli.internal.output.Screen;
import dev.snowtag.cli.internal.output.Style;
import dev.snowtag.cli.internal.output.Words;
import dev.snowtag.cli.internal.report.Report;
import dev.snowtag.cli.internal.report.ReportPage;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Write one HTML page: timeline, flame graph, cost, and each query's SQL.",
    footer = {
      "  snowtag report latest --connection prod",
      "  snowtag report --csv history.csv --price 3 --file january.html"
    })
final class ReportCommand extends HistoryCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = ShowCommand.RUN_HELP + " Default: every query in the period.")
  private @Nullable String wanted;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      order = 1,
      description = "Where to write. Default: snowtag-report.html.")
  private Path file = Path.of("snowtag-report.html");

  @Mixin private final PriceOption price = new PriceOption();

  @Override
  Screen notesScreen() {
    return out();
  }

  @Override
  @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  Answer ask(Progress progress) {
    OutputFile target = new OutputFile(file, options.source().csv());
    Report report = read(progress, this::gather);
    progress.doing("Writing " + file);
    target.write(writer -> ReportPage.write(report, writer));
    return () -> {
      out()
          .line(
              Style.PLAIN,
              "Wrote " + file + ", with " + Words.queries(report.queries().size()) + ".");
      return ExitCode.OK;
    };
  }

  private Report gather(History history) {
    Selection selection = Runs.narrow(history, options.selection(), wanted);
    return Report.of(history, selection, options.zone(), price.perCredit, coverage(history));
  }
}
