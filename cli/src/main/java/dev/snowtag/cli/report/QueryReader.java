package dev.snowtag.cli.report;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Place;
import dev.snowtag.cli.facts.Retries;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.report.QueryColumns.Field;
import dev.snowtag.cli.report.QueryColumns.Figure;
import dev.snowtag.cli.source.Row;
import dev.snowtag.sqltext.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the selected queries into columns, and refuses more than a page can hold. */
final class QueryReader {
  private static final int MAX_QUERIES = 500_000;
  private static final int MAX_LABELS = 50;

  /** Browsers cannot hold a string of much over 500 million characters. */
  private static final long MAX_CHARACTERS = 300_000_000;

  private static final String NARROW = " Name a run, or narrow --since, --until, --app or --where.";

  private static final Map<Fact, Figure> WHOLE_NUMBERS =
      Map.of(
          Fact.START_MS, Figure.START,
          Fact.ELAPSED_MS, Figure.ELAPSED,
          Fact.COMPILE_MS, Figure.COMPILE,
          Fact.QUEUE_MS, Figure.QUEUE,
          Fact.BLOCKED_MS, Figure.BLOCKED,
          Fact.EXECUTION_MS, Figure.EXECUTION,
          Fact.ROW_COUNT, Figure.ROWS,
          Fact.BYTES_SCANNED, Figure.BYTES);

  /** The keys that are not the same for all queries of an origin. */
  private static final List<Fact> KEYS =
      List.of(
          Fact.APP,
          Fact.RUN,
          Fact.SCOPE,
          Fact.STEP,
          Fact.STEP_ID,
          Fact.JDBC,
          Fact.LIBRARY,
          Fact.JVM,
          Fact.ACTION,
          Fact.ACTION_ID,
          Fact.TRACE_ID,
          Fact.SPAN_ID,
          Fact.VERSION,
          Fact.COMMIT_ID,
          Fact.ROLE_NAME,
          Fact.USER_NAME,
          Fact.WAREHOUSE_NAME);

  private static final List<Fact> FACTS =
      Stream.of(
              WHOLE_NUMBERS.keySet().stream().sorted().toList(),
              KEYS,
              List.of(
                  Fact.QUERY_ID,
                  Fact.PARENT_ID,
                  Fact.AMBIGUOUS,
                  Fact.OURS,
                  Fact.STATUS,
                  Fact.ERROR_CODE,
                  Fact.ERROR_MESSAGE,
                  Fact.ORIGIN_ID,
                  Fact.UNIT_ID,
                  Fact.TAG,
                  Fact.FOREIGN_JSON,
                  Fact.PARENT_TAG))
          .flatMap(List::stream)
          .toList();

  static final Needs NEEDS =
      Needs.of(FACTS.toArray(Fact[]::new))
          .and(Fact.CLOUD_CREDITS, Fact.SQL_TEXT)
          .and(Retries.NEEDS)
          .andKeys(List.of(TagKeys.TEXT_TAG));

  /**
   * Those that only ran into the period have credits in it, and do not count towards the limit. The
   * rows are in no order, since an engine would sort them with all their text.
   */
  private static final String QUERIES =
      """
      SELECT %s, in_period, IFF(in_period, cloud_credits, NULL)::NUMBER(38,12) AS cloud,
        %s AS text_tag, %s AS sql_start
      FROM all_facts
      WHERE selected AND start_ms < %d AND (in_period OR end_ms > %d)
      LIMIT %d""";

  /** What all queries of an origin show. */
  private record Common(
      Place place, @Nullable String path, int shape, Sources.@Nullable Source source) {}

  private record Execution(int app, int step, long unit) {}

  private final QueryColumns queries;
  private final Disclosure disclosure;
  private final Sources sources;
  private final Set<String> labels = new LinkedHashSet<>();
  private final Map<Origin, Common> commons = new HashMap<>();
  private final Map<Shape, Integer> shapes = new HashMap<>();
  private final Map<Execution, Integer> executions = new HashMap<>();
  private final List<Map.Entry<String, NumberColumn>> numberColumns = new ArrayList<>();
  private final List<Map.Entry<String, TextColumn>> textColumns = new ArrayList<>();
  private int at;
  private long characters;
  private boolean droppedLabels;

