package dev.snowtag.cli.check;

import static java.util.Objects.requireNonNull;

import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.command.Lengths;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.RemarksCommand;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.remarks.Remark;
import dev.snowtag.cli.remarks.Remarks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
    Facts all =
        history.facts(options.selection().onlyOurs(), SentStatements.NEEDS.and(budgets.needs()));
    String run = run(all);
    Facts facts = all.about(all.selection().withRun(run));
    SentStatements sent = SentStatements.of(facts);
    if (file != null && !update && !Files.exists(file) && !sent.units().isEmpty()) {
      throw Failure.badInput(file + " does not exist. --update writes it from a run.");
    }
    BaselineCheck check = new BaselineCheck(baseline, sent);

    List<Change> changes = new ArrayList<>(sent.flaws);
    changes.addAll(budgets.exceededBy(sent, facts));
    boolean writes = update && sent.flaws.isEmpty() && sent.queries > 0;
    List<Change> faults = new ArrayList<>(changes);
    for (Change change : check.changes(this::scriptOf)) {
      if (file != null || change.kind() == Change.Kind.FAILED) {
        changes.add(change);
        if (!writes && !change.kind().passes()) {
          faults.add(change);
        }
      }
    }
    String verdict =
        "Run %s %s, with %s."
            .formatted(
                run, faults.isEmpty() ? "passes" : "does not pass", Words.queries(sent.queries));
    if (writes) {
      Baseline updated = check.updated();
      output(requireNonNull(file)).write(updated::writeTo);
      String entries = Words.count(updated.entries().size(), "entry", "entries");
      verdict += " Wrote " + entries + " to " + file + ".";
    } else if (update) {
      verdict += " " + file + " is left as it was.";
    } else if (file != null) {
      advise(baseline, changes, sent.flaws.isEmpty() && !faults.isEmpty());
    }
    return answer(verdict, changes, faults);
  }

  /** A run whose JVMs sent nothing is known only to a journal, and passes. */
  private String run(Facts facts) {
    List<String> runs = Runs.candidates(facts, wanted);
    List<String> silent = facts.source().runsWithoutQueries();
    if (silent.contains(wanted)) {
      return wanted;
    } else if (runs.isEmpty()) {
      runs =
          silent.stream()
              .filter(run -> wanted.equals(Runs.LATEST) || run.contains(wanted))
              .distinct()
              .toList();
    }
    String run = Runs.choose(runs, wanted);
    if (runs.size() > 1 && !run.equals(wanted)) {
      notes.add(
          "Only the latest run is checked. To check several JVMs as one, give them the same run=.");
    }
    return run;
  }

  /** A mapper is called statement by statement, so only a {@code .sql} file is a script. */
  private Optional<Location> scriptOf(Sent sent) {
    return checkout()
        .flatMap(code -> code.locate(sent.site(), sent.shape(), sent.innerMethod()))
        .filter(place -> place.path().toLowerCase(Locale.ROOT).endsWith(".sql"));
  }

  private void advise(Baseline baseline, List<Change> changes, boolean updateMends) {
    long moved = changes.stream().filter(it -> it.kind() == Change.Kind.MOVED).count();
    long fewer = changes.stream().filter(it -> it.kind().passes()).count() - moved;
    if (updateMends) {
      notes.add("If the changes are meant, run this again with --update and commit " + file + ".");
    }
    if (moved > 0) {
      notes.add(Words.count(moved, "entry has", "entries have") + " moved to another method.");
    }
    if (fewer > 0) {
      notes.add(
          Words.count(fewer, "entry allows", "entries allow")
              + " more than this run sent. --output json lists them, and --update tightens them.");
    }
    if (baseline.isFormatOne()) {
      notes.add(
          file
              + " has format 1, which counts over the whole run. --update rewrites it to count by request.");
    }
  }

  private Answer answer(String verdict, List<Change> changes, List<Change> faults) {
    Records<Change> records =
        new Records<Change>()
            .field("change", Change::kind)
            .field("site", Change::site)
            .field("sql", Change::sql)
            .field("expected", Change::expected)
            .field("actual", Change::actual)
            .field("budget", Change::budget)
            .field("detail", Change::detail)
            .field("step", it -> it.step().equals(Entry.NO_STEP) ? null : it.step());
    if (checkout().isPresent()) {
      records.field("sql_file", this::sqlFileOf);
    }
    List<Remark> remarks = faults.stream().map(it -> it.remark(checkout())).toList();
    return () -> {
      print(
          changes,
          records,
          new Remarks("check", verdict, remarks, notes),
          file,
          screen -> table(verdict, faults, screen));
      return faults.isEmpty() ? ExitCode.OK : ExitCode.CHECK_FAILED;
    };
  }

  private @Nullable String sqlFileOf(Change change) {
    Sent sent = change.sent();
    return sent == null
        ? null
        : checkout()
            .flatMap(code -> code.sqlFile(sent.shape(), sent.innerMethod()))
            .map(Location::toString)
            .orElse(null);
  }

  private void table(String verdict, List<Change> changes, Screen screen) {
    String indent = " ".repeat(8);
    SourceLines source = new SourceLines(checkout(), screen, indent);
    for (Change change : changes.subList(0, Math.min(changes.size(), MOST_IN_TABLE))) {
      String site = change.site();
      Sent sent = change.sent();
      Optional<Location> script = sent == null ? Optional.empty() : scriptOf(sent);
      String elsewhere = sent == null ? "the whole run" : sent.method();
      String place = script.map(Location::toString).orElse(site == null ? elsewhere : site);
      screen.line(Style.BAD, String.format("%-8s%s", change.kind().name(), Words.oneLine(place)));
      change
          .lines()
          .lines()
          .forEach(line -> screen.line(Style.PLAIN, indent + Words.oneLine(line)));
      if (change.sql() != null) {
        screen.line(
            Style.PLAIN,
            indent + "SQL: " + Words.cut(Words.oneLine(change.sql()), 6 * screen.width()));
      }
      Optional<Location> location = checkout().flatMap(change::placeIn);
      if (checkout().isPresent() && (site != null || location.isPresent())) {
        source.printAt(place, location.orElse(null));
      }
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
    }
    return file != null && Files.exists(file) ? Baseline.read(file) : Baseline.EMPTY;
  }
}
