package dev.snowtag.cli.check;

import dev.snowtag.cli.check.Change.Kind;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The most that a whole run may use. Null sets no limit. */
record Budgets(@Nullable Long queries, @Nullable Long millis, @Nullable Double credits) {
  private static final String CREDITS =
      """
      SELECT SUM(credits)::NUMBER(38,12) AS spent, SUM(estimated_credits)::NUMBER(38,12) AS estimated,
        COUNT_IF(credits IS NULL) AS unpriced
      FROM %s priced WHERE query_id IN (SELECT query_id FROM facts)""";

  Needs needs() {
    return credits == null ? Needs.of() : Credits.NEEDS;
  }

  boolean isEmpty() {
    return queries == null && millis == null && credits == null;
  }

  List<Change> exceededBy(SentStatements sent, Facts run) {
    List<Change> changes = new ArrayList<>();
    if (queries != null && sent.queries > queries) {
      changes.add(over("queries", queries, sent.queries, "sent", n -> Words.queries((long) n)));
    }
    if (millis != null && sent.elapsedMs > millis) {
      changes.add(
          over("time", millis, sent.elapsedMs, "spent in queries", n -> Words.duration((long) n)));
    }
    if (credits != null) {
      addCredits(credits, run, changes);
    }
    return changes;
  }

  private static void addCredits(double most, Facts run, List<Change> changes) {
    Credits credits = Credits.of(run);
    credits
        .whyUnknown()
        .ifPresent(
            why -> {
              throw Failure.badInput("--max-credits cannot be checked. " + why);
            });
    run.forEach(
        CREDITS.formatted(credits.byQuery()),
        row -> {
          double spent = row.decimal("spent");
          if (spent > most) {
            String verb = row.decimal("estimated") > 0 ? "used, by an estimate," : "used";
            changes.add(over("credits", most, spent, verb, n -> Words.partOf(n, n) + " credits"));
          } else if (row.number("unpriced") > 0) {
            String detail =
                "Some of the run's queries have no price yet, so its credits are unknown.";
            changes.add(Change.ofRun(Kind.FAILED, most, null, "credits", detail));
          }
        });
  }

  private static Change over(
      String budget, Number most, Number actual, String verb, DoubleFunction<String> words) {
    String detail =
        "The run %s %s, where --max-%s allows %s."
            .formatted(
                verb, words.apply(actual.doubleValue()), budget, words.apply(most.doubleValue()));
    return Change.ofRun(Kind.MORE, most, actual, budget, detail);
  }
}
