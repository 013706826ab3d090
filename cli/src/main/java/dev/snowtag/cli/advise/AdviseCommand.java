package dev.snowtag.cli.advise;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.command.RemarksCommand;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.remarks.Remark.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "advise",
    description = "Show what to change, at which line, and what that would save.",
    footer = {
      "  snowtag advise --connection prod --app orders-etl --source . --price 3",
      "  snowtag advise --connection prod --where team=finance --output markdown",
      "  snowtag advise latest --journal target/journal --check --output sarif"
    })
public final class AdviseCommand extends RemarksCommand {
  /** A run is set beside those of the week before it. */
  private static final Duration EARLIER_RUNS = Duration.ofDays(7);

  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = RUN_HELP + " Without it, every run of the period.")
  private @Nullable String wanted;

  @Option(names = "--check", order = 1, description = "Exit with 4 if there is any finding.")
  private boolean check;

  @Mixin private final PriceOption price = new PriceOption();

  @Override
  protected @Nullable Instant usualStart() {
    return startFor(wanted);
  }

  /** Where an account's period starts by default, for advice on this run. */
  public static @Nullable Instant startFor(@Nullable String run) {
    Instant start = Moment.before(run);
    return start == null ? null : start.minus(EARLIER_RUNS);
  }

  @Override
  protected Answer ask(Progress progress) {
    Optional<Checkout> checkout = checkout();
    Advice advice = read(progress, this::advise);
    AdviceText text = new AdviceText(advice, checkout, price, this::since);
    notes.addAll(0, text.notes());
    return () -> {
      print(
          advice.wastes(),
          records(checkout),
          text.remarks(check ? Level.ERROR : Level.WARNING, notes),
          null,
          text::print);
      return check && !advice.open().isEmpty() ? ExitCode.CHECK_FAILED : ExitCode.OK;
    };
  }

  private Advice advise(History history) {
    Facts facts = history.facts(options.selection(), Advice.NEEDS);
    Advice advice = Advice.of(facts, Runs.narrow(facts, wanted));
    if (advice.runs() + advice.untaggedUsers() == 0) {
      throw Failure.notFound("No finished query matches, so there is nothing to judge.");
    } else if (check && advice.runs() == 0 && advice.open().isEmpty()) {
      // A build whose job ran without the agent must not pass.
      throw Failure.notFound("No tagged run has a finished query, so there is nothing to check.");
    }
    return advice;
  }

  private LocalDate since(Waste waste) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(waste.sinceMs()), options.zone());
  }

  private Records<Waste> records(Optional<Checkout> checkout) {
    Records<Waste> records =
        new Records<Waste>()
            .field("kind", waste -> waste.kind().label())
            .field("site", Waste::site)
            .field("app", Waste::app)
            .field("run", Waste::run)
            .field("runs", Waste::runs)
            .field("queries", Waste::queries)
            .field("elapsed_ms", Waste::elapsedMs)
            .field("credits", Waste::credits)
            .field("saving_ms", Waste::savingMs)
            .field("saving_credits", Waste::savingCredits);
    if (price.perCredit != null) {
      records.field("saving_cost", waste -> price.of(waste.savingCredits()));
    }
    checkout.ifPresent(
        code ->
            records
                .field("file", waste -> waste.placeIn(code).orElse(null))
                .field("owner", waste -> waste.placeIn(code).flatMap(code::owner).orElse(null)));
    return records
        .field("evidence", Waste::evidence)
        .field("advice", Waste::advice)
        .field("query_id", Waste::exampleId)
        .field("sql", Waste::exampleSql)
        .field("step", Waste::step)
        .field("labels", Waste::labels)
        .field("since", this::since)
        .field("user_name", Waste::user)
        .field(
            "mended_in", waste -> waste.mending() == null ? null : waste.mending().build().name());
  }
}
