package dev.snowtag.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Retries;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.facts.TagReader;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.report.QueryColumns.Field;
import dev.snowtag.cli.report.QueryColumns.Figure;
import dev.snowtag.cli.report.TextColumn.Cell;
import dev.snowtag.cli.source.Row;
import dev.snowtag.sqltext.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the selected queries into columns, and refuses more than a page can hold. */
final class QueryReader {
  static final Needs NEEDS =
      TagReader.NEEDS
          .and(Retries.NEEDS)
          .and(
              Fact.UNIT_KIND,
              Fact.SQL_TEXT,
              Fact.ERROR_MESSAGE,
              Fact.COMPILE_MS,
              Fact.QUEUE_MS,
              Fact.BLOCKED_MS,
              Fact.EXECUTION_MS,
              Fact.ROW_COUNT,
              Fact.BYTES_SCANNED,
              Fact.CLOUD_CREDITS,
              Fact.WAREHOUSE_NAME,
              Fact.USER_NAME,
              Fact.ROLE_NAME);

  /** Those that only ran into the period have credits in it. */
  private static final String WANTED =
      "FROM all_facts WHERE selected AND start_ms < %s AND (in_period OR end_ms > %s)";

  /**
   * In no order, since an engine would sort the rows with all their text. A null is far cheaper to
   * fetch than a string.
   */
  private static final String QUERIES =
      """
      SELECT query_id, parent_id, ambiguous, in_period, origin_id, unit_id, unit_kind = 'run' AS is_whole_run,
        NULLIF(status, 'ok') AS trouble, error_code, error_message, start_ms, elapsed_ms, compile_ms, queue_ms, blocked_ms,
        execution_ms, row_count, bytes_scanned, IFF(in_period, cloud_credits, NULL)::NUMBER(18,12) AS cloud,
        warehouse_name, user_name, role_name, %s AS sql_start, %s
      """;

  private static final int MAX_QUERIES = 500_000;

  /** Browsers cannot hold a string of much over 500 million characters. */
  private static final long MAX_CHARACTERS = 300_000_000;

  private static final int ROWS_BETWEEN_CHECKS = 256;

  private static final String NARROW = " Name a run, or narrow --since, --until, --app or --where.";

  /** What all queries of an origin show. */
  private record Common(List<Cell> cells, int shape) {}

  private final QueryColumns queries;
  private final Disclosure disclosure;
  private final Sources sources;
  private final Findings findings;
  private final TagColumns tagColumns;
  private final TagReader<TagColumns.Cells> tags;
  private final Executions executions = new Executions();
  private final Map<Origin, Common> commons = new HashMap<>();
  private final Map<Shape, Integer> shapes = new HashMap<>();
  private int at = -1;

  QueryReader(QueryColumns queries, Disclosure disclosure, Sources sources, Findings findings) {
    this.queries = queries;
    this.disclosure = disclosure;
    this.sources = sources;
    this.findings = findings;
    Set<String> notFromTags = new HashSet<>(TagKeys.OF_HISTORY);
    notFromTags.add(TagKeys.SITE);
    if (sources.hasCheckout()) {
      notFromTags.addAll(List.of(TagKeys.OWNER, TagKeys.SQL_FILE));
    }
    tagColumns = new TagColumns(queries, notFromTags);
    tags = new TagReader<>(tagColumns::cellsOf);
    // The page lists the keys in the order in which they are made.
    queries.key(TagKeys.SITE);
    TagKeys.BUILT_IN.forEach(queries::key);
  }

  /** Empty columns with a row for each query. */
  static QueryColumns columnsFor(Facts facts) {
    record Counts(long all, long inPeriod) {}
    Counts counts =
        facts.one(
            "SELECT COUNT(*) AS queries, COUNT_IF(in_period) AS begun " + wanted(facts),
            row -> new Counts(row.number("queries"), row.number("begun")));
    if (counts.inPeriod == 0) {
      throw Failure.notFound("No query matches, so there is nothing to report.");
    }
    if (counts.inPeriod > MAX_QUERIES) {
      throw Failure.badInput("More than 500,000 queries match." + NARROW);
    }
    return new QueryColumns((int) counts.all, (int) (counts.all - counts.inPeriod));
  }

  private static String wanted(Facts facts) {
    return WANTED.formatted(
        facts.period().until().toEpochMilli(), facts.period().since().toEpochMilli());
  }

