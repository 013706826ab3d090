package dev.snowtag.cli.queries;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Place;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.source.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Like queries, as one line of a table. What varies among them is the first one's.
 *
 * @param keys those that they share of app, run, step, scope, span_id, commit and trace_id
 * @param isInside whether they ran inside a {@code CALL} or a multi-statement request
 * @param sql their text, or their shape where the texts differ
 */
public record Fold(
    Place place,
    List<String> frames,
    Map<String, String> keys,
    Map<String, String> labels,
    Outcome outcome,
    boolean retried,
    @Nullable String errorCode,
    @Nullable String errorMessage,
    boolean isInside,
    boolean ambiguous,
    @Nullable String sql,
    String firstId,
    long queries,
    long startMs,
    long endMs,
    long elapsedMs,
    @Nullable Long rows,
    boolean spansTraces) {
  public static Question question(Selection selection) {
    return Question.named("folds")
        .about(selection)
        .withSql("span", selection.traceId() == null ? "NULL::VARCHAR" : "span_id");
  }

  public static Fold read(Row row) {
    Map<String, String> keys = new HashMap<>();
    Map.of(
            "app",
            "app",
            "run",
            "run",
            "step",
            "step",
            "scope",
            "scope",
            "span_id",
            "span",
            "commit",
            "built_from",
            "trace_id",
            "low_trace")
        .forEach((key, column) -> keys.compute(key, (unused, none) -> row.optionalText(column)));
    Place place = Place.read(row);
    return new Fold(
        place,
        Frames.of(row.optionalText("path"), place.caller(), place.line(), place.via()),
        keys,
        Labels.common(
            Labels.of(row.optionalText("first_tag")), Labels.of(row.optionalText("last_tag"))),
        Outcome.of(row.text("status")),
        row.flag("retried"),
        row.optionalText("error_code"),
        row.optionalText("message"),
        row.flag("is_inside"),
        row.flag("ambiguous"),
        row.optionalText("sql_start"),
        row.text("example_id"),
        row.number("times"),
        row.number("from_ms"),
        row.number("to_ms"),
        row.number("took_ms"),
        row.optionalNumber("row_total"),
        !Objects.equals(row.optionalText("low_trace"), row.optionalText("high_trace")));
  }

  public static Fold of(Query query) {
    return new Fold(
        query.place(),
        query.frames(),
        query.tag(),
        query.labels(),
        query.outcome(),
        query.retried(),
        query.errorCode(),
        query.errorMessage(),
        query.parentId() != null,
        query.ambiguous(),
        query.sql(),
        query.id(),
        1,
        query.startMs(),
        query.endMs(),
        query.elapsedMs(),
        query.rows(),
        false);
  }
}
