package dev.snowtag.cli.check;

import dev.snowtag.cli.check.Change.Kind;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The most that a whole run may use. Null sets no limit. */
public record Budgets(@Nullable Long queries, @Nullable Long millis, @Nullable Double credits) {
  private static final String CREDITS =
      """
      SELECT SUM(charge)::NUMBER(38,12) AS spent, SUM(estimate)::NUMBER(38,12) AS estimated,
        COUNT_IF(basis = 'unpriced') AS unpriced
      FROM charges WHERE query_id IN (SELECT query_id FROM selected)""";

  public boolean isEmpty() {
    return queries == null && millis == null && credits == null;
  }

  public List<Change> exceededBy(SentStatements workload, History history, Selection run) {
    List<Change> changes = new ArrayList<>();
    if (queries != null && workload.queries > queries) {
      changes.add(over("queries", queries, workload.queries, "sent", n -> Words.queries((long) n)));
    }
    if (millis != null && workload.elapsedMs > millis) {
      changes.add(
          over(
              "time",
              millis,
              workload.elapsedMs,
              "spent in queries",
              n -> Words.duration((long) n)));
    }
    if (credits != null) {
      addCredits(credits, history, run, changes);
    }
    return changes;
  }

  private static void addCredits(
      double most, History history, Selection run, List<Change> changes) {
    history
        .source()
        .noCostBecause()
        .ifPresent(
            why -> {
              throw Failure.badInput("--max-credits cannot be checked. " + why);
            });
    history.forEach(
        Question.of(CREDITS).about(run),
        row -> {
          double spent = row.decimal("spent");
          if (spent > most) {
            String verb = row.decimal("estimated") > 0 ? "used, by an estimate," : "used";
            changes.add(over("credits", most, spent, verb, n -> Words.partOf(n, n) + " credits"));
          } else if (row.number("unpriced") > 0) {
            String detail =
                "Some of the run's queries have no price yet, so its credits are unknown.";
            changes.add(new Change(Kind.FAILED, null, null, most, null, "credits", detail));
          }
        });
  }

  private static Change over(
      String budget, Number most, Number actual, String verb, DoubleFunction<String> words) {
    String detail =
        "The run %s %s, where --max-%s allows %s."
            .formatted(
                verb, words.apply(actual.doubleValue()), budget, words.apply(most.doubleValue()));
    return new Change(Kind.MORE, null, null, most, actual, budget, detail);
  }
}
