package dev.snowtag.cli.diff;

import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.diff.Difference.Aspect;
import dev.snowtag.cli.diff.Difference.Contrast;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Place;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Two runs' differences for people: a paragraph for each site, and then where to look first. */
record DiffText(String runA, String runB, List<Difference> places) {
  private static final int LABEL_WIDTH = 11;

  /** How much of the two statements' common start is shown before they part. */
  private static final int CONTEXT = 40;

  void print(Screen screen, SourceLines source) {
    screen.line(Style.STRONG, Words.oneLine("A: " + runA));
    screen.line(Style.STRONG, Words.oneLine("B: " + runB));
    for (Difference difference : places) {
      if (!difference.aspects().isEmpty()) {
        screen.blank();
        screen.line(difference.matters() ? Style.HEADING : Style.FAINT, name(difference));
        difference.contrasts().forEach((aspect, contrast) -> print(contrast, aspect, screen));
      }
    }
    screen.blank();
    List<Difference> differing = places.stream().filter(Difference::matters).toList();
    String callers = Words.count(places.size(), "site", "sites");
    if (differing.isEmpty()) {
      screen.line(
          Style.STRONG, "No difference in SQL, rows, time or outcome, across " + callers + ".");
      return;
    }
    screen.line(
        Style.PLAIN,
        differing.size() + " of " + callers + (differing.size() == 1 ? " differs." : " differ."));
    Difference first = differing.get(0);
    screen.line(Style.STRONG, "First difference: " + name(first));
    source.print(first.place().site());
    differing.stream()
        .filter(difference -> difference.aspects().contains(Aspect.OUTCOME))
        .findFirst()
        .filter(failure -> !failure.equals(first))
        .ifPresent(
            failure -> {
              screen.line(Style.STRONG, "First failure:    " + name(failure));
              source.print(failure.place().site());
            });
  }

  private static String name(Difference difference) {
    Place place = difference.place();
    String site = place.site() == null ? place.full() : place.site();
    boolean viaHelper = place.site() != null && !place.full().startsWith(site);
    return Words.oneLine(
        site
            + (viaHelper ? ", through " + Frames.brief(String.valueOf(place.caller())) : "")
            + (place.scope() == null ? "" : " in " + place.scope()));
  }

  private static void print(Contrast contrast, Aspect aspect, Screen screen) {
    String label = String.format("  %-" + (LABEL_WIDTH - 2) + "s", aspect.word());
    switch (aspect) {
      case OUTCOME ->
          twoLines(screen, Style.BAD, label, outcome(contrast.a()), outcome(contrast.b()));
      case SQL, VALUES ->
          printSql(contrast, label, aspect == Aspect.SQL ? Style.NOTABLE : Style.FAINT, screen);
      case MISSING ->
          cutLine(
              screen,
              label
                  + (contrast.a() == null
                      ? "only in B: " + sql(contrast.b())
                      : "only in A: " + sql(contrast.a())));
      case ORDER -> {
        cutLine(screen, label + "A: first " + sql(contrast.a()));
        cutLine(screen, " ".repeat(LABEL_WIDTH) + "B: first " + sql(contrast.b()));
      }
      case ROWS ->
          cutLine(
              screen,
              label
                  + change(
                      contrast, side -> side.rows() == null ? "none" : Words.number(side.rows())));
      case QUERIES ->
          cutLine(screen, label + change(contrast, side -> Words.number(side.queries())));
      case TIME ->
          cutLine(screen, label + change(contrast, side -> Words.duration(side.elapsedMs())));
    }
  }

  private static void cutLine(Screen screen, String text) {
    screen.line(Style.PLAIN, Words.cut(text, Math.max(screen.width(), 2 * CONTEXT)));
  }

  private static String sql(@Nullable PlaceActivity side) {
    String example = Difference.example(side);
    return side != null && example == null ? "(text not shown by history)" : Words.oneLine(example);
  }

  private static String change(Contrast contrast, Function<PlaceActivity, String> figure) {
    return figure.apply(Objects.requireNonNull(contrast.a()))
        + " -> "
        + figure.apply(Objects.requireNonNull(contrast.b()));
  }

  private static String outcome(@Nullable PlaceActivity side) {
    if (side == null) {
      return "did not run";
    }
    if (side.failed() == 0) {
      return side.tallies().stream()
          .map(Tally::outcome)
          .filter(outcome -> outcome != Outcome.OK)
          .findFirst()
          .orElse(Outcome.OK)
          .word();
    }
    String count =
        side.queries() == 1 ? "failed" : side.failed() + " of " + side.queries() + " failed";
    return side.error() == null ? count : count + ": " + Words.oneLine(side.error());
  }

  /** Long statements are shown from just before the place where they part. */
  private static void printSql(Contrast contrast, String label, Style style, Screen screen) {
    int[] a = sql(contrast.a()).codePoints().toArray();
    int[] b = sql(contrast.b()).codePoints().toArray();
    int room = Math.max(screen.width() - LABEL_WIDTH - "A: ".length(), 2 * CONTEXT);
    int parting = Arrays.mismatch(a, b);
    int from = Math.max(a.length, b.length) <= room ? 0 : Math.max(0, parting - CONTEXT);
    twoLines(screen, style, label, excerpt(a, from, room), excerpt(b, from, room));
  }

  private static String excerpt(int[] sql, int from, int room) {
    return sql.length == 0
        ? "(no such statement)"
        : Words.cut((from == 0 ? "" : "...") + new String(sql, from, sql.length - from), room);
  }

  private static void twoLines(Screen screen, Style style, String label, String a, String b) {
    screen.line(style, label + "A: " + a);
    screen.line(style, " ".repeat(LABEL_WIDTH) + "B: " + b);
  }
}
