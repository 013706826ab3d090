package dev.snowtag.cli.internal.report;

import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.analysis.Frames;
import dev.snowtag.cli.internal.analysis.Labels;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Question;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.facts.TagKeys;
import dev.snowtag.cli.internal.history.Row;
import dev.snowtag.cli.internal.history.Sql;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report's queries, by column, in the order in which they started. */
final class QueryColumns {
  /** The page says where it has cut a statement. */
  static final int SQL_CHARACTERS = 20_000;

  private static final int MAX_QUERIES = 500_000;
  private static final int MAX_LABELS = 50;

  /** Browsers cannot hold a string of much over 500 million characters. */
  private static final long MAX_CHARACTERS = 300_000_000;

  private static final String NARROW = " Name a run, or narrow --since, --until or --app.";

  /** The page's numbers, with the column of {@code report_queries} for those that are copied. */
  enum Figure {
    START("start_ms"),
    ELAPSED("elapsed_ms"),
    COMPILE("compile_ms"),
    QUEUE("queue_ms"),
    BLOCKED("blocked_ms"),
    EXECUTION("execution_ms"),
    ROWS("row_count"),
    BYTES("bytes_scanned"),
    CLOUD(null),
    CREDITS(null),
    RETRIED(null),
    AMBIGUOUS(null),
    PARENT(null);

    private final @Nullable String column;

    Figure(@Nullable String column) {
      this.column = column;
    }
  }

  /** The page's texts, other than keys. */
  enum Field {
    ID,
    /** The ID of the request that it ran inside. */
    INSIDE,
    STATUS,
    /** The status of its run. */
    OUTCOME,
    ERROR,
    SQL,
    SHAPE,
    /** Its app, or else what it has for a tag. */
    ROOT,
    /** Its frames, a line each. */
    PATH
  }

  /** Each key's column in {@code report_queries}. The page has the path as a field. */
  private static final Map<String, String> KEY_COLUMNS = keyColumns();

  private final Map<Figure, NumberColumn> figures = new EnumMap<>(Figure.class);
  private final Map<Field, TextColumn> fields = new EnumMap<>(Field.class);
  private final Map<String, TextColumn> keys = new LinkedHashMap<>();
  private final Map<String, TextColumn> labels = new LinkedHashMap<>();
  private final Map<List<@Nullable String>, String> paths = new HashMap<>();
  private final Set<String> derivedKeys;
  private int[] rowsByIdCode = {-1};
  private int count;
  private int earlier;
  private long characters;
  private boolean droppedLabels;

  /** A label cannot take the place of these keys, which the CLI works out. */
  QueryColumns(Set<String> derivedKeys) {
    this.derivedKeys = derivedKeys;
  }

  /**
   * @param shapedSites the sites whose queries need their shapes
   */
  static Question question(Selection selection, Collection<String> shapedSites) {
    String sites = shapedSites.stream().map(Sql::literal).collect(Collectors.joining(", "));
    return Question.named("report_queries")
        .about(selection)
        .with("sql_length", SQL_CHARACTERS)
        .with("limit", 2L * MAX_QUERIES)
        .withSql(
            "shape_at_findings",
            sites.isEmpty() ? "NULL::VARCHAR" : "IFF(site IN (" + sites + "), shape, NULL)");
  }

  /** Asks a {@link #question}. */
  void read(History history, Question question) {
    history.forEach(question, this::add);
    sort();
    rowsByIdCode = new int[count + 1];
    rowsByIdCode[0] = -1;
    for (int row = 0; row < count; row++) {
      rowsByIdCode[field(Field.ID).codeAt(row)] = row;
    }
  }

  /** Of queries that start together, a request comes before the statements inside it. */
  private void sort() {
    Comparator<Integer> byStart =
        Comparator.<Integer>comparingDouble(figure(Figure.START)::get)
            .thenComparing(row -> field(Field.INSIDE).get(row) != null)
            .thenComparingDouble(figure(Figure.ELAPSED)::get)
            .thenComparing(row -> String.valueOf(field(Field.ID).get(row)));
    int[] order = IntStream.range(0, count).boxed().sorted(byStart).mapToInt(row -> row).toArray();
    figures.values().forEach(column -> column.reorder(order));
    fields.values().forEach(column -> column.reorder(order));
    keys.values().forEach(column -> column.reorder(order));
  }

  private void add(Row row) {
    if (row.flag("earlier")) {
      earlier++;
    } else if (count - earlier == MAX_QUERIES) {
      throw Failure.badInput("More than 500,000 queries match." + NARROW);
    }
    addFigures(row);
    addKeys(row);
    addFields(row);
    count++;
  }

