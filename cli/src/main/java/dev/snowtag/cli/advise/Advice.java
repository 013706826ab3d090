package dev.snowtag.cli.advise;

import static dev.snowtag.cli.source.Sql.literal;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private static final String LATER = " ACCOUNT_USAGE has those, up to 45 minutes after a query.";

  /** What every row of the answer says: how many runs were judged, and how many queries in part. */
  private record Judged(long runs, long unknownRows, long unknownProfiles) {}

  /** The text of the row {@code e} without its plainest literals: a cheap stand-in for a shape. */
  private static final String OUTLINE =
      "HASH(REGEXP_REPLACE(e.query_text, %s, '\\\\1?'))"
          .formatted(literal("(\"[^\"]*\")|'[^']*'|[ =(,<>-][0-9]+"));

  /**
   * For the runs that have a selected query. The period's other runs are what they are set beside.
   */
  public static Advice of(History history, Selection selection) {
    HistorySource source = history.source();
    expect(history, selection);
    List<Waste> wastes = new ArrayList<>();
    List<Judged> judged =
        history.list(
            question(source, selection, source.noCostBecause().isEmpty()),
            row -> {
              if (row.optionalText("kind") != null) {
                wastes.add(Waste.read(row));
              }
              return new Judged(
                  row.number("runs_judged"),
                  row.number("unknown_rows"),
                  row.number("unknown_profiles"));
            });
    return new Advice(judged.get(0).runs, wastes, notChecked(source, judged.get(0)));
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
        .keeping("sites", "sent", "site_runs", "turns")
        .withSql("rules", rules)
        .withSql("of_selected_apps", wholeApps ? ":selection" : "app IN (SELECT app FROM selected)")
        .withSql(
            "of_selected_runs",
            wholeApps ? "TRUE" : "run_id IN (SELECT HASH(app, run) FROM selected)")
        .withSql("query_credits", priced ? "credits" : "NULL::FLOAT")
        .withSql("outline", OUTLINE)
        .withSql("with_binds", literal(WITH_BINDS))
        .with("knows_warehouses", source.has(HistoryColumn.WAREHOUSE_SIZE))
        .with("one_run", !wholeApps);
  }

  private static List<String> notChecked(HistorySource source, Judged judged) {
    Map<String, HistoryColumn> lacking = new LinkedHashMap<>();
    for (Kind kind : Kind.values()) {
      kind.lackedBy(source).ifPresent(column -> lacking.put(kind.label(), column));
    }
    List<String> notes = new ArrayList<>();
    if (!lacking.isEmpty()) {
      notes.add(
          "Not checked: %s. This source has no %s."
              .formatted(
                  String.join(", ", lacking.keySet()),
                  lacking.values().stream().distinct().map(Enum::name).collect(joining(", "))));
    }
    if (judged.unknownRows > 0 && !lacking.containsKey(Kind.ROW_BY_ROW.label())) {
      notes.add(
          "Not checked: row-by-row and commit-per-row for %s with no count of rows.%s"
              .formatted(Words.count(judged.unknownRows, "change", "changes"), LATER));
    }
    if (judged.unknownProfiles > 0 && !lacking.containsKey(Kind.FULL_SCAN.label())) {
      notes.add(
          "Not checked: full-scan and spill for %s with no such figures.%s"
              .formatted(Words.queries(judged.unknownProfiles), LATER));
    }
    if (source.has(HistoryColumn.QUERY_TEXT) && !source.has(HistoryColumn.VALUES_HASH)) {
      notes.add(
          "Not checked: repeated-query for statements with bind variables, whose values history hides. A journal can tell.");
    }
    return notes;
  }
}
