package dev.snowtag.cli.queries;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Jvm;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Like queries on one line, in the order in which each first ran, with each error spelled out.
 *
 * @param isTrace whether headings name the app, run and span too
 * @param full whether each line is one query, with its ID and whole SQL
 */
public record QueryTable(
    String title, List<Fold> folds, List<Jvm> badEnds, boolean isTrace, boolean full) {
  private static final int SITE_COLUMN = 1;
  private static final int MOST_LINES = 200;
  private static final int MOST_EXCERPTS = 3;

  public void print(ZoneId zone, Screen screen, Optional<Checkout> checkout) {
    String apps =
        Stream.concat(
                folds.stream().map(fold -> fold.keys().get("app")), badEnds.stream().map(Jvm::app))
            .filter(Objects::nonNull)
            .distinct()
            .collect(joining(", "));
    screen.line(Style.STRONG, Words.oneLine(apps.isEmpty() ? title : title + " of " + apps));
    if (!folds.isEmpty()) {
      screen.line(Style.PLAIN, summary(zone));
    }
    Map<String, String> labels =
        folds.stream().map(Fold::labels).reduce(Labels::common).orElse(Map.of());
    if (!labels.isEmpty()) {
      screen.line(Style.PLAIN, Words.oneLine("Labels " + Labels.describe(labels)));
    }
    // One JVM may have served several apps.
    Set<String> said = new HashSet<>();
    for (Jvm jvm : badEnds) {
      if (said.add(Runs.describe(jvm))) {
        screen.line(styleOf(Outcome.of(jvm)), Words.oneLine(Runs.describe(jvm)));
      }
    }
    if (!folds.isEmpty()) {
      screen.blank();
      printLines(screen, new SiteNames(checkout));
    }
    SourceLines source = new SourceLines(checkout, screen, "");
    Set<@Nullable String> printed = new HashSet<>();
    for (Jvm jvm : badEnds) {
      if (printed.size() < MOST_EXCERPTS && jvm.site() != null && printed.add(jvm.site())) {
        source.print(jvm.site());
      }
    }
    for (Fold fold : folds) {
      if (printed.size() < MOST_EXCERPTS
          && fold.outcome() != Outcome.OK
          && printed.add(fold.origin().site())) {
        source.print(fold.origin());
      }
    }
  }

  public static Style styleOf(Outcome outcome) {
    return switch (outcome) {
      case OK, RECOVERED -> Style.PLAIN;
      case FAILED, UNFINISHED -> Style.BAD;
      case RUNNING, QUEUED, BLOCKED, UNKNOWN -> Style.NOTABLE;
    };
  }

  private void printLines(Screen screen, SiteNames sites) {
    List<Fold> shown = shown();
    Table table =
        new Table().text("").text("SITE").figure("AT").figure("TOOK").figure("ROWS").rest("SQL");
    String heading = "";
    for (Fold fold : shown) {
      if (!heading.equals(heading(fold))) {
        heading = heading(fold);
        table.aside(Style.HEADING, 0, heading.isEmpty() ? "(no scope)" : Words.oneLine(heading));
      }
      addRow(table, fold, sites);
      addDetails(table, fold);
    }
    table.print(screen);
    if (shown.size() < folds.size()) {
      screen.line(
          Style.FAINT,
          "These are the failed and the slowest of %s lines. --full or --output json has every query."
              .formatted(Words.number((long) folds.size())));
    }
  }

  private List<Fold> shown() {
    if (full || folds.size() <= MOST_LINES) {
      return folds;
    }
    return folds.stream()
        .sorted(
            Comparator.comparing((Fold fold) -> fold.outcome() == Outcome.OK)
                .thenComparingLong(fold -> -fold.elapsedMs()))
        .limit(MOST_LINES)
        .sorted(Comparator.comparingLong(Fold::startMs))
        .toList();
  }

  private String heading(Fold fold) {
    List<String> parts = new ArrayList<>();
    for (String key :
        isTrace ? List.of("app", "run", "step", "scope", "span_id") : List.of("step", "scope")) {
      String value = fold.keys().get(key);
      if (value != null) {
        parts.add(isTrace || key.equals("step") ? key.replace("_id", "") + " " + value : value);
      }
    }
    return String.join(", ", parts);
  }

  private String summary(ZoneId zone) {
    long start = folds.get(0).startMs();
    long end = folds.stream().mapToLong(Fold::endMs).max().orElse(start);
    StringJoiner summary = new StringJoiner(", ");
    summary.add("Started " + Words.time(start, zone) + " " + zone);
    summary.add("took " + Words.duration(end - start));
    summary.add(Words.queries(folds.stream().mapToLong(Fold::queries).sum()));
    for (Outcome outcome :
        List.of(
            Outcome.FAILED, Outcome.RUNNING, Outcome.QUEUED, Outcome.BLOCKED, Outcome.UNKNOWN)) {
      long count =
          folds.stream().filter(it -> it.outcome() == outcome).mapToLong(Fold::queries).sum();
      if (count > 0) {
        summary.add(Words.number(count) + " " + outcome.word());
      }
    }
    return summary.toString();
  }

  private void addRow(Table table, Fold fold, SiteNames sites) {
    String inside = fold.ambiguous() ? "? " : "> ";
    table.row(
        styleOf(fold.outcome()),
        List.of(
            fold.outcome() == Outcome.OK ? "" : fold.retried() ? "RETRIED" : fold.outcome().name(),
            sites.of(fold.origin()),
            "+" + Words.duration(fold.startMs() - folds.get(0).startMs()),
            Words.duration(fold.elapsedMs()),
            Words.number(fold.rows()),
            (fold.isInside() ? inside : "")
                + (fold.queries() == 1 ? "" : "(" + Words.number(fold.queries()) + " times) ")
                + Objects.requireNonNullElse(fold.sql(), "")));
  }

  private void addDetails(Table table, Fold fold) {
    boolean failed = fold.outcome() == Outcome.FAILED;
    if (failed && (fold.errorCode() != null || fold.errorMessage() != null)) {
      table.aside(Style.BAD, SITE_COLUMN, QueryText.error(fold.errorCode(), fold.errorMessage()));
    }
    if ((failed || full) && !fold.origin().frames().isEmpty()) {
      String path = fold.origin().frames().stream().map(Frames::brief).collect(joining(" > "));
      String site = Objects.requireNonNullElse(fold.place().site(), "");
      table.aside(Style.FAINT, SITE_COLUMN, Words.oneLine("at " + site + ", on the path " + path));
    }
    if (failed || full || fold.outcome().isInProgress()) {
      String which = fold.queries() == 1 ? "query " : "first query ";
      table.aside(Style.FAINT, SITE_COLUMN, Words.oneLine(which + fold.firstId()));
    }
    if (full && fold.sql() != null) {
      table.aside(Style.PLAIN, SITE_COLUMN, fold.sql().strip() + "\n");
    }
  }
}