  private void addFigures(Row row) {
    for (Figure figure : Figure.values()) {
      if (figure.column != null) {
        figure(figure).set(count, row.optionalNumber(figure.column));
      }
    }
    figure(Figure.CLOUD).set(count, row.optionalDecimal("cloud"));
    figure(Figure.RETRIED).set(count, row.flag("retried") ? 1 : 0);
    figure(Figure.AMBIGUOUS).set(count, row.flag("ambiguous") ? 1 : 0);
  }

  private void addKeys(Row row) {
    Map<String, String> own =
        Labels.of(
            row.optionalText("our_tag"),
            row.optionalText("foreign_json"),
            row.optionalText("parent_tag"));
    KEY_COLUMNS.forEach((key, column) -> put(key(key), row.optionalText(column)));
    own.forEach(
        (label, value) -> {
          TextColumn column = labelColumn(label);
          droppedLabels |= column == null;
          if (column != null) {
            put(column, value);
          }
        });
  }

  /**
   * As with {@code --by}, a label takes the place of a built-in key of its name. The page cannot do
   * without the derived keys, so beside those the label gets another name.
   */
  private @Nullable TextColumn labelColumn(String label) {
    boolean derived = derivedKeys.contains(label) || TagKeys.OF_HISTORY.contains(label);
    String name = derived ? label + " (label)" : label;
    if (!keys.containsKey(name) && labels.size() < MAX_LABELS) {
      labels.put(name, key(name));
    }
    return keys.get(name);
  }

  private void addFields(Row row) {
    put(field(Field.ID), row.text("query_id"));
    put(field(Field.INSIDE), row.optionalText("parent_id"));
    put(field(Field.STATUS), row.text("status"));
    put(field(Field.SQL), row.optionalText("sql_start"));
    put(field(Field.SHAPE), row.optionalText("sql_shape"));
    put(
        field(Field.ERROR),
        errorOf(row.optionalText("error_code"), row.optionalText("error_message")));
    put(field(Field.ROOT), rootOf(row));
    String caller = key("caller").get(count);
    if (caller != null) {
      String path = row.optionalText("path");
      String line = key("line").get(count);
      String via = key("via").get(count);
      put(
          field(Field.PATH),
          paths.computeIfAbsent(
              Arrays.asList(path, caller, line, via),
              trail -> String.join("\n", Frames.of(path, caller, line, via))));
    }
  }

  private static @Nullable String errorOf(@Nullable String code, @Nullable String message) {
    return code == null ? message : message == null ? code : code + ": " + message;
  }

  private String rootOf(Row row) {
    String app = key("app").get(count);
    String text = key(TagKeys.TEXT_TAG).get(count);
    if (app != null || text != null) {
      return app != null ? app : "tag: " + text;
    }
    if (row.optionalText("our_tag") != null) {
      return "(no app)";
    }
    return row.optionalText("foreign_json") == null ? "(untagged)" : "(another tool's tag)";
  }

  private void put(TextColumn column, @Nullable String text) {
    characters += column.set(count, text);
    if (characters > MAX_CHARACTERS) {
      throw Failure.badInput(
          "The queries have over 300 MB of text, which is too much for one page." + NARROW);
    }
  }

  /** How many there are, with those that began before the period. */
  int count() {
    return count;
  }

  /** How many began before the period. They come first. */
  int earlier() {
    return earlier;
  }

  /** The row of a query, or -1. */
  int rowOf(@Nullable String id) {
    return rowsByIdCode[field(Field.ID).codeOf(id)];
  }

  NumberColumn figure(Figure figure) {
    return figures.computeIfAbsent(figure, first -> new NumberColumn());
  }

  TextColumn field(Field field) {
    return fields.computeIfAbsent(field, first -> new TextColumn());
  }

  TextColumn key(String name) {
    return keys.computeIfAbsent(name, first -> new TextColumn());
  }

  /** Those that some query has. */
  List<String> keyNames() {
    return keys.keySet().stream().filter(name -> !key(name).values().isEmpty()).toList();
  }

  Set<String> labelNames() {
    return labels.keySet();
  }

  /** What the page leaves out, a sentence each. */
  List<String> gaps() {
    return droppedLabels
        ? List.of("The tags have more than " + MAX_LABELS + " labels. The page has the first.")
        : List.of();
  }

  void write(Blocks blocks) throws IOException {
    for (int row = 0; row < count; row++) {
      figure(Figure.PARENT).set(row, rowOf(field(Field.INSIDE).get(row)));
    }
    for (Figure figure : Figure.values()) {
      figure(figure).write(blocks, "figure." + nameOf(figure), count);
    }
    for (Field field : Field.values()) {
      field(field).write(blocks, "field." + nameOf(field), count);
    }
    List<String> names = keyNames();
    for (int i = 0; i < names.size(); i++) {
      key(names.get(i)).write(blocks, "key." + i, count);
    }
  }

  /** What the page calls a figure or a field. */
  static String nameOf(Enum<?> column) {
    return column.name().toLowerCase(Locale.ROOT);
  }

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
