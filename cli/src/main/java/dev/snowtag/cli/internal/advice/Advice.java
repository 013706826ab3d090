package dev.snowtag.cli.internal.advice;

import static dev.snowtag.cli.internal.history.Sql.literal;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Question;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.history.HistoryColumn;
import dev.snowtag.cli.internal.history.HistorySource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The wastes in some runs.
 *
 * @param runs how many were judged
 * @param wastes the largest saving first
 * @param notChecked what the source cannot show, a sentence each
 */
public record Advice(long runs, List<Waste> wastes, List<String> notChecked) {
  /** SQL that has {@code ?} or {@code :1} outside its strings. */
  private static final String WITH_BINDS = "([^']|'([^'\\\\]|\\\\.)*')*(\\?|[ =(,<>]:[0-9]).*";

  /**
   * For the runs that have a selected query. The period's other runs are what they are set beside.
   */
  public static Advice of(History history, Selection selection) {
    HistorySource source = history.source();
    expect(history, selection);
    List<Waste> wastes = new ArrayList<>();
    AtomicLong runs = new AtomicLong();
    history.forEach(
        question(source, selection, source.noCostBecause().isEmpty()),
        row -> {
          runs.set(row.number("runs_judged"));
          if (row.optionalText("kind") != null) {
            wastes.add(Waste.read(row));
          }
        });
    return new Advice(runs.get(), wastes, notChecked(source));
  }

  /** See {@link History#expect}. A file must be read before it can tell whether it has credits. */
  public static void expect(History history, Selection selection) {
    history.expect(question(history.source(), selection, true));
  }

  private static Question question(HistorySource source, Selection selection, boolean priced) {
    boolean wholeApps = selection.equals(Selection.ofApp(selection.app()));
    String rules =
        Stream.of(Kind.values())
            .filter(kind -> kind.lackedBy(source).isEmpty())
            .map(Kind::select)
            .collect(joining("\nUNION ALL "));
    return Question.named("findings")
        .about(selection)
        .withSql("rules", rules)
        .withSql("of_selected_apps", wholeApps ? ":selection" : "app IN (SELECT app FROM selected)")
        .withSql(
            "of_selected_runs",
            wholeApps ? "TRUE" : "run_id IN (SELECT HASH(app, run) FROM selected)")
        .withSql("query_credits", priced ? "credits" : "NULL::FLOAT")
        .withSql("with_binds", literal(WITH_BINDS))
        .with("knows_warehouses", source.has(HistoryColumn.WAREHOUSE_SIZE))
        .with("one_run", !wholeApps);
  }

  private static List<String> notChecked(HistorySource source) {
    Map<String, HistoryColumn> lacking = new LinkedHashMap<>();
    for (Kind kind : Kind.values()) {
      kind.lackedBy(source).ifPresent(column -> lacking.put(kind.label(), column));
    }
    if (!lacking.containsKey(Kind.ROW_BY_ROW.label())
        && !source.has(HistoryColumn.ROWS_CHANGED)
        && !source.has(HistoryColumn.ROWS_UPDATED)) {
      lacking.put("row-by-row for UPDATE, DELETE and MERGE", HistoryColumn.ROWS_UPDATED);
    }
    List<String> notes = new ArrayList<>();
    if (!lacking.isEmpty()) {
      notes.add(
          "Not checked: %s. This source has no %s."
              .formatted(
                  String.join(", ", lacking.keySet()),
                  lacking.values().stream().distinct().map(Enum::name).collect(joining(", "))));
    }
    if (source.has(HistoryColumn.QUERY_TEXT) && !source.has(HistoryColumn.VALUES_HASH)) {
      notes.add(
          "Not checked: repeated-query for statements with bind variables, whose values history hides. A journal can tell.");
    }
    return notes;
  }
}
