package dev.snowtag.cli.show;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.queries.Fold;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run that has no end, such as a service's, summed up by trace, step, hour or another key. */
record PartsTable(String key, List<Part> parts) {
  private static final String TRACE = "trace";
  private static final String HOUR = "hour";
  private static final int MOST_PARTS = 24;
  private static final Duration LONG_RUN = Duration.ofHours(3);

  record Part(
      @Nullable String value, long startMs, long queries, long failed, long queryMs, long total) {}

  /** Steps need no table, since they head the lines. */
  static Optional<String> usualKey(List<Fold> folds) {
    long traces =
        folds.stream()
            .map(fold -> fold.keys().get("trace_id"))
            .filter(Objects::nonNull)
            .distinct()
            .count();
    if (traces > 1 || folds.stream().anyMatch(Fold::spansTraces)) {
      return Optional.of(TRACE);
    }
    return Optional.of(HOUR)
        .filter(
            hour ->
                folds.stream()
                    .anyMatch(
                        it -> it.queries() > 1 && it.endMs() - it.startMs() > LONG_RUN.toMillis()));
  }

  static PartsTable of(History history, Selection selection, String key) {
    String part =
        switch (key) {
          case HOUR -> "(start_ms - start_ms % 3600000)::VARCHAR";
          case TRACE -> "trace_id";
          default -> TagKeys.column(key);
        };
    Question question =
        Question.named("parts_of_run")
            .about(selection)
            .withSql("part", part)
            .withSql("rank", key.equals(HOUR) ? "first_ms" : "query_ms")
            .with("limit", MOST_PARTS);
    return new PartsTable(
        key,
        history.list(
            question,
            row ->
                new Part(
                    row.optionalText("part"),
                    row.number("first_ms"),
                    row.number("queries"),
                    row.number("failed"),
                    row.number("query_ms"),
                    row.number("total"))));
  }

  void print(ZoneId zone, Screen screen) {
    boolean isHourly = key.equals(HOUR);
    Table table =
        new Table()
            .text(key.toUpperCase(Locale.ROOT))
            .text(isHourly ? "" : "STARTED")
            .figure("QUERIES")
            .figure("FAILED")
            .figure("TOOK");
    for (Part part : parts) {
      String value = Objects.requireNonNullElse(part.value(), "(none)");
      table.row(
          part.failed() > 0 ? Style.BAD : Style.PLAIN,
          List.of(
              isHourly ? Words.time(Long.parseLong(value), zone) : value,
              isHourly ? "" : Words.time(part.startMs(), zone),
              Words.number(part.queries()),
              part.failed() == 0 ? "" : Words.number(part.failed()),
              Words.duration(part.queryMs())));
    }
    table.print(screen);
    long total = parts.isEmpty() ? 0 : parts.get(0).total();
    if (total > parts.size()) {
      screen.line(
          Style.FAINT,
          "These are the failed and the %s of %s."
              .formatted(isHourly ? "latest" : "slowest", Words.number(total)));
    }
    screen.blank();
  }
}
