package dev.snowtag.cli.steps;

import static java.util.Objects.requireNonNull;

import dev.snowtag.cli.advise.rules.Phrases;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Retries;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.steps.StepFigures.Executions;
import dev.snowtag.cli.steps.StepFigures.Name;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds up the selected queries by step, and by execution within each. */
final class Steps {
  static final Needs NEEDS =
      Credits.NEEDS.and(Retries.NEEDS).and(Fact.STEP, Fact.UNIT_KIND, Fact.VERSION, Fact.COMMIT_ID);

  /**
   * A filter's query has only the servlet's pattern, such as {@code GET /*}, since the route is not
   * known yet. It counts toward the route that its request then took.
   */
  private static final String STEPPED =
      """
      WITH stepped AS (
        SELECT query_id, parent_id, failed_id, app, unit_id, unit_kind, origin_id AS sent_by, start_ms,
          elapsed_ms, %s AS build%s,
          IFF(ENDSWITH(step, '*') AND unit_kind IN ('step', 'trace'),
            COALESCE(MAX(IFF(ENDSWITH(step, '*'), NULL, step)) OVER (PARTITION BY unit_id), step), step)
            AS whole_step
        FROM facts WHERE ours AND step IS NOT NULL)\
      """;

  private static final String BY_SITE =
      """

      SELECT %1$s, sent_by, failed_id, IFF(failed_id IS NULL, NULL, unit_id) AS failed_unit,
        COUNT(*) AS queries, SUM(IFF(parent_id IS NULL, elapsed_ms, 0)) AS millis, MIN(start_ms) AS first_ms,
        SUM(c.credits)::NUMBER(38,12) AS spent
      FROM stepped s LEFT JOIN %2$s c ON c.query_id = s.query_id
      GROUP BY %1$s, sent_by, failed_id, failed_unit\
      """;

  private static final String BY_EXECUTION =
      """
      ,
      executions AS (
        SELECT %1$s, COUNT(*) AS queries, SUM(IFF(parent_id IS NULL, elapsed_ms, 0))::NUMBER(18) AS millis,
          BOOLOR_AGG(unit_kind = 'run') AS is_whole_run
        FROM stepped GROUP BY %1$s, unit_id)
      SELECT %1$s, COUNT(*) AS executions, BOOLOR_AGG(is_whole_run) AS lacks_units,
        PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY queries) AS queries_p50,
        PERCENTILE_DISC(0.95) WITHIN GROUP (ORDER BY queries) AS queries_p95,
        PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY millis) AS p50_ms,
        PERCENTILE_DISC(0.95) WITHIN GROUP (ORDER BY millis) AS p95_ms
      FROM executions GROUP BY %1$s\
      """;

  private record Key(Name name, @Nullable String version) {}

  private record Spent(double credits, long millis) {
    Spent plus(Spent other) {
      return new Spent(credits + other.credits, millis + other.millis);
    }
  }

  private static final class Sums {
    final Map<String, Spent> bySite = new TreeMap<>();
    final Set<Long> failedUnits = new HashSet<>();
    long firstMs = Long.MAX_VALUE;
    long queries;
    long millis;
    @Nullable Double credits;
    @Nullable Executions executions;
  }

  private final Map<Key, Sums> steps = new HashMap<>();
  private final Function<Row, List<@Nullable String>> values;
  private final Origins origins;
  private final Retries retries;

  private Steps(Facts facts, List<String> by) {
    values = facts.valuesOf(by);
    origins = facts.origins();
    retries = facts.retries();
  }

  /** The dearest first. */
  static List<StepFigures> of(Facts facts, List<String> by, boolean byVersion) {
    Steps steps = new Steps(facts, by);
    String keys = by.isEmpty() ? "" : ", " + facts.groupBy(by);
    boolean byOrigin = keys.endsWith("origin_id");
    String columns =
        "app, whole_step, build"
            + IntStream.range(0, by.size())
                .mapToObj(i -> ", key_" + i)
                .collect(Collectors.joining())
            + (byOrigin ? ", origin_id" : "");
    String stepped =
        STEPPED.formatted(byVersion ? "COALESCE(version, commit_id)" : "NULL::VARCHAR", keys);

    // One execution counts once for a key that Java makes, whichever origins have that value.
    Map<Long, Object> valuesByOrigin = new HashMap<>();
    facts.forEach(
        stepped + BY_SITE.formatted(columns, Credits.of(facts).byQuery()),
        row -> valuesByOrigin.put(row.number("sent_by"), steps.addSite(row).name.values()));
    Facts merged =
        byOrigin
            ? facts.merging(
                steps.origins, origin -> valuesByOrigin.getOrDefault(origin.id(), origin.id()))
            : facts;
    merged.forEach(stepped + BY_EXECUTION.formatted(columns), steps::addExecutions);
    return steps.figures();
  }

  private Key keyOf(Row row) {
    return new Key(
        new Name(row.optionalText("app"), row.text("whole_step"), values.apply(row)),
        row.optionalText("build"));
  }

  private Key addSite(Row row) {
    Key key = keyOf(row);
    Sums sums = steps.computeIfAbsent(key, first -> new Sums());
    sums.firstMs = Math.min(sums.firstMs, row.number("first_ms"));
    sums.queries += row.number("queries");
    sums.millis += row.number("millis");
    Double credits = row.optionalDecimal("spent");
    if (credits != null) {
      sums.credits = Objects.requireNonNullElse(sums.credits, 0.0) + credits;
    }
    String site = origins.of(row.number("sent_by")).latestSite();
    if (site != null) {
      sums.bySite.merge(site, new Spent(row.decimal("spent"), row.number("millis")), Spent::plus);
    }
    String failedId = row.optionalText("failed_id");
    if (failedId != null && !retries.mended(failedId)) {
      sums.failedUnits.add(row.number("failed_unit"));
    }
    return key;
  }

  private void addExecutions(Row row) {
    Key key = keyOf(row);
    // A run may be one execution of a batch step, but never of an endpoint.
    if (!row.flag("lacks_units") || !Phrases.isRoute(key.name.step())) {
      Sums sums = requireNonNull(steps.get(key));
      sums.executions =
          new Executions(
              row.number("executions"),
              sums.failedUnits.size(),
              row.number("queries_p50"),
              row.number("queries_p95"),
              row.number("p50_ms"),
              row.number("p95_ms"));
    }
  }

  private List<StepFigures> figures() {
    return steps.entrySet().stream()
        .map(step -> figures(step.getKey(), step.getValue()))
        .sorted(
            Comparator.comparingDouble(
                    (StepFigures step) -> -Objects.requireNonNullElse(step.credits(), 0.0))
                .thenComparingLong(step -> -step.elapsedMs())
                .thenComparing(step -> step.name().toString()))
        .toList();
  }

  private static StepFigures figures(Key key, Sums sums) {
    String dearest =
        sums.bySite.entrySet().stream()
            .max(
                Map.Entry.comparingByValue(
                    Comparator.comparingDouble(Spent::credits).thenComparingLong(Spent::millis)))
            .map(Map.Entry::getKey)
            .orElse(null);
    return new StepFigures(
        key.name,
        key.version,
        sums.firstMs,
        sums.queries,
        sums.millis,
        sums.executions,
        sums.credits,
        dearest);
  }
}
