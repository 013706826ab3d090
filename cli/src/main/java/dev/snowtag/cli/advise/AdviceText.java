package dev.snowtag.cli.advise;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.remarks.Remark;
import dev.snowtag.cli.remarks.Remarks;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The answer to {@code advise}, in sentences. */
final class AdviceText {
  private static final int LABEL_WIDTH = 11;

  private final Advice advice;
  private final Optional<Checkout> checkout;
  private final PriceOption price;

  AdviceText(Advice advice, Optional<Checkout> checkout, PriceOption price) {
    this.advice = advice;
    this.checkout = checkout;
    this.price = price;
  }

  void print(Screen screen) {
    for (Waste waste : advice.wastes()) {
      String app = waste.app() == null ? "" : ", in " + waste.app();
      screen.line(Style.HEADING, Words.oneLine(waste.kind() + " at " + waste.site() + app));
      paragraph(screen, "Seen", waste.evidence());
      paragraph(screen, "Change", waste.advice());
      paragraph(screen, "Saves", saving(waste));
      if (waste.exampleSql() != null) {
        paragraph(screen, "Example", Words.cut(Words.oneLine(waste.exampleSql()), 200));
      }
      paragraph(screen, "Query", waste.exampleId() + ", in run " + waste.run());
      new SourceLines(checkout, screen, "  ").print(waste.site());
      screen.blank();
    }
    screen.line(Style.STRONG, verdict());
  }

  Remarks findings(Remark.Level level, List<String> notes) {
    List<Remark> findings = new ArrayList<>();
    for (Waste waste : advice.wastes()) {
      String message = "%s %s Saves %s".formatted(waste.evidence(), waste.advice(), saving(waste));
      // A pull request has more readers than history, so it gets no literal.
      findings.add(
          new Remark(
              new Remark.Rule(waste.kind(), waste.kind(), waste.meaning()),
              level,
              waste.site(),
              message,
              waste.shape()));
    }
    return new Remarks("advise", verdict(), findings, notes);
  }

  List<String> notes() {
    Set<String> notes = new LinkedHashSet<>(advice.notChecked());
    for (Waste waste : advice.wastes()) {
      checkout.flatMap(code -> code.mismatch(waste.commit())).ifPresent(notes::add);
    }
    return List.copyOf(notes);
  }

  private String verdict() {
    List<Waste> wastes = advice.wastes();
    String runs = Words.count(advice.runs(), "run", "runs");
    if (wastes.isEmpty()) {
      return "No findings in " + runs + ".";
    }
    long millis =
        wastes.stream().map(Waste::savingMs).filter(Objects::nonNull).reduce(0L, Long::sum);
    double credits =
        wastes.stream().map(Waste::savingCredits).filter(Objects::nonNull).reduce(0.0, Double::sum);
    return "%s in %s. The estimated saving is %s."
        .formatted(
            Words.count(wastes.size(), "finding", "findings"), runs, amount(millis, credits));
  }

  private String saving(Waste waste) {
    Long millis = waste.savingMs();
    double credits = Objects.requireNonNullElse(waste.savingCredits(), 0.0);
    long runs = waste.runs();
    if (millis == null) {
      return "an amount that this source cannot show.";
    }
    return "about %s a run%s."
        .formatted(
            amount(millis / runs, credits / runs),
            runs == 1 ? "" : ", " + amount(millis, credits) + " in " + runs + " runs");
  }

  private String amount(long millis, double credits) {
    if (credits < 1e-9) {
      return Words.duration(millis);
    }
    return (millis == 0 ? "" : Words.duration(millis) + " and ")
        + Words.partOf(credits, credits)
        + " credits"
        + (price.perCredit == null ? "" : " (costing " + price.text(credits, credits) + ")");
  }

  private static void paragraph(Screen screen, String label, String text) {
    int width = Math.max(40, screen.width() - LABEL_WIDTH);
    Pattern.compile("(\\S.{0,%s}|\\S+)(?= |$)".formatted(width - 1))
        .matcher(Words.oneLine(text))
        .results()
        .forEach(
            part ->
                screen.line(
                    Style.PLAIN,
                    "  %-9s%s".formatted(part.start() == 0 ? label : "", part.group())));
  }
}
