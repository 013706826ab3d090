package dev.snowtag.cli;

import dev.snowtag.cli.internal.ExitCode;
import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.Progress;
import dev.snowtag.cli.internal.analysis.Cost;
import dev.snowtag.cli.internal.analysis.Cost.Kind;
import dev.snowtag.cli.internal.analysis.Cost.Row;
import dev.snowtag.cli.internal.analysis.Runs;
import dev.snowtag.cli.internal.analysis.UnknownKeys;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.output.Records;
import dev.snowtag.cli.internal.output.Screen;
import dev.snowtag.cli.internal.output.Style;
import dev.snowtag.cli.internal.output.Table;
import dev.snowtag.cli.internal.output.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "cost",
    description = "Show who pays: credits, and money, by any key of the tag.",
    footer = {
      "  snowtag cost --by team --price 3 --connection prod --since 2027-01-01 --until 2027-02-01",
      "  snowtag cost --by app,caller --csv history.csv --output json"
    })
final class CostCommand extends TabularCommand {
  private static final Set<String> FIGURE_FIELDS =
      Set.of("queries", "credits", "cost", "estimated_credits", "cloud_services_credits", "kind");

  @Option(
      names = "--by",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "KEY",
      order = 1,
      description =
          "Keys of the tag, such as team, app (default), run, scope or site; a.b for a nested one; query_tag for a text tag; or warehouse_name, user_name or role_name.")
  private List<String> by = List.of("app");

  @Mixin private final PriceOption price = new PriceOption();

  @Option(
      names = "--run",
      paramLabel = "RUN",
      order = 3,
      description = "Only this run. " + ShowCommand.RUN_HELP)
  private @Nullable String wanted;

  @Override
  @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  Answer ask(Progress progress) {
    if (by.isEmpty() || by.contains("") || Set.copyOf(by).size() < by.size()) {
      throw Failure.badInput("--by needs one or more different keys, such as --by team,app.");
    }
    Cost cost = read(progress, this::cost);
    return () -> {
      print(cost.rows(), records(), screen -> table(cost, screen));
      return ExitCode.OK;
    };
  }

  private Cost cost(History history) {
    Selection selection = options.selection();
    if (wanted != null) {
      history.expect(
          Runs.matching(selection, wanted), Cost.question(by, selection.withRun(wanted)));
    }
    Cost cost = Cost.by(by, history, Runs.narrow(history, selection, wanted));
    for (String key : by) {
      if (cost.rows().stream().allMatch(row -> row.values().get(by.indexOf(key)) == null)) {
        UnknownKeys.explain(key, history).ifPresent(notes::add);
      }
    }
    notes.addAll(cost.notes());
    return cost;
  }

  private Records<Row> records() {
    Records<Row> records = new Records<>();
    for (String key : by) {
      records.field(
          FIGURE_FIELDS.contains(key) ? "tag_" + key : key,
          row -> row.values().get(by.indexOf(key)));
    }
    records
        .field("queries", Row::queries)
        .field("credits", row -> row.priced() ? row.credits() : null);
    Double perCredit = price.perCredit;
    if (perCredit != null) {
      records.field("cost", row -> row.priced() ? row.credits() * perCredit : null);
    }
    return records
        .field("estimated_credits", Row::estimatedCredits)
        .field("cloud_services_credits", Row::cloudCredits)
        .field("kind", row -> row.kind().name().toLowerCase(Locale.ROOT));
  }

  private void table(Cost cost, Screen screen) {
    if (cost.rows().isEmpty()) {
      screen.line(Style.PLAIN, "No query matches.");
      return;
    }
    Table table = new Table();
    by.forEach(key -> table.text(key.toUpperCase(Locale.ROOT)));
    table
        .figure("QUERIES")
        .figure("CREDITS")
        .figure(price.perCredit == null ? "" : "COST")
        .figure("SHARE")
        .figure("CLOUD SERVICES");
    Row total = cost.total();
    for (Row row : cost.rows()) {
      List<String> names =
          switch (row.kind()) {
            case TAGGED ->
                row.values().stream().map(value -> Objects.requireNonNullElse(value, "-")).toList();
            case UNTAGGED -> untagged(row);
            case IDLE -> caption("(idle)");
          };
      table.row(row.kind() == Kind.TAGGED ? Style.PLAIN : Style.NOTABLE, cells(names, row, total));
    }
    table.row(Style.STRONG, cells(caption("Total"), total, total));
    table.print(screen);
  }

  /** The user or the warehouse may be known, though no key of a tag is. */
  private static List<String> untagged(Row row) {
    List<String> names = new ArrayList<>();
    row.values().forEach(value -> names.add(Objects.requireNonNullElse(value, "")));
    names.set(row.values().indexOf(null), "(untagged)");
    return names;
  }

  private List<String> caption(String text) {
    List<String> names = new ArrayList<>(Collections.nCopies(by.size(), ""));
    names.set(0, text);
    return names;
  }

  private List<String> cells(List<String> names, Row row, Row total) {
    boolean idle = row.kind() == Kind.IDLE;
    Double perCredit = price.perCredit;
    List<String> cells = new ArrayList<>(names);
    cells.add(idle ? "" : Words.number(row.queries()));
    cells.add(row.priced() ? Words.partOf(total.credits(), row.credits()) : "unknown");
    cells.add(
        perCredit == null || !row.priced()
            ? ""
            : Words.partOf(total.credits() * perCredit, row.credits() * perCredit));
    cells.add(
        total.credits() == 0 || !row.priced()
            ? ""
            : Words.decimal(100 * row.credits() / total.credits(), 1) + "%");
    cells.add(idle ? "" : Words.partOf(total.cloudCredits(), row.cloudCredits()));
    return cells;
  }
}