  void read(Facts facts) {
    Origins origins = facts.originsWithUntagged();
    Retries retries = facts.retries();
    String sql =
        disclosure == Disclosure.WITH_SQL
            ? "LEFT(sql_text, " + Disclosure.SQL_CHARACTERS + ")"
            : "NULL::VARCHAR";
    facts.forEach(
        QUERIES.formatted(sql, TagReader.COLUMNS) + wanted(facts),
        row -> add(row, origins.of(row), retries));
    executions.write(queries);
    queries.sort();
  }

  /** In the order in which they were met. */
  Set<String> labels() {
    return tagColumns.labels();
  }

  /** What the columns leave out, a sentence each. */
  List<String> gaps() {
    return Stream.concat(tagColumns.gaps().stream(), executions.gaps().stream()).toList();
  }

  private void add(Row row, Origin origin, Retries retries) {
    boolean inPeriod = row.flag("in_period");
    if (++at % ROWS_BETWEEN_CHECKS == 0 && queries.characters() > MAX_CHARACTERS) {
      throw Failure.badInput(
          "The queries have over 300 MB of text, which is too much for one page." + NARROW);
    }
    String id = row.text("query_id");
    String status = requireNonNullElse(row.optionalText("trouble"), "ok");
    String user = row.optionalText("user_name");
    put(Field.ID, id);
    put(Field.INSIDE, row.optionalText("parent_id"));
    put(Field.STATUS, status);
    put(Field.ERROR, errorOf(row, origin));
    put(Figure.RETRIED, retries.mended(id) ? 1 : null);
    putFigures(row);
    queries.key("user_name").set(at, user);
    queries.key("role_name").set(at, row.optionalText("role_name"));
    queries.key("warehouse_name").set(at, row.optionalText("warehouse_name"));

    Common common = commons.computeIfAbsent(origin, this::commonOf);
    common.cells.forEach(cell -> cell.putIn(at));
    put(Figure.SHAPE, common.shape);
    if (disclosure == Disclosure.WITH_SQL) {
      put(Field.SQL, row.optionalText("sql_start"));
    }

    TagColumns.Cells tag = tags.read(row);
    tag.all().forEach(cell -> cell.putIn(at));
    if (inPeriod && !Outcome.of(status).isInProgress()) {
      put(Field.FINDINGS, findings.indexesFor(tag.run(), user, tag.step(), origin));
    }
    if (inPeriod && tag.step() != null) {
      executions.add(at, tag.app(), tag.step(), row.number("unit_id"), row.flag("is_whole_run"));
    }
  }

  private void putFigures(Row row) {
    put(Figure.START, row.optionalNumber("start_ms"));
    put(Figure.ELAPSED, row.optionalNumber("elapsed_ms"));
    put(Figure.COMPILE, row.optionalNumber("compile_ms"));
    put(Figure.QUEUE, row.optionalNumber("queue_ms"));
    put(Figure.BLOCKED, row.optionalNumber("blocked_ms"));
    put(Figure.EXECUTION, row.optionalNumber("execution_ms"));
    put(Figure.ROWS, row.optionalNumber("row_count"));
    put(Figure.BYTES, row.optionalNumber("bytes_scanned"));
    put(Figure.CLOUD, row.optionalDecimal("cloud"));
    put(Figure.AMBIGUOUS, row.flag("ambiguous") ? 1 : null);
  }

  private Common commonOf(Origin origin) {
    List<Cell> cells = new ArrayList<>();
    cells.add(queries.key(TagKeys.SITE).cellOf(origin.latestSite()));
    if (!origin.frames().isEmpty()) {
      cells.add(queries.field(Field.PATH).cellOf(String.join("\n", origin.frames())));
    }
    if (disclosure == Disclosure.MASKED) {
      cells.add(queries.field(Field.SQL).cellOf(disclosure.sql(origin.shape(), null)));
    }
    Sources.Source source = sources.of(origin);
    if (source != null) {
      cells.add(queries.field(Field.SOURCE).cellOf(source.file()));
      cells.add(queries.key(TagKeys.OWNER).cellOf(source.owner()));
      cells.add(queries.key(TagKeys.SQL_FILE).cellOf(sources.sqlFile(origin)));
    }
    return new Common(cells, shapes.computeIfAbsent(origin.shape(), first -> shapes.size()));
  }

  private @Nullable String errorOf(Row row, Origin origin) {
    String code = row.optionalText("error_code");
    String message = row.optionalText("error_message");
    if (message == null) {
      return code;
    }
    return (code == null ? "" : code + ": ") + disclosure.error(message, origin.shape());
  }

  private void put(Figure figure, @Nullable Number number) {
    queries.figure(figure).set(at, number);
  }

  private void put(Field field, @Nullable String text) {
    queries.field(field).set(at, text);
  }
}
