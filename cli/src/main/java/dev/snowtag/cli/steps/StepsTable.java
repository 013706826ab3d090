package dev.snowtag.cli.steps;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps for people, each with what it was before on a line below. */
record StepsTable(List<StepRow> rows, List<String> by) {
  void print(Screen screen) {
    if (rows.isEmpty()) {
      screen.line(Style.PLAIN, "No query in the period has a step.");
      return;
    }
    boolean hasApps =
        rows.stream().map(row -> String.valueOf(row.now().name().app())).distinct().count() > 1;
    double credits =
        rows.stream()
            .mapToDouble(row -> Objects.requireNonNullElse(row.now().credits(), 0.0))
            .sum();
    List<Figure> figures =
        Stream.of(Figure.values())
            .filter(figure -> rows.stream().anyMatch(row -> figure.of(row.now()) != null))
            .toList();
    Table table = new Table().text(hasApps ? "APP" : "").text("STEP");
    by.forEach(key -> table.text(key.toUpperCase(Locale.ROOT)));
    figures.forEach(figure -> table.figure(figure.heading));
    table.rest("DEAREST SITE");
    for (StepRow row : rows) {
      StepFigures.Name name = row.now().name();
      List<@Nullable String> cells = new ArrayList<>();
      cells.add(hasApps ? name.app() : "");
      cells.add(name.step());
      cells.addAll(name.values());
      Number failed = Figure.FAILED.of(row.now());
      table.row(
          failed != null && failed.longValue() > 0 ? Style.NOTABLE : Style.PLAIN,
          with(cells, row.now(), figures, credits));
      StepFigures before = row.before();
      if (before != null) {
        cells.replaceAll(cell -> "");
        cells.set(1, before.version() == null ? "(before)" : "(in " + before.version() + ")");
        table.row(Style.FAINT, with(cells, before, figures, credits));
      }
    }
    table.print(screen);
  }

  private static List<@Nullable String> with(
      List<@Nullable String> names, StepFigures step, List<Figure> figures, double credits) {
    List<@Nullable String> cells = new ArrayList<>(names);
    figures.forEach(figure -> cells.add(figure.text(step, credits)));
    cells.add(step.site() == null ? null : Frames.brief(step.site()));
    return cells;
  }
}
