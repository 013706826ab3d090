package dev.snowtag.cli.check;

import static java.util.Objects.requireNonNull;

import dev.snowtag.cli.command.Lengths;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.RemarksCommand;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.remarks.Remarks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Fail if a run sends new SQL, more queries or a new failure, and name the site.",
    footer = {
      "  snowtag check --journal target/journal --baseline queries.txt --update",
      "  snowtag check --journal target/journal --baseline queries.txt --output sarif",
      "  snowtag check latest --connection prod --app orders-etl --max-credits 2"
    })
public final class CheckCommand extends RemarksCommand {
  private static final int MOST_IN_TABLE = 50;

  @Parameters(paramLabel = "RUN", arity = "0..1", description = RUN_HELP + " Default: latest.")
  private String wanted = "latest";

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      order = 1,
      description = "The queries that are allowed.")
  private @Nullable Path file;

  @Option(
      names = "--update",
      order = 2,
      description = "Write the baseline from this run, and keep what was widened by hand.")
  private boolean update;

  @Option(
      names = "--max-queries",
      paramLabel = "N",
      order = 3,
      description = "A budget for the whole run.")
  private @Nullable Long maxQueries;

  @Option(
      names = "--max-time",
      paramLabel = "TIME",
      order = 4,
      description = "A budget for its queries' times added up: 500ms, 90s, 10m or 2h.")
  private @Nullable String maxTime;

  @Option(
      names = "--max-credits",
      paramLabel = "N",
      order = 5,
      description = "A budget for its compute credits.")
  private @Nullable Double maxCredits;

  @Override
  protected @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  protected Answer ask(Progress progress) {
    Budgets budgets = budgets();
    Baseline baseline = baseline(budgets);
    return read(progress, history -> check(history, baseline, budgets));
  }

  private Answer check(History history, Baseline baseline, Budgets budgets) {
    history.expect(
        Runs.matching(options.selection(), wanted),
        SentStatements.question(options.selection().withRun(wanted)));
    List<String> runs = Runs.candidates(history, options.selection(), wanted);
    String run = Runs.choose(runs, wanted);
    if (runs.size() > 1 && !run.equals(wanted)) {
      notes.add(
          "Only the latest run is checked. To check several JVMs as one, give them the same run=.");
    }
    Selection selection = options.selection().withRun(run);
    SentStatements workload =
        SentStatements.of(history, selection, Runs.badEnds(history, selection));
    BaselineCheck comparison = new BaselineCheck(baseline, workload.sent);

    List<Change> changes = new ArrayList<>(workload.flaws);
    changes.addAll(budgets.exceededBy(workload, history, selection));
    boolean writes = update && workload.flaws.isEmpty();
    int faults = changes.size();
    for (Change change : comparison.changes()) {
      if (file != null || change.kind() == Change.Kind.FAILED) {
        changes.add(change);
        faults += writes || change.kind().passes() ? 0 : 1;
      }
    }
    String verdict =
        "Run %s %s, with %s."
            .formatted(
                run, faults == 0 ? "passes" : "does not pass", Words.queries(workload.queries()));
    if (writes) {
      Baseline updated = comparison.updated();
      output(requireNonNull(file)).write(updated::writeTo);
      verdict +=
          " Wrote "
              + Words.count(updated.entries().size(), "entry", "entries")
              + " to "
              + file
              + ".";
    } else if (update) {
      verdict += " " + file + " is left as it was.";
    } else if (file != null
        && changes.size() > workload.flaws.size()
        && faults > 0
        && workload.flaws.isEmpty()) {
      notes.add("If the changes are meant, run this again with --update and commit " + file + ".");
    }
    return answer(verdict, changes, writes, faults == 0);
  }

  private Answer answer(String verdict, List<Change> changes, boolean accepted, boolean passes) {
    List<Change> open =
        changes.stream()
            .filter(it -> it.budget() != null || !(accepted || it.kind().passes()))
            .toList();
    long fewer = changes.stream().filter(change -> change.kind().passes()).count();
    if (fewer > 0 && !accepted) {
      notes.add(
          0,
          Words.count(fewer, "entry allows", "entries allow")
              + " more than this run sent. --output json lists them, and --update tightens them.");
    }
    Records<Change> records =
        new Records<Change>()
            .field("change", Change::kind)
            .field("site", Change::site)
            .field("sql", Change::sql)
            .field("expected", Change::expected)
            .field("actual", Change::actual)
            .field("budget", Change::budget)
            .field("detail", Change::detail);
    return () -> {
      print(
          changes,
          records,
          new Remarks("check", verdict, open.stream().map(Change::finding).toList(), notes),
          file,
          screen -> table(verdict, open, screen));
      return passes ? ExitCode.OK : ExitCode.CHECK_FAILED;
    };
  }

  private void table(String verdict, List<Change> changes, Screen screen) {
    String indent = " ".repeat(8);
    SourceLines source = new SourceLines(checkout(), screen, indent);
    for (Change change : changes.subList(0, Math.min(changes.size(), MOST_IN_TABLE))) {
      String site = change.site() == null ? "the whole run" : change.site();
      screen.line(Style.BAD, String.format("%-8s%s", change.kind().name(), Words.oneLine(site)));
      if (change.sql() != null) {
        screen.line(
            Style.PLAIN, indent + Words.cut(Words.oneLine(change.sql()), 3 * screen.width()));
      }
      screen.line(Style.PLAIN, indent + Words.oneLine(change.detail()));
      source.print(change.site());
      screen.blank();
    }
    if (changes.size() > MOST_IN_TABLE) {
      screen.line(
          Style.PLAIN,
          "And " + (changes.size() - MOST_IN_TABLE) + " more, which --output json lists.");
    }
    screen.line(Style.STRONG, Words.oneLine(verdict));
  }

  private Budgets budgets() {
    if ((maxQueries != null && maxQueries < 0) || (maxCredits != null && !(maxCredits >= 0))) {
      throw Failure.badInput("A budget cannot be below zero.");
    }
    return new Budgets(
        maxQueries, maxTime == null ? null : Lengths.millis("--max-time", maxTime), maxCredits);
  }

  private Baseline baseline(Budgets budgets) {
    if (file == null && (update || budgets.isEmpty())) {
      throw Failure.badInput(
          "Give --baseline FILE" + (update ? "." : ", or a budget such as --max-queries."));
    } else if (file != null && Files.exists(file)) {
      return Baseline.read(file);
    } else if (file != null && !update) {
      throw Failure.badInput(file + " does not exist. --update writes it from a run.");
    }
    return Baseline.EMPTY;
  }
}
