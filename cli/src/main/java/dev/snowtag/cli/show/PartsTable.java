package dev.snowtag.cli.show;

import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.UnknownKeys;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.queries.Fold;
import dev.snowtag.cli.source.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run or a trace, summed up by trace, hour or any keys. Parts with a failure come first. */
record PartsTable(List<String> keys, List<Part> parts) {
  private static final String TRACE = "trace";
  private static final String HOUR = "hour";
  private static final int MOST_SHOWN = 24;
  private static final Duration LONG_RUN = Duration.ofHours(3);

  /** Every zone's hours begin at a quarter of an hour. */
  private static final String QUARTER = "start_ms - start_ms % 900000";

  private static final String SQL =
      """
      SELECT %s, MIN(start_ms) AS first_ms, COUNT(*) AS queries, COUNT_IF(status = 'failed') AS failed,
        SUM(IFF(parent_id IS NULL, elapsed_ms, 0)) AS query_ms
      FROM facts GROUP BY ALL""";

  /**
   * The queries that have the same values.
   *
   * @param values for each key its text, or for the hour its start
   */
  record Part(
      List<@Nullable Object> values, long startMs, long queries, long failed, long queryMs) {
    Part plus(Part more) {
      return new Part(
          values,
          Math.min(startMs, more.startMs),
          queries + more.queries,
          failed + more.failed,
          queryMs + more.queryMs);
    }
  }

  /** What a run that has no end is summed up by. Steps need no table, as they head the lines. */
  static List<String> usualKeys(List<Fold> folds) {
    long traces =
        folds.stream()
            .map(fold -> fold.keys().get("trace_id"))
            .filter(Objects::nonNull)
            .distinct()
            .count();
    if (traces > 1 || folds.stream().anyMatch(Fold::spansTraces)) {
      return List.of(TRACE);
    }
    boolean isLong =
        folds.stream()
            .anyMatch(it -> it.queries() > 1 && it.endMs() - it.startMs() > LONG_RUN.toMillis());
    return isLong ? List.of(HOUR) : List.of();
  }

  /** The keys that are read from tags. */
  static List<String> tagKeys(List<String> keys) {
    return keys.stream()
        .filter(key -> !key.equals(HOUR))
        .map(key -> key.equals(TRACE) ? "trace_id" : key)
        .toList();
  }

  static PartsTable of(Facts facts, List<String> keys, ZoneId zone) {
    List<String> inTags = tagKeys(keys);
    int hourAt = keys.indexOf(HOUR);
    List<String> columns =
        new ArrayList<>(hourAt < 0 ? List.of() : List.of(QUARTER + " AS quarter"));
    if (!inTags.isEmpty()) {
      columns.add(facts.groupBy(inTags));
    }
    Function<Row, List<@Nullable String>> reader = facts.valuesOf(inTags);
    Map<List<@Nullable Object>, Part> parts = new HashMap<>();
    facts.forEach(
        SQL.formatted(String.join(", ", columns)),
        row -> {
          long startMs = row.number("first_ms");
          List<@Nullable Object> values = new ArrayList<>(reader.apply(row));
          if (hourAt >= 0) {
            values.add(
                hourAt,
                Instant.ofEpochMilli(startMs)
                    .atZone(zone)
                    .truncatedTo(ChronoUnit.HOURS)
                    .toInstant());
          }
          Part part =
              new Part(
                  values,
                  startMs,
                  row.number("queries"),
                  row.number("failed"),
                  row.number("query_ms"));
          parts.merge(values, part, Part::plus);
        });
    return new PartsTable(
        keys,
        parts.values().stream()
            .sorted(
                Comparator.comparing((Part part) -> part.failed == 0)
                    .thenComparingLong(part -> hourAt >= 0 ? -part.startMs : -part.queryMs)
                    .thenComparingLong(Part::startMs))
            .toList());
  }

  /** Refuses a key that no tag has, or says why no part has a value for it. */
  List<String> notes(Facts facts) {
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      int at = i;
      if (!parts.isEmpty() && parts.stream().allMatch(part -> part.values.get(at) == null)) {
        UnknownKeys.explain(tagKeys(List.of(keys.get(i))).get(0), facts).ifPresent(notes::add);
      }
    }
    return notes;
  }

  /** A key whose name is taken by a figure gets {@code tag_} in front. */
  Records<Part> records() {
    List<String> figures = List.of("start_time", "queries", "failed", "query_ms");
    Records<Part> records = new Records<>();
    for (String key : keys) {
      int at = keys.indexOf(key);
      records.field(figures.contains(key) ? "tag_" + key : key, part -> part.values.get(at));
    }
    return records
        .field("start_time", part -> Instant.ofEpochMilli(part.startMs))
        .field("queries", Part::queries)
        .field("failed", Part::failed)
        .field("query_ms", Part::queryMs);
  }

  void print(ZoneId zone, Screen screen) {
    boolean isHourly = keys.contains(HOUR);
    Table table = new Table();
    keys.forEach(key -> table.text(key.toUpperCase(Locale.ROOT)));
    table.text(isHourly ? "" : "STARTED").figure("QUERIES").figure("FAILED").figure("TOOK");
    for (Part part : parts.subList(0, Math.min(parts.size(), MOST_SHOWN))) {
      List<String> cells = new ArrayList<>();
      for (Object value : part.values) {
        cells.add(
            value instanceof Instant hour
                ? Words.time(hour.toEpochMilli(), zone)
                : Objects.toString(value, "(none)"));
      }
      cells.add(isHourly ? "" : Words.time(part.startMs, zone));
      cells.add(Words.number(part.queries));
      cells.add(part.failed == 0 ? "" : Words.number(part.failed));
      cells.add(Words.duration(part.queryMs));
      table.row(part.failed > 0 ? Style.BAD : Style.PLAIN, cells);
    }
    table.print(screen);
    if (parts.size() > MOST_SHOWN) {
      screen.line(
          Style.FAINT,
          "These are the failed and the %s of %s. --by with --output json has them all."
              .formatted(isHourly ? "latest" : "slowest", Words.number((long) parts.size())));
    }
    screen.blank();
  }
}
