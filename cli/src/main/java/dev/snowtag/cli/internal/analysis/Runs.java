package dev.snowtag.cli.internal.analysis;

import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Question;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.history.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs in a period. */
public final class Runs {
  private static final String LATEST = "latest";

  /**
   * One application's part in a run.
   *
   * @param labels those that its first and its last query share
   * @param queryMs the time spent in queries, not counting those inside another twice
   * @param firstFailure where the first failure came from that no retry mended, else the first
   * @param total how many runs there were before the limit
   */
  public record Run(
      String id,
      @Nullable String app,
      Map<String, String> labels,
      long startMs,
      long endMs,
      long queries,
      long failed,
      long queryMs,
      Outcome outcome,
      Place firstFailure,
      long total) {}

  private Runs() {}

  /** The latest first. */
  public static List<Run> list(
      History history, Selection selection, boolean failedOnly, int limit) {
    Question question =
        Question.named("runs")
            .about(selection.onlyOurs())
            .with("failed_only", failedOnly)
            .with("limit", limit);
    return history.list(question, Runs::read);
  }

  private static Run read(Row row) {
    return new Run(
        row.text("run"),
        row.optionalText("app"),
        Labels.common(
            Labels.of(row.optionalText("first_tag")), Labels.of(row.optionalText("last_tag"))),
        row.number("first_ms"),
        row.number("last_ms"),
        row.number("queries"),
        row.number("failed"),
        row.number("query_ms"),
        Outcome.ofRun(
            row.number("unmended") > 0,
            row.number("unfinished") > 0,
            row.number("unknown") > 0,
            row.number("failed") > 0),
        Place.read(row),
        row.number("total"));
  }

  /** The selection within the run that the user named, if any. */
  public static Selection narrow(History history, Selection selection, @Nullable String wanted) {
    return wanted == null ? selection : selection.withRun(resolve(history, selection, wanted));
  }

  /** What {@link #resolve} asks, for {@link History#expect}. */
  public static Question matching(Selection selection, String wanted) {
    return Question.named("matching_runs")
        .about(selection.onlyOurs())
        .with("wanted", wanted)
        .with("part", wanted.equals(LATEST) ? "" : wanted);
  }

  /** The run that a user means by its ID, by a part of it that no other has, or by "latest". */
  public static String resolve(History history, Selection selection, String wanted) {
    boolean latest = wanted.equals(LATEST);
    List<String> candidates = history.list(matching(selection, wanted), row -> row.text("found"));
    if (candidates.isEmpty()) {
      throw Failure.notFound(
          latest ? "There is no tagged run." : "No run matches \"" + wanted + "\".");
    }
    if (latest || candidates.size() == 1 || candidates.get(0).equals(wanted)) {
      return candidates.get(0);
    }
    throw Failure.badInput(
        "\"" + wanted + "\" matches several runs, such as " + String.join(", ", candidates) + ".");
  }
}
