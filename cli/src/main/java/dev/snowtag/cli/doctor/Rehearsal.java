package dev.snowtag.cli.doctor;

import dev.snowtag.cli.advise.AdviseCommand;
import dev.snowtag.cli.cancel.CancelCommand;
import dev.snowtag.cli.check.CheckCommand;
import dev.snowtag.cli.command.HistoryCommand;
import dev.snowtag.cli.cost.CostCommand;
import dev.snowtag.cli.coverage.CoverageCommand;
import dev.snowtag.cli.diff.DiffCommand;
import dev.snowtag.cli.export.ExportCommand;
import dev.snowtag.cli.limits.LimitsCommand;
import dev.snowtag.cli.now.NowCommand;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.queries.QueriesCommand;
import dev.snowtag.cli.report.ReportCommand;
import dev.snowtag.cli.runs.RunsCommand;
import dev.snowtag.cli.show.ShowCommand;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.steps.StepsCommand;
import dev.snowtag.cli.trace.TraceCommand;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One command as a user would run it, with its answer thrown away. It stops and posts nothing.
 *
 * @param line its name and arguments. {@code RUN} stands for a run, and {@code DIR} for a folder.
 */
public record Rehearsal(Supplier<HistoryCommand> command, String line) {
  public static final List<Rehearsal> ALL =
      List.of(
          new Rehearsal(RunsCommand::new, "runs"),
          new Rehearsal(ShowCommand::new, "show RUN"),
          new Rehearsal(StepsCommand::new, "steps"),
          new Rehearsal(TraceCommand::new, "trace 0af7651916cd43dd8448eb211c80319c"),
          new Rehearsal(QueriesCommand::new, "queries --table orders"),
          new Rehearsal(NowCommand::new, "now"),
          new Rehearsal(CancelCommand::new, "cancel --slowest 1"),
          new Rehearsal(LimitsCommand::new, "limits DIR/limits.properties"),
          new Rehearsal(DiffCommand::new, "diff RUN RUN"),
          new Rehearsal(CheckCommand::new, "check RUN --baseline DIR/baseline.txt --update"),
          new Rehearsal(AdviseCommand::new, "advise"),
          new Rehearsal(CostCommand::new, "cost --by site --per day --spread-idle"),
          new Rehearsal(CoverageCommand::new, "coverage"),
          new Rehearsal(ReportCommand::new, "report --file DIR/report.html"),
          new Rehearsal(ExportCommand::new, "export RUN --file -"));

  public String name() {
    return line.split(" ", 2)[0];
  }

  /**
   * Says whether it ran to its end, and not just until it found that history lacks the run.
   *
   * @param account the connection to use, unless the options name a file
   */
  public boolean run(String run, @Nullable AccountDatabase account, List<String> options)
      throws IOException {
    Path folder = Files.createTempDirectory("snowtag");
    try {
      Files.writeString(folder.resolve("limits.properties"), "a.when.step=*\na.max_concurrent=1");
      List<String> arguments = new ArrayList<>();
      for (String word : line.split(" ", -1)) {
        arguments.add(word.equals("RUN") ? run : word.replace("DIR", folder.toString()));
      }
      arguments.addAll(options);
      command.get().rehearse(account, arguments.subList(1, arguments.size()));
      return true;
    } catch (Failure failure) {
      if (failure.exitCode() != ExitCode.NOT_FOUND) {
        throw failure;
      }
      return !line.contains("RUN");
    } finally {
      List.of(folder.toFile().listFiles()).forEach(File::delete);
      Files.delete(folder);
    }
  }
}
