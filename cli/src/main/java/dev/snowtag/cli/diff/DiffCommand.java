package dev.snowtag.cli.diff;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.Source;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.diff.Difference.Aspect;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.source.Jvm;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Compare two runs: which callers differ in SQL, rows, time or outcome.",
    footer = {
      "  snowtag diff nightly-41 nightly-42 --connection prod",
      "  snowtag diff latest latest --app orders-etl --connection test --connection-b prod"
    })
public final class DiffCommand extends TabularCommand {
  private record Side(String run, List<Tally> tallies, List<Jvm> badEnds) {
    String title() {
      return (run + " " + Labels.describe(new PlaceActivity(tallies).labels())).strip();
    }

    /** Whether each of its queries is known to have ended. */
    boolean isSettled() {
      return tallies.stream()
          .allMatch(tally -> tally.outcome() == Outcome.OK || tally.outcome() == Outcome.FAILED);
    }
  }

  @Parameters(index = "0", paramLabel = "RUN_A", description = "The run that worked. " + RUN_HELP)
  private String wantedA = "";

  @Parameters(index = "1", paramLabel = "RUN_B", description = "The run that did not.")
  private String wantedB = "";

  @Option(
      names = "--check",
      order = 1,
      description = "Exit with 4 if the runs differ in more than literal values.")
  private boolean check;

  @Option(
      names = "--connection-b",
      paramLabel = "NAME",
      order = 55,
      description = "Read RUN_B through another connection.")
  private @Nullable String connectionB;

  @Option(
      names = "--url-b",
      paramLabel = "JDBC_URL",
      order = 56,
      description = "Read RUN_B through another URL.")
  private @Nullable String urlB;

  @Option(
      names = {"--from-b", "--csv-b"},
      paramLabel = "FILE",
      order = 57,
      description = "Read RUN_B from another export.")
  private @Nullable Path csvB;

  @Option(
      names = "--journal-b",
      paramLabel = "DIR",
      order = 58,
      description = "Read RUN_B from another journal.")
  private @Nullable Path journalB;

  @Mixin private final CheckoutOption source = new CheckoutOption();

  @Override
  protected @Nullable Instant usualStart() {
    Instant a = Moment.before(wantedA);
    Instant b = Moment.before(wantedB);
    return a == null || b == null ? null : Collections.min(List.of(a, b));
  }

  @Override
  protected Answer ask(Progress progress) {
    Source sourceB = new Source(connectionB, urlB, csvB, journalB);
    List<Side> sides =
        sourceB.isDefault()
            ? read(progress, history -> sides(history, wantedA, wantedB))
            : List.of(
                read(progress, history -> sides(history, wantedA).get(0)),
                read(sourceB, progress, history -> sides(history, wantedB).get(0)));
    List<Difference> places = RunDiff.of(sides.get(0).tallies(), sides.get(1).tallies());
    List<Difference> differences =
        places.stream().filter(place -> !place.aspects().isEmpty()).toList();
    DiffText text = new DiffText(sides.get(0).title(), sides.get(1).title(), places);
    boolean settled = sides.stream().allMatch(Side::isSettled);
    if (!settled) {
      notes.add(
          0,
          "Some queries are still going, or have no status, so the outcomes cannot be compared.");
    }
    List<Jvm> badEnds = sides.stream().flatMap(side -> side.badEnds().stream()).toList();
    notes.addAll(0, badEnds.stream().map(Runs::describe).toList());
    Optional<Checkout> checkout = source.checkout();
    return () -> {
      print(
          differences,
          records(),
          screen -> text.print(screen, new SourceLines(checkout, screen, "  ")));
      return check
              && (!settled || !badEnds.isEmpty() || places.stream().anyMatch(Difference::matters))
          ? ExitCode.CHECK_FAILED
          : ExitCode.OK;
    };
  }

  private List<Side> sides(History history, String... wanted) {
    Facts facts = history.facts(options.selection().onlyOurs(), Tally.NEEDS);
    List<Side> sides = new ArrayList<>();
    for (String each : wanted) {
      String run = Runs.resolve(facts, each);
      Facts ofRun = facts.about(facts.selection().withRun(run));
      sides.add(new Side(run, Tally.of(ofRun), Runs.badEnds(ofRun)));
    }
    return sides;
  }

  private static Records<Difference> records() {
    Records<Difference> records =
        new Records<Difference>()
            .field("scope", difference -> difference.place().scope())
            .field("caller", difference -> difference.place().caller())
            .field("line", difference -> difference.place().lineNumber())
            .field("via", difference -> difference.place().via())
            .field(
                "differs_in",
                difference ->
                    difference.aspects().stream().map(Aspect::word).collect(joining(" ")));
    addBoth(records, "queries", PlaceActivity::queries);
    addBoth(records, "failed", PlaceActivity::failed);
    addBoth(records, "rows", PlaceActivity::rows);
    addBoth(records, "elapsed_ms", PlaceActivity::elapsedMs);
    addBoth(records, "error", PlaceActivity::error);
    records
        .field("sql_a", Difference::sqlOfA)
        .field("sql_b", Difference::sqlOfB)
        .field("site", difference -> difference.place().site());
    addBoth(records, "labels", PlaceActivity::labels);
    return records;
  }

  private static void addBoth(
      Records<Difference> records, String name, Function<PlaceActivity, @Nullable Object> value) {
    records.field(
        name + "_a", difference -> difference.a() == null ? null : value.apply(difference.a()));
    records.field(
        name + "_b", difference -> difference.b() == null ? null : value.apply(difference.b()));
  }
}
