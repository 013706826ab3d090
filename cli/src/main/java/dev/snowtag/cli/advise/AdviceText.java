package dev.snowtag.cli.advise;

import dev.snowtag.cli.advise.rules.Kind;
import dev.snowtag.cli.advise.rules.Phrases;
import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.PriceOption;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.remarks.Remark;
import dev.snowtag.cli.remarks.Remarks;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The findings, in sentences. */
record AdviceText(
    Advice advice,
    Optional<Checkout> checkout,
    PriceOption price,
    Function<Waste, LocalDate> since) {
  private static final int LABEL_WIDTH = 11;
  private static final long DAY_MS = 86_400_000;

  void print(Screen screen) {
    Map<Kind, String> said = new EnumMap<>(Kind.class);
    for (Waste waste : advice.wastes()) {
      Mending mending = waste.mending();
      String place = waste.site() == null ? "" : " at " + waste.site();
      screen.line(Style.HEADING, Words.oneLine(title(waste) + place + sender(waste)));
      paragraph(screen, "Seen", waste.evidence());
      if (mending != null) {
        paragraph(screen, "Saved", measured(mending));
        screen.blank();
        continue;
      }
      boolean isSaid = waste.advice().equals(said.put(waste.kind(), waste.advice()));
      paragraph(
          screen,
          "Change",
          isSaid ? "As for the last " + waste.kind().label() + " above." : waste.advice());
      paragraph(screen, "Saves", saving(waste));
      paragraph(screen, "Since", since.apply(waste) + labels(waste));
      if (waste.exampleSql() != null) {
        paragraph(screen, "Example", Words.cut(Words.oneLine(waste.exampleSql()), 200));
      }
      paragraph(
          screen,
          "Query",
          waste.exampleId() + (waste.run() == null ? "" : ", in run " + waste.run()));
      if (waste.site() != null && checkout.isPresent()) {
        new SourceLines(checkout, screen, "  ")
            .printAt(waste.site(), waste.placeIn(checkout.get()).orElse(null));
      }
      screen.blank();
    }
    screen.line(Style.STRONG, verdict());
  }

  /** These have more readers than history has, so they get the shape and no example. */
  Remarks remarks(Remark.Level level, List<String> notes) {
    List<Remark> remarks = new ArrayList<>();
    for (Waste waste : advice.wastes()) {
      Mending mending = waste.mending();
      String seen =
          "Seen since %s%s%s. %s"
              .formatted(since.apply(waste), sender(waste), labels(waste), waste.evidence());
      String id = mending == null ? waste.kind().label() : "mended";
      remarks.add(
          new Remark(
              new Remark.Rule(
                  id,
                  title(waste),
                  mending == null
                      ? waste.kind().meaning
                      : "A later version no longer has this waste."),
              mending == null ? level : Remark.Level.NOTE,
              waste.site(),
              mending == null
                  ? "%s Mending it saves %s %s".formatted(seen, saving(waste), waste.advice())
                  : "It saved %s %s".formatted(measured(mending), seen),
              waste.shape() == null ? null : waste.shape().text(),
              checkout.flatMap(waste::placeIn).orElse(null)));
    }
    return new Remarks("advise", verdict(), remarks, notes);
  }

  List<String> notes() {
    Set<String> notes = new LinkedHashSet<>(advice.notes());
    for (Waste waste : advice.open()) {
      checkout.flatMap(code -> code.mismatch(waste.commit())).ifPresent(notes::add);
    }
    if (advice.open().stream().anyMatch(waste -> waste.app() == null)) {
      notes.add("Untagged queries have no site. Run their job with the agent to learn the line.");
    }
    return List.copyOf(notes);
  }

  private static String title(Waste waste) {
    Mending mending = waste.mending();
    return (mending == null ? "" : "Mended in " + mending.build().describe() + ": ")
        + waste.kind().label();
  }

  private static String sender(Waste waste) {
    return waste.app() != null
        ? ", in " + waste.app()
        : ", in untagged queries" + (waste.user() == null ? "" : " of " + waste.user());
  }

  private static String labels(Waste waste) {
    return waste.labels().isEmpty() ? "" : ", with " + Labels.describe(waste.labels());
  }

  private String verdict() {
    List<Waste> open = advice.open();
    String users =
        "the untagged queries of " + Words.count(advice.untaggedUsers(), "user", "users");
    String runs = Words.count(advice.runs(), "run", "runs");
    String judged =
        advice.runs() == 0 ? users : advice.untaggedUsers() == 0 ? runs : runs + " and " + users;
    int mended = advice.wastes().size() - open.size();
    String gone =
        mended == 0
            ? ""
            : " %s been mended."
                .formatted(Words.count(mended, "earlier finding has", "earlier findings have"));
    if (open.isEmpty()) {
      return "No findings in " + judged + "." + gone;
    }
    long millis = open.stream().map(Waste::savingMs).filter(Objects::nonNull).reduce(0L, Long::sum);
    double credits =
        open.stream().map(Waste::savingCredits).filter(Objects::nonNull).reduce(0.0, Double::sum);
    String saving =
        millis == 0 && credits == 0
            ? ""
            : " The estimated saving is " + amount(millis, credits) + ".";
    return "%s in %s.%s%s"
        .formatted(Words.count(open.size(), "finding", "findings"), judged, saving, gone);
  }

  private String saving(Waste waste) {
    Long millis = waste.savingMs();
    double credits = Objects.requireNonNullElse(waste.savingCredits(), 0.0);
    long runs = waste.runs();
    if (millis == null) {
      return "an amount that this source cannot show.";
    } else if (waste.kind() == Kind.KEEPS_AWAKE) {
      return "about %s in %s, which is %s a day."
          .formatted(
              amount(0, credits),
              Words.duration(waste.spanMs()),
              amount(0, credits * DAY_MS / waste.spanMs()));
    }
    String total = amount(millis, credits);
    String saving;
    if (waste.requests() > 1) {
      saving =
          "%s %s, %s in all"
              .formatted(
                  Words.duration(waste.savingEachMs()), Phrases.perUnit(waste.step()), total);
    } else if (runs > 1) {
      saving =
          "%s a run, %s in %s runs".formatted(amount(millis / runs, credits / runs), total, runs);
    } else {
      saving = total + (runs == 1 ? " a run" : " in the period");
    }
    boolean staysAwake =
        credits == 0
            && waste.savingCredits() != null
            && Objects.requireNonNullElse(waste.credits(), 0.0) > 0;
    return "about "
        + saving
        + "."
        + (staysAwake
            ? " The bill would stay the same, as the warehouse is awake in any case."
            : "");
  }

  private String measured(Mending mending) {
    if (mending.ms() < 1) {
      return "no time that could be measured.";
    }
    long queries = Math.round(mending.queries());
    double credits = Objects.requireNonNullElse(mending.credits(), 0.0);
    return "%s%s %s, as measured.%s"
        .formatted(
            queries > 0 ? Words.queries(queries) + " and " : "",
            Words.duration(Math.round(mending.ms())),
            mending.per(),
            credits < 1e-9 ? "" : " Its queries cost " + amount(0, credits) + " less each time.");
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
