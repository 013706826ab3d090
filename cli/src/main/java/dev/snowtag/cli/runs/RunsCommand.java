package dev.snowtag.cli.runs;

import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Runs.Run;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "runs",
    description = "List the runs, the latest first: how long they took, and which failed.",
    footer = {
      "  snowtag runs --connection prod --since 24h",
      "  snowtag runs --from history.csv --app orders-etl --failed"
    })
public final class RunsCommand extends TabularCommand {
  private static final int TABLE_ROWS = 50;
  private static final int LABELS_WIDTH = 40;

  @Option(
      names = "--failed",
      order = 1,
      description = "Only runs with a failed query, or whose JVM failed or was killed.")
  private boolean failedOnly;

  @Option(
      names = "--limit",
      paramLabel = "N",
      order = 2,
      description = "At most N runs. Default: 50 in a table, else all.")
  private @Nullable Integer limit;

  @Override
  protected Answer ask(Progress progress) {
    int usual = forPeople() ? TABLE_ROWS : Integer.MAX_VALUE;
    int most = limit == null ? usual : limit;
    if (most < 1) {
      throw Failure.badInput("--limit must be at least 1.");
    }
    List<Run> runs =
        read(
            progress,
            history ->
                Runs.list(
                    history.facts(options.selection().onlyOurs(), Runs.NEEDS), failedOnly, most));
    if (!runs.isEmpty() && runs.get(0).total() > runs.size()) {
      notes.add(
          0,
          "These are the latest %d of %d runs; --limit shows more."
              .formatted(runs.size(), runs.get(0).total()));
    }
    return () -> {
      print(runs, records(), screen -> table(runs, screen));
      return ExitCode.OK;
    };
  }

  private static Records<Run> records() {
    return new Records<Run>()
        .field("run", Run::id)
        .field("app", Run::app)
        .field("status", run -> run.outcome().word())
        .field("start_time", run -> Instant.ofEpochMilli(run.startMs()))
        .field("end_time", run -> Instant.ofEpochMilli(run.endMs()))
        .field("elapsed_ms", run -> run.endMs() - run.startMs())
        .field("query_ms", Run::queryMs)
        .field("queries", Run::queries)
        .field("failed", Run::failed)
        .field("first_failure", run -> run.failed() == 0 ? null : run.firstFailure().full())
        .field("labels", Run::labels)
        .field("site", run -> run.firstFailure().site())
        .field("reason", Run::reason);
  }

  private void table(List<Run> runs, Screen screen) {
    if (runs.isEmpty()) {
      screen.line(
          Style.PLAIN,
          failedOnly ? "No run has a failed query." : "No query in the period has a Snowtag tag.");
      return;
    }
    Table table =
        new Table()
            .text("RUN")
            .text("APP")
            .text("STARTED")
            .figure("TOOK")
            .figure("QUERIES")
            .text(runs.stream().allMatch(run -> run.labels().isEmpty()) ? "" : "LABELS")
            .rest("STATUS");
    for (Run run : runs) {
      boolean failed = run.outcome() == Outcome.FAILED || run.outcome() == Outcome.UNFINISHED;
      table.row(
          failed ? Style.BAD : Style.PLAIN,
          Arrays.asList(
              run.id(),
              run.app(),
              time(run.startMs()),
              Words.duration(run.endMs() - run.startMs()),
              Words.number(run.queries()),
              Words.cut(Labels.describe(run.labels()), LABELS_WIDTH),
              status(run)));
    }
    table.print(screen);
  }

  private static String status(Run run) {
    if (run.reason() != null) {
      boolean hasSite = run.outcome() == Outcome.FAILED && run.firstFailure().site() != null;
      return run.outcome().word()
          + ": "
          + (hasSite ? run.firstFailure().brief() + ", " : "")
          + run.reason();
    }
    return run.outcome() == Outcome.FAILED
        ? run.failed() + " failed: " + run.firstFailure().brief()
        : run.outcome().word();
  }
}