  QueryReader(QueryColumns queries, Disclosure disclosure, Sources sources) {
    this.queries = queries;
    this.disclosure = disclosure;
    this.sources = sources;
    WHOLE_NUMBERS.forEach(
        (fact, figure) -> numberColumns.add(Map.entry(fact.sqlName(), queries.figure(figure))));
    queries.key(TagKeys.SITE); // The page lists the keys in the order in which they are made.
    for (Fact key : KEYS) {
      textColumns.add(
          Map.entry(key.sqlName(), queries.key(key == Fact.COMMIT_ID ? "commit" : key.sqlName())));
    }
    textColumns.add(Map.entry("text_tag", queries.key(TagKeys.TEXT_TAG)));
    textColumns.add(Map.entry("query_id", queries.field(Field.ID)));
    textColumns.add(Map.entry("parent_id", queries.field(Field.INSIDE)));
    textColumns.add(Map.entry("status", queries.field(Field.STATUS)));
  }

  void read(Facts facts, Findings findings) {
    Origins origins = facts.originsWithUntagged();
    Retries retries = facts.retries();
    facts.forEach(
        QUERIES.formatted(
            FACTS.stream().map(Fact::sqlName).collect(joining(", ")),
            TagKeys.column(TagKeys.TEXT_TAG),
            disclosure == Disclosure.WITH_SQL
                ? "LEFT(sql_text, " + Disclosure.SQL_CHARACTERS + ")"
                : "NULL::VARCHAR",
            facts.period().until().toEpochMilli(),
            facts.period().since().toEpochMilli(),
            2 * MAX_QUERIES),
        row -> add(row, origins.of(row), retries, findings));
  }

  private void add(Row row, Origin origin, Retries retries, Findings findings) {
    at = queries.addRow(!row.flag("in_period"));
    if (queries.count() - queries.earlier() > MAX_QUERIES) {
      throw Failure.badInput("More than 500,000 queries match." + NARROW);
    }
    numberColumns.forEach(column -> column.getValue().set(at, row.optionalNumber(column.getKey())));
    textColumns.forEach(column -> put(column.getValue(), row.optionalText(column.getKey())));
    put(Figure.CLOUD, row.optionalDecimal("cloud"));
    put(Figure.RETRIED, retries.mended(queries.field(Field.ID).get(at)) ? 1 : 0);
    put(Figure.AMBIGUOUS, row.flag("ambiguous") ? 1 : 0);
    putCommon(origin);
    put(queries.field(Field.SQL), disclosure.sql(origin.shape(), row.optionalText("sql_start")));
    put(queries.field(Field.ERROR), errorOf(row, origin));
    put(
        queries.field(Field.FINDINGS),
        findings.indexesFor(key("run"), row.optionalText("user_name"), key("step"), origin));
    if (key("step") != null && row.flag("in_period")) {
      Execution execution =
          new Execution(
              queries.key("app").codeAt(at), queries.key("step").codeAt(at), row.number("unit_id"));
      put(Figure.UNIT, executions.computeIfAbsent(execution, first -> executions.size()));
    }
    String foreignTag = row.optionalText("foreign_json");
    put(queries.field(Field.ROOT), rootOf(row.flag("ours"), foreignTag));
    Labels.of(row.optionalText("tag"), foreignTag, row.optionalText("parent_tag"))
        .forEach(this::putLabel);
  }

  private void putCommon(Origin origin) {
    Common common = commons.computeIfAbsent(origin, this::commonOf);
    put(queries.key(TagKeys.SITE), origin.latestSite());
    put(queries.key("caller"), common.place.caller());
    put(queries.key("line"), common.place.line());
    put(queries.key("via"), common.place.via());
    put(queries.field(Field.PATH), common.path);
    put(Figure.SHAPE, common.shape);
    if (common.source != null) {
      put(queries.field(Field.SOURCE), common.source.file());
      put(queries.key(Sources.OWNER), common.source.owner());
    }
  }

  private Common commonOf(Origin origin) {
    return new Common(
        origin.place(null),
        origin.frames().isEmpty() ? null : String.join("\n", origin.frames()),
        shapes.computeIfAbsent(origin.shape(), first -> shapes.size()),
        sources.of(origin));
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
            || (label.equals(Sources.OWNER) && sources.hasCheckout());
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

  private @Nullable String errorOf(Row row, Origin origin) {
    String code = row.optionalText("error_code");
    String message = row.optionalText("error_message");
    if (message == null) {
      return code;
    }
    return (code == null ? "" : code + ": ") + disclosure.error(message, origin.shape());
  }

  private String rootOf(boolean ours, @Nullable String foreignTag) {
    String app = key("app");
    String text = key(TagKeys.TEXT_TAG);
    if (app != null || text != null) {
      return app != null ? app : "tag: " + text;
    }
    if (ours) {
      return "(no app)";
    }
    return foreignTag == null ? "(untagged)" : "(another tool's tag)";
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
}
