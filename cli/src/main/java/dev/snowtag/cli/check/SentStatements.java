package dev.snowtag.cli.check;

import dev.snowtag.cli.check.Change.Kind;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Retries;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Row;
import dev.snowtag.tags.internal.format.CallPath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a run sent, less the failures that a retry mended. The statements inside a request are left
 * out: a journal cannot see them, and a baseline must hold for every source.
 */
final class SentStatements {
  static final Needs NEEDS =
      Needs.of(
              Fact.ORIGIN_ID,
              Fact.UNIT_ID,
              Fact.UNIT_KIND,
              Fact.STEP,
              Fact.MAIN_PATH,
              Fact.TEST_STEP)
          .and(Retries.NEEDS);

  /**
   * Units that sent the same come back once. What a framework sends as it starts has no path and no
   * step, and is counted in its session, since tests may start it any number of times.
   */
  private static final String COUNTS =
      """
      WITH counts AS (
        SELECT IFF(path IS NULL AND main_path = '' AND unit_kind = 'run', HASH(session_id), unit_id) AS counted_in,
          step, test_step, origin_id, main_path, status, failed_id, error_code, path IS NOT NULL AS has_path,
          COUNT(*) AS times, SUM(elapsed_ms) AS took_ms
        FROM facts WHERE parent_id IS NULL
        GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9),
      units AS (
        SELECT counted_in, SUM(took_ms) AS unit_ms,
          HASH_AGG(step, test_step, origin_id, main_path, status, failed_id, times) AS contents
        FROM counts GROUP BY counted_in),
      kinds AS (
        SELECT MIN(counted_in) AS sample_unit, COUNT(*) AS alike, SUM(unit_ms) AS alike_ms
        FROM units GROUP BY contents)
      SELECT counts.*, alike, alike_ms FROM counts JOIN kinds ON sample_unit = counted_in""";

  /** Queries that have no outcome. */
  private record Open(Origin origin, Outcome outcome) {}

  /** Why the run cannot be taken as whole. No baseline allows these. */
  final List<Change> flaws = new ArrayList<>();

  long queries;
  long elapsedMs;

  private final Map<Long, Map<Sent, Long>> units = new HashMap<>();

  /** As format 1 sees them: with no step, and with the frames of tests. */
  private final Map<Sent, Long> totals = new HashMap<>();

  private final Map<Sent, List<Sent>> countedAs = new HashMap<>();

  static SentStatements of(Facts facts) {
    SentStatements run = new SentStatements();
    for (Jvm jvm : Runs.badEnds(facts)) {
      run.flaws.add(
          new Change(
              Kind.FAILED,
              Entry.NO_STEP,
              jvm.site(),
              null,
              null,
              null,
              null,
              Runs.describe(jvm),
              null));
    }
    Origins origins = facts.originsWithUntagged();
    Retries retries = facts.retries();
    Map<Long, Long> millis = new HashMap<>();
    Map<Open, Long> open = new LinkedHashMap<>();
    facts.forEach(
        COUNTS,
        row -> {
          Outcome outcome = Outcome.of(row.text("status"));
          long times = row.number("times") * row.number("alike");
          run.queries += times;
          millis.put(row.number("counted_in"), row.number("alike_ms"));
          if (outcome != Outcome.OK && outcome != Outcome.FAILED) {
            open.merge(new Open(origins.of(row), outcome), times, Long::sum);
          }
          if (!retries.mended(row.optionalText("failed_id"))) {
            run.add(row, origins.of(row), outcome == Outcome.FAILED);
          }
        });
    run.elapsedMs = millis.values().stream().mapToLong(Long::longValue).sum();
    open.forEach((key, times) -> run.flaws.add(flaw(key.origin, key.outcome, times)));
    return run;
  }

  private void add(Row row, Origin origin, boolean failed) {
    boolean inTest = row.number("test_step") > 0;
    String step = inTest ? null : row.optionalText("step");
    Sent sent =
        new Sent(
            step == null ? Entry.NO_STEP : Words.oneLine(step),
            origin.site(),
            origin.frames(),
            origin.shape(),
            origin.example(),
            failed,
            row.optionalText("error_code"));
    String mainPath = row.optionalText("main_path");
    Sent own = mainPath == null ? sent : sent.along(framesOf(mainPath));
    // In a request that a test makes, a view or a framework may send SQL with no frame of its own.
    boolean isTestsOwn = step == null && own.frames().isEmpty() && (inTest || row.flag("has_path"));
    add(
        row.number("counted_in"),
        row.number("alike"),
        sent,
        isTestsOwn ? Optional.empty() : Optional.of(own),
        row.number("times"));
  }

  /**
   * @param alike how many units sent just what this one did
   * @param counted the same without test code, unless that is all there is to it
   */
  void add(long unit, long alike, Sent sent, Optional<Sent> counted, long times) {
    Sent inRun = sent.inNoStep();
    totals.merge(inRun, times * alike, Long::sum);
    counted.ifPresent(
        own -> {
          units.computeIfAbsent(unit, first -> new HashMap<>()).merge(own, times, Long::sum);
          List<Sent> forms = countedAs.computeIfAbsent(inRun, first -> new ArrayList<>(1));
          if (!forms.contains(own)) {
            forms.add(own);
          }
        });
  }

  /** The largest first, so that a finding is about the same one in every run. */
  List<Unit> units() {
    return units.values().stream()
        .map(Unit::new)
        .sorted(Comparator.comparingLong(unit -> -unit.queries()))
        .toList();
  }

  Unit asOneUnit() {
    return new Unit(totals);
  }

  /** What some of the queries of {@link #asOneUnit} are in {@link #units}. */
  List<Sent> counted(Collection<Sent> inRun) {
    return inRun.stream()
        .flatMap(sent -> countedAs.getOrDefault(sent, List.of()).stream())
        .toList();
  }

  private static List<String> framesOf(String path) {
    return path.isEmpty()
        ? List.of()
        : CallPath.read(path).stream().filter(frame -> !frame.equals(CallPath.HAND_OVER)).toList();
  }

  private static Change flaw(Origin origin, Outcome outcome, long times) {
    String detail =
        (outcome.isInProgress() ? "Still " + outcome.word() : "The outcome is unknown")
            + ", for "
            + Words.queries(times)
            + ".";
    return new Change(
        Kind.FAILED,
        Entry.NO_STEP,
        origin.site(),
        origin.shape().text(),
        0,
        times,
        null,
        detail,
        null);
  }
}
