package dev.snowtag.cli.limits;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.source.Row;
import dev.snowtag.tagging.limits.Refusals;
import dev.snowtag.tagging.limits.Rule;
import dev.snowtag.tagging.limits.Rules;
import dev.snowtag.tags.internal.format.CallPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts past queries, in the order of their starts, to the agent's own rules. A rule that only warns
 * is shown with what it warns of.
 */
final class Replay {
  private final Rules rules;
  private final List<String> keys;
  private final Map<Rule, Effect> effects = new LinkedHashMap<>();
  private final Refusals refusals = new Refusals(new HashMap<>(), new HashMap<>());
  private final Map<Origin, Statement> statements = new HashMap<>();
  private final @Nullable Overlaps overlaps;

  /** What is worked out once for all the queries of an origin. */
  private record Statement(String path, String site, String sql, boolean isNeverLimited) {
    static Statement of(Origin origin) {
      String sql = requireNonNullElse(origin.example(), "");
      boolean isNeverLimited = Rules.isNeverLimited(sql);
      return new Statement(
          CallPath.write(origin.frames()),
          requireNonNullElse(origin.latestSite(), "unknown"),
          isNeverLimited ? sql : origin.shape().text(),
          isNeverLimited);
    }
  }

  private Replay(Rules rules) {
    this.rules = rules;
    keys = rules.keys().stream().filter(key -> !key.equals(Rule.METHOD)).toList();
    rules.all().forEach(rule -> effects.put(rule, new Effect(rule)));
    boolean hasTurns = rules.all().stream().anyMatch(rule -> rule.maxConcurrent() > 0);
    overlaps = hasTurns ? new Overlaps() : null;
  }

  /** One for each rule, in the order of the file. */
  static List<Effect> of(Rules rules, History history, Selection selection) {
    Replay replay = new Replay(rules);
    replay.read(history, selection);
    return List.copyOf(replay.effects.values());
  }

  private void read(History history, Selection selection) {
    boolean needsTag = keys.stream().anyMatch(Replay::isMadeByTheCli);
    Needs needs = Needs.of(Fact.ORIGIN_ID, Fact.UNIT_ID, Fact.STEP_ID, Fact.JVM).andKeys(keys);
    Facts facts = history.facts(selection.onlyOurs(), needsTag ? needs.and(Fact.TAG) : needs);
    Origins origins = facts.origins();
    // The agent never sees the statements that run inside a request.
    String sql =
        """
        SELECT origin_id, IFF(step_id IS NULL, NULL, unit_id) AS unit, HASH(app, run, jvm) AS run,
          HASH(COALESCE(jvm, run)) AS jvm, session_id, status = 'ok' AS succeeded, start_ms, end_ms%s%s
        FROM facts WHERE ours AND parent_id IS NULL
        ORDER BY start_ms, end_ms, query_id"""
            .formatted(keys.isEmpty() ? "" : ", " + keyColumns(), needsTag ? ", tag" : "");
    facts.forEach(
        sql, row -> judge(row, statements.computeIfAbsent(origins.of(row), Statement::of)));
  }

  private String keyColumns() {
    List<String> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(TagKeys.column(key) + " AS key_" + columns.size()));
    return String.join(", ", columns);
  }

  private void judge(Row row, Statement statement) {
    List<Rule> fitting =
        statement.isNeverLimited ? List.of() : rules.fitting(key -> value(row, statement, key));
    Long unit = row.optionalNumber("unit");
    List<Rule> refusing = new ArrayList<>();
    Rule enforced = refusals.judge(fitting, unit, row.number("run"), refusing);
    for (Rule rule : fitting) {
      Effect effect = requireNonNull(effects.get(rule));
      boolean isRefused = rule.equals(enforced) || refusing.contains(rule);
      boolean isSent = enforced == null && !isRefused;
      long tookMs = row.number("end_ms") - row.number("start_ms");
      boolean isTimedOut =
          isSent && rule.timeoutSeconds() > 0 && tookMs >= rule.timeoutSeconds() * 1000L;
      boolean isDelayed = isSent && overlaps != null && overlaps.findsNoTurn(rule, row);
      effect.queries++;
      effect.uncounted += unit == null && rule.countsSteps() ? 1 : 0;
      effect.refused += isRefused ? 1 : 0;
      effect.timedOut += isTimedOut ? 1 : 0;
      effect.delayed += isDelayed ? 1 : 0;
      if (isRefused || isTimedOut || isDelayed) {
        effect.hits.merge(statement.site, 1L, Long::sum);
      }
    }
    if (overlaps != null && enforced == null) {
      overlaps.follow(row, statement.sql, statement.isNeverLimited);
    }
  }

  private @Nullable String value(Row row, Statement statement, String key) {
    if (key.equals(Rule.METHOD)) {
      return statement.path;
    }
    return isMadeByTheCli(key)
        ? Labels.of(row.optionalText("tag")).get(key)
        : row.optionalText("key_" + keys.indexOf(key));
  }

  /** The agent knows such a key only where a label has its name. */
  private static boolean isMadeByTheCli(String key) {
    return TagKeys.OF_HISTORY.contains(key) || key.equals(TagKeys.TEXT_TAG);
  }
}
