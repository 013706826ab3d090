package dev.snowtag.cli.cost;

import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.UnknownKeys;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.source.Period;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "cost",
    description = "Show who pays: credits, and money, by any key of the tag.",
    footer = {
      "  snowtag cost --by team --price 3 --connection prod --since 2027-01 --until 2027-02",
      "  snowtag cost --by team --rules teams.csv --spread-idle --per month --since 2026-07",
      "  snowtag cost --by site --compare --since 7d",
      "  snowtag cost --by owner --source . --csv history.csv --output json"
    })
public final class CostCommand extends TabularCommand {
  private static final Set<String> FIGURE_FIELDS =
      Set.of("queries", "credits", "cost", "estimated_credits", "cloud_services_credits", "kind");

  @Option(
      names = "--by",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "KEY",
      order = 1,
      description =
          "Keys of the tag, such as team, app (default), run, step, version or site; owner, with --source; a.b for a nested key; query_tag for a text tag; or warehouse_name, user_name or role_name.")
  private List<String> by = List.of("app");

  @Mixin private final PriceOption price = new PriceOption();

  @Option(
      names = "--run",
      paramLabel = "RUN",
      order = 3,
      description = "Only this run. " + RUN_HELP)
  private @Nullable String wanted;

  @Option(
      names = "--per",
      paramLabel = "day|week|month",
      order = 4,
      description = "A row for each day, week from Monday, or month, in --zone.")
  private @Nullable Per per;

  @Option(
      names = "--compare",
      order = 5,
      description = "Set the period beside the one before, the greatest growth first.")
  private boolean compare;

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      order = 6,
      description =
          "A CSV file that gives a key of --by to work that lacks it, with a header such as user_name,warehouse_name,team.")
  private @Nullable Path rules;

  @Option(
      names = "--spread-idle",
      order = 7,
      description = "Share each warehouse's idle time among those who used it.")
  private boolean spreadIdle;

  @Mixin private final CheckoutOption source = new CheckoutOption();

  @Override
  protected @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  protected Answer ask(Progress progress) {
    if (by.isEmpty() || by.contains("") || Set.copyOf(by).size() < by.size()) {
      throw Failure.badInput("--by needs one or more different keys, such as --by team,app.");
    } else if (compare && wanted != null) {
      throw Failure.badInput("--compare is for periods. For two runs, use snowtag diff.");
    }
    Payers payers =
        new Payers(
            by, rules == null ? null : RulesFile.read(rules, by), source.checkout().orElse(null));
    Breakdown breakdown = new Breakdown(payers, per, options.zone(), spreadIdle);
    Cost cost = read(progress, history -> cost(breakdown, history));
    List<Line> lines =
        compare ? Line.compared(cost, before(cost, breakdown, progress), breakdown) : Line.of(cost);
    notes.addAll(0, payers.notes());
    return () -> {
      print(lines, records(), new CostTable(lines, breakdown, price, compare)::print);
      return ExitCode.OK;
    };
  }

  private Cost cost(Breakdown breakdown, History history) {
    Selection selection = options.selection();
    Period period = history.source().period();
    if (compare && per == null && period.since().equals(Instant.EPOCH)) {
      throw Failure.badInput("--compare needs --since, to tell a file's two periods apart.");
    }
    if (wanted != null) {
      history.expect(
          Runs.matching(selection, wanted), breakdown.question(selection.withRun(wanted), period));
    }
    Cost cost = Cost.of(breakdown, history, Runs.narrow(history, selection, wanted));
    for (String key : cost.keysWithoutValue()) {
      if (breakdown.payers().isGiven(key)) {
        continue;
      } else if (key.equals(Payers.OWNER) && !cost.amounts().isEmpty()) {
        throw Failure.badInput(
            "No tag has the key \"owner\". Give --source DIR to take it from CODEOWNERS.");
      }
      UnknownKeys.explain(key, history).ifPresent(notes::add);
    }
    notes.addAll(cost.notes());
    return cost;
  }

  /** Null where the source has nothing of that time, or only a part. */
  private @Nullable Cost before(Cost cost, Breakdown breakdown, Progress progress) {
    Period period =
        per == null
            ? Per.before(cost.period(), options.zone())
            : per.partBefore(cost.period(), options.zone());
    String when =
        time(period.since().toEpochMilli()) + " to " + time(period.until().toEpochMilli());
    try (History history = new History(options.openAt(period, progress))) {
      Cost before = Cost.of(breakdown, history, options.selection());
      Instant first = before.firstQuery();
      if (before.period().equals(period) && first != null) {
        notes.add(
            "Compared with %s, whose first query is at %s."
                .formatted(when, time(first.toEpochMilli())));
        return before;
      }
    } catch (Failure failure) {
      if (failure.exitCode() != ExitCode.NOT_FOUND) {
        throw failure;
      }
    }
    notes.add(
        "The period before, "
            + when
            + ", is unknown: the source has no query in it, or only a part of it.");
    return null;
  }

  private Records<Line> records() {
    Records<Line> figures = new Records<>();
    for (String key : by) {
      boolean clashes =
          FIGURE_FIELDS.contains(key)
              || (per != null && key.equals("period"))
              || (compare && key.equals("previous_credits"))
              || (spreadIdle && key.equals("idle_credits"));
      figures.field(
          clashes ? "tag_" + key : key, line -> line.payer().values().get(by.indexOf(key)));
    }
    if (per != null) {
      figures.field("period", this::period);
    }
    figures
        .field("queries", line -> line.amount().queries())
        .field("credits", line -> line.amount().knownCredits());
    if (compare) {
      figures.field("previous_credits", Line::previousCredits);
    }
    if (spreadIdle) {
      figures.field("idle_credits", line -> line.amount().idle());
    }
    if (price.perCredit != null) {
      figures.field("cost", line -> price.of(line.amount().knownCredits()));
    }
    return figures
        .field("estimated_credits", line -> line.amount().estimated())
        .field("cloud_services_credits", line -> line.amount().cloud())
        .field("kind", line -> line.payer().kind().name().toLowerCase(Locale.ROOT));
  }

  private @Nullable String period(Line line) {
    LocalDate start = line.payer().period();
    return per == null || start == null ? null : per.label(start);
  }
}
