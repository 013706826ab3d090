package dev.snowtag.cli;

import dev.snowtag.cli.internal.Progress;
import dev.snowtag.cli.internal.analysis.Runs;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Show what a run did, in order, by scope and caller, with errors, time and SQL.",
    footer = {
      "  snowtag show latest --connection prod --app orders-etl",
      "  snowtag show 3f9a1c --connection prod --full"
    })
final class ShowCommand extends QueryListCommand {
  static final String RUN_HELP = "A run's ID, a part of it that no other has, or \"latest\".";

  @Parameters(paramLabel = "RUN", description = RUN_HELP)
  private String wanted = "";

  @Override
  @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  Answer ask(Progress progress) {
    return read(
        progress,
        history -> {
          history.expect(queries(history, options.selection().withRun(wanted)).question());
          String run = Runs.resolve(history, options.selection(), wanted);
          return answer(
              "Run " + run,
              queries(history, options.selection().withRun(run)).list(),
              query -> query.place().scope());
        });
  }
}
