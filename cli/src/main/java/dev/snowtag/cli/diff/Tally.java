package dev.snowtag.cli.diff;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Place;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.source.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The queries of one shape that one line of code sent in one run, with one outcome.
 *
 * @param shape null where history hides the text
 * @param fingerprint a hash of all their texts, literals included
 * @param errorKind their error, without the numbers and IDs in it
 * @param thread what stands for the thread: the main one, or else the session; null for several
 * @param overlaps whether any ran at the same time as another of the run
 */
public record Tally(
    Place place,
    @Nullable String shape,
    @Nullable String example,
    String fingerprint,
    Outcome outcome,
    @Nullable String error,
    @Nullable String errorKind,
    long queries,
    @Nullable Long rows,
    long elapsedMs,
    long firstMs,
    long lastMs,
    boolean onlyReads,
    @Nullable String thread,
    boolean overlaps,
    Map<String, String> labels) {
  /** A run's steps, in the order in which they first ran. */
  public static List<Tally> of(History history, Selection selection, String run) {
    return history.list(question(selection, run), Tally::read);
  }

  /** What {@link #of} asks, for {@link History#expect}. */
  public static Question question(Selection selection, String run) {
    return Question.named("steps").about(selection.withRun(run));
  }

  private static Tally read(Row row) {
    return new Tally(
        Place.read(row),
        row.optionalText("shape"),
        row.optionalText("example"),
        row.text("fingerprint"),
        Outcome.of(row.text("status")),
        row.optionalText("error"),
        row.optionalText("error_kind"),
        row.number("queries"),
        row.optionalNumber("total_rows"),
        row.number("total_ms"),
        row.number("first_ms"),
        row.number("last_ms"),
        row.flag("only_reads"),
        row.optionalText("thread"),
        row.flag("overlaps"),
        Labels.of(row.optionalText("first_tag")));
  }
}
