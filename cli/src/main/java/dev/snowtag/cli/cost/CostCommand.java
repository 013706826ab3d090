package dev.snowtag.cli.cost;

import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.HistoryCommand;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.UnknownKeys;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Format;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.source.HistorySource;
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
      "  snowtag cost --by site --where team=finance --compare --since 7d --output markdown",
      "  snowtag cost --by owner --source . --csv history.csv --output json"
    })
public final class CostCommand extends HistoryCommand {
  private enum Output {
    TABLE,
    JSON,
    CSV,
    MARKDOWN
  }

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

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      order = 40,
      description = "table (default), json, csv or markdown.")
  private Output output = Output.TABLE;

  @Override
  protected Screen notesScreen() {
    return output == Output.TABLE ? out() : err();
  }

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
    List<Line> lines =
        read(
            progress,
            history ->
                compare
                    ? compared(breakdown, history, progress)
                    : Line.of(cost(breakdown, facts(breakdown, history), history.period())));
    notes.addAll(0, payers.notes());
    return () -> print(lines, new CostTable(lines, breakdown, price, compare));
  }

  private ExitCode print(List<Line> lines, CostTable table) {
    switch (output) {
      case TABLE -> table.print(out());
      case JSON -> records().print(lines, Format.JSON, out().out());
      case CSV -> records().print(lines, Format.CSV, out().out());
      case MARKDOWN -> {
        table.printMarkdown(notes, out().out());
        notes.clear();
      }
    }
    return ExitCode.OK;
  }

  private Facts facts(Breakdown breakdown, History history) {
    breakdown.payers().defineOwner(history);
    Facts facts = Runs.narrow(history.facts(options.selection(), breakdown.needs()), wanted);
    breakdown.payers().passOverRemarks(facts);
    return facts;
  }

  private Cost cost(Breakdown breakdown, Facts facts, Period period) {
    Cost cost = Cost.of(breakdown, facts, period);
    for (String key : cost.keysWithoutValue()) {
      if (breakdown.payers().isGiven(key)) {
        continue;
      } else if (key.equals(Payers.OWNER)
          && source.checkout().isEmpty()
          && !cost.amounts().isEmpty()) {
        throw Failure.badInput(
            "No tag has the key \"owner\". Give --source DIR to take it from CODEOWNERS.");
      }
      try {
        UnknownKeys.explain(key, facts).ifPresent(notes::add);
      } catch (Failure unknown) {
        throw by.contains(key) || unknown.exitCode() != ExitCode.BAD_INPUT
            ? unknown
            : Failure.badInput(
                "%s\nIt is a column of %s. If that holds remarks, call it \"note\"."
                    .formatted(unknown.getMessage(), rules));
      }
    }
    notes.addAll(cost.notes());
    return cost;
  }

  /** Both periods are read as one, so that a line which moved between them is one site. */
  private List<Line> compared(Breakdown breakdown, History history, Progress progress) {
    if (per == null && history.period().since().equals(Instant.EPOCH)) {
      throw Failure.badInput("--compare needs --since, to tell a file's two periods apart.");
    }
    Period covered = history.coverage().period();
    Period earlier =
        per == null ? covered.before(options.zone()) : per.partBefore(covered, options.zone());
    String when =
        time(earlier.since().toEpochMilli()) + " to " + time(earlier.until().toEpochMilli());
    HistorySource reaching = history.source().reaching(earlier.since());
    try (History both =
        history.over(
            reaching == history.source()
                ? options.openAt(new Period(earlier.since(), history.period().until()), progress)
                : reaching)) {
      Facts facts = facts(breakdown, both);
      Cost cost = cost(breakdown, facts, history.period());
      Cost before =
          both.period().since().isAfter(earlier.since())
              ? null
              : Cost.of(breakdown, facts, earlier);
      Instant first = before == null ? null : before.firstQuery();
      notes.add(
          first == null
              ? "The period before, %s, is unknown: the source has no query in it, or only a part of it."
                  .formatted(when)
              : "Compared with %s, whose first query is at %s."
                  .formatted(when, time(first.toEpochMilli())));
      return Line.compared(cost, covered, first == null ? null : before, breakdown);
    }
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
