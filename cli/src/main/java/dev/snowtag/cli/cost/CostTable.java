package dev.snowtag.cli.cost;

import static java.util.Comparator.comparing;

import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.output.MarkdownText;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The answer to {@code cost}, for people. */
final class CostTable {
  private static final String NOTHING = "No query matches.";
  private static final int BAR_WIDTH = 24;
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  private final List<Line> lines;
  private final Breakdown breakdown;
  private final List<String> keys;
  private final PriceOption price;
  private final boolean compares;
  private final Amount total;

  CostTable(List<Line> lines, Breakdown breakdown, PriceOption price, boolean compares) {
    this.lines = lines;
    this.breakdown = breakdown;
    this.price = price;
    this.compares = compares;
    keys = breakdown.payers().keys();
    total = lines.stream().map(Line::amount).reduce(Amount.NONE, Amount::plus);
  }

  void print(Screen screen) {
    if (lines.isEmpty()) {
      screen.line(Style.PLAIN, NOTHING);
    } else {
      table().print(screen);
    }
    screen.blank();
  }

  /** A message that can be pasted as it is, so its notes are a part of it. */
  void printMarkdown(List<String> notes, PrintWriter out) {
    out.println("### Snowflake credits by " + MarkdownText.text(String.join(", ", keys)));
    out.println();
    if (lines.isEmpty()) {
      out.println(NOTHING);
    } else {
      table().printMarkdown(out);
    }
    out.println();
    notes.forEach(note -> out.println("- " + MarkdownText.text(note)));
  }

  private Table table() {
    Per per = breakdown.per();
    Table table = new Table();
    keys.forEach(key -> table.text(key.toUpperCase(Locale.ROOT)));
    table
        .text(per == null ? "" : per.name())
        .figure("QUERIES")
        .figure("CREDITS")
        .figure(breakdown.spreadsIdle() ? "OF IT IDLE" : "")
        .figure(compares ? "BEFORE" : "")
        .figure(compares ? "GROWTH" : "")
        .figure(price.perCredit == null ? "" : "COST")
        .figure("SHARE")
        .figure("CLOUD SERVICES")
        .text("");
    double most = lines.stream().mapToDouble(line -> line.amount().credits()).max().orElse(0);
    Payer above = null;
    for (Line line : per == null ? lines : byPayer()) {
      Payer payer = line.payer();
      LocalDate period = payer.period();
      List<String> cells = payer.in(null).equals(above) ? caption("") : names(payer);
      cells.add(per == null || period == null ? "" : per.label(period));
      addFigures(line, cells);
      cells.add(per == null || most == 0 ? "" : bar(line.amount().credits() / most));
      table.row(payer.kind() == Payer.Kind.TAGGED ? Style.PLAIN : Style.NOTABLE, cells);
      above = payer.in(null);
    }
    List<String> cells = caption("Total");
    cells.add("");
    addFigures(
        new Line(new Payer(Payer.Kind.TAGGED, List.of(), null), total, totalBefore()), cells);
    cells.add("");
    table.row(Style.STRONG, cells);
    return table;
  }

  /** Each payer's periods together, so that its bars show a trend. */
  private List<Line> byPayer() {
    Map<Payer, Double> weights = new HashMap<>();
    for (Line line : lines) {
      Double weight = compares ? line.growth() : Double.valueOf(line.amount().credits());
      weights.merge(line.payer().in(null), Objects.requireNonNullElse(weight, 0.0), Double::sum);
    }
    return lines.stream()
        .sorted(
            comparing((Line line) -> line.payer().kind())
                .thenComparing(line -> -weights.getOrDefault(line.payer().in(null), 0.0))
                .thenComparing(line -> line.payer().values().toString()))
        .toList();
  }

  private @Nullable Double totalBefore() {
    return breakdown.per() != null
        ? null
        : lines.stream()
            .map(Line::previousCredits)
            .filter(Objects::nonNull)
            .reduce(Double::sum)
            .orElse(null);
  }

  private List<String> names(Payer payer) {
    if (payer.kind() == Payer.Kind.IDLE) {
      return caption("(idle)");
    }
    boolean tagged = payer.kind() == Payer.Kind.TAGGED;
    List<String> names = new ArrayList<>();
    payer.values().forEach(value -> names.add(Objects.toString(value, tagged ? "-" : "")));
    if (!tagged) {
      int at = payer.values().indexOf(null);
      names.set(at, keys.get(at).equals(Payers.OWNER) ? "(no owner)" : "(untagged)");
    }
    return names;
  }

  private List<String> caption(String text) {
    List<String> names = new ArrayList<>(Collections.nCopies(keys.size(), ""));
    names.set(0, text);
    return names;
  }

  private void addFigures(Line line, List<String> cells) {
    boolean idle = line.payer().kind() == Payer.Kind.IDLE;
    Amount amount = line.amount();
    Double credits = amount.knownCredits();
    Double growth = line.growth();
    cells.add(idle ? "" : Words.number(amount.queries()));
    cells.add(credits == null ? "unknown" : credits(credits));
    cells.add(breakdown.spreadsIdle() ? credits(amount.idle()) : "");
    cells.add(credits(line.previousCredits()));
    cells.add(growth == null ? "" : (growth < 0 ? "-" : "+") + credits(Math.abs(growth)));
    cells.add(price.text(total.credits(), credits));
    cells.add(
        total.credits() == 0 || credits == null ? "" : Words.percent(credits / total.credits()));
    cells.add(idle ? "" : Words.partOf(total.cloud(), amount.cloud()));
  }

  private String credits(@Nullable Double credits) {
    return credits == null ? "" : Words.partOf(total.credits(), credits);
  }

  private static String bar(double fraction) {
    int eighths = (int) Math.round(fraction * BAR_WIDTH * 8);
    return "█".repeat(eighths / 8) + EIGHTHS.charAt(eighths % 8);
  }
}
