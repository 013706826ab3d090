package dev.snowtag.cli.report;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.report.QueryColumns.Field;
import dev.snowtag.cli.report.QueryColumns.Figure;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.source.Sql;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the rows of {@code report_queries} into columns, and refuses more than a page can hold. */
final class QueryReader {
  /** The page says where it has cut a statement. */
  static final int SQL_CHARACTERS = 20_000;

  private static final int MAX_QUERIES = 500_000;
  private static final int MAX_LABELS = 50;

  /** Browsers cannot hold a string of much over 500 million characters. */
  private static final long MAX_CHARACTERS = 300_000_000;

  private static final String NARROW = " Name a run, or narrow --since, --until or --app.";

  private static final Map<Figure, String> WHOLE_NUMBERS =
      Map.of(
          Figure.START, "start_ms",
          Figure.ELAPSED, "elapsed_ms",
          Figure.COMPILE, "compile_ms",
          Figure.QUEUE, "queue_ms",
          Figure.BLOCKED, "blocked_ms",
          Figure.EXECUTION, "execution_ms",
          Figure.ROWS, "row_count",
          Figure.BYTES, "bytes_scanned");

  private static final Map<Field, String> TEXTS =
      Map.of(
          Field.ID, "query_id",
          Field.INSIDE, "parent_id",
          Field.STATUS, "status",
          Field.SQL, "sql_start",
          Field.SHAPE, "sql_shape");

  private static final Map<String, String> KEYS = keyColumns();

  private final QueryColumns queries;
  private final Set<String> laterKeys;
  private final Set<String> labels = new LinkedHashSet<>();
  private final Map<List<@Nullable String>, String> paths = new HashMap<>();
  private int at;
  private long characters;
  private boolean droppedLabels;

  /**
   * @param laterKeys those that will be added to the columns afterwards
   */
  QueryReader(QueryColumns queries, Set<String> laterKeys) {
    this.queries = queries;
    this.laterKeys = laterKeys;
  }

  /**
   * @param shapedSites the sites whose queries need their shapes
   */
  static Question question(Selection selection, List<String> shapedSites) {
    String sites = shapedSites.stream().map(Sql::literal).collect(joining(", "));
    return Question.named("report_queries")
        .about(selection)
        .with("sql_length", SQL_CHARACTERS)
        .withSql(
            "shape_at_findings",
            sites.isEmpty() ? "NULL::VARCHAR" : "IFF(site IN (" + sites + "), shape, NULL)")
        // Room for those that began before the period, which do not count towards the limit.
        .with("limit", 2L * MAX_QUERIES);
  }

  void add(Row row) {
    at = queries.addRow(row.flag("earlier"));
    if (queries.count() - queries.earlier() > MAX_QUERIES) {
      throw Failure.badInput("More than 500,000 queries match." + NARROW);
    }
    WHOLE_NUMBERS.forEach((figure, column) -> put(figure, row.optionalNumber(column)));
    put(Figure.CLOUD, row.optionalDecimal("cloud"));
    put(Figure.RETRIED, row.flag("retried") ? 1 : 0);
    put(Figure.AMBIGUOUS, row.flag("ambiguous") ? 1 : 0);

    KEYS.forEach((key, column) -> put(queries.key(key), row.optionalText(column)));
    TEXTS.forEach((field, column) -> put(queries.field(field), row.optionalText(column)));
    String ourTag = row.optionalText("our_tag");
    String foreignTag = row.optionalText("foreign_json");
    put(queries.field(Field.ERROR), errorOf(row));
    put(queries.field(Field.ROOT), rootOf(ourTag, foreignTag));
    put(queries.field(Field.PATH), framesOf(row.optionalText("path")));
    Labels.of(ourTag, foreignTag, row.optionalText("parent_tag")).forEach(this::putLabel);
  }

  /** In the order in which they were met. */
  Set<String> labels() {
    return labels;
  }

  /** What the columns leave out, a sentence each. */
  List<String> gaps() {
    return droppedLabels
        ? List.of("The tags have more than " + MAX_LABELS + " labels. The page has the first.")
        : List.of();
  }

  /**
   * As with {@code --by}, a label takes the place of a built-in key of its name. The page cannot do
   * without the keys that no tag holds, so beside those the label gets another name.
   */
  private void putLabel(String label, String value) {
    boolean taken =
        label.equals(TagKeys.SITE)
            || TagKeys.OF_HISTORY.contains(label)
            || laterKeys.contains(label);
    String name = taken ? label + " (label)" : label;
    if (labels.size() < MAX_LABELS) {
      labels.add(name);
    }
    if (labels.contains(name)) {
      put(queries.key(name), value);
    } else {
      droppedLabels = true;
    }
  }

  private static @Nullable String errorOf(Row row) {
    String code = row.optionalText("error_code");
    String message = row.optionalText("error_message");
    if (code == null || message == null) {
      return code == null ? message : code;
    }
    return code + ": " + message;
  }

  private String rootOf(@Nullable String ourTag, @Nullable String foreignTag) {
    String app = key("app");
    String text = key(TagKeys.TEXT_TAG);
    if (app != null || text != null) {
      return app != null ? app : "tag: " + text;
    }
    if (ourTag != null) {
      return "(no app)";
    }
    return foreignTag == null ? "(untagged)" : "(another tool's tag)";
  }

  private @Nullable String framesOf(@Nullable String path) {
    return key("caller") == null
        ? null
        : paths.computeIfAbsent(
            Arrays.asList(path, key("caller"), key("line"), key("via")),
            trail -> String.join("\n", Frames.of(path, key("caller"), key("line"), key("via"))));
  }

  private @Nullable String key(String name) {
    return queries.key(name).get(at);
  }

  private void put(Figure figure, @Nullable Number number) {
    queries.figure(figure).set(at, number);
  }

  private void put(TextColumn column, @Nullable String text) {
    characters += column.set(at, text);
    if (characters > MAX_CHARACTERS) {
      throw Failure.badInput(
          "The queries have over 300 MB of text, which is too much for one page." + NARROW);
    }
  }

  /** The path is left out, since the page has its frames as a field. */
  private static Map<String, String> keyColumns() {
    Map<String, String> columns = new LinkedHashMap<>();
    Stream.of(
            List.of(TagKeys.SITE), TagKeys.BUILT_IN, TagKeys.OF_HISTORY.stream().sorted().toList())
        .flatMap(List::stream)
        .filter(key -> !key.equals("path"))
        .forEach(key -> columns.put(key, key.equals("commit") ? "commit_id" : key));
    columns.put(TagKeys.TEXT_TAG, "text_tag");
    return columns;
  }
}
