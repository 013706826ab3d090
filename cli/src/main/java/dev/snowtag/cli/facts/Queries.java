package dev.snowtag.cli.facts;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists the selected queries, one by one. */
public final class Queries {
  /** Which come first. */
  public enum Order {
    EARLIEST("ORDER BY start_ms, IFF(parent_id IS NULL, 0, 1), end_ms, query_id"),
    LATEST("ORDER BY start_ms DESC, end_ms DESC, query_id DESC"),
    SLOWEST("ORDER BY end_ms - start_ms DESC, start_ms, query_id");

    private final String sql;

    Order(String sql) {
      this.sql = sql;
    }
  }

  /** A condition that leaves out the statements with which the CLI itself reads history. */
  public static final String NOT_THE_CLIS = "app IS DISTINCT FROM 'snowtag' OR run IS NOT NULL";

  public static final Needs NEEDS =
      TagReader.NEEDS
          .and(Retries.NEEDS)
          .and(
              Fact.ERROR_MESSAGE,
              Fact.COMPILE_MS,
              Fact.QUEUE_MS,
              Fact.BLOCKED_MS,
              Fact.EXECUTION_MS,
              Fact.ROW_COUNT,
              Fact.BYTES_SCANNED,
              Fact.WAREHOUSE_NAME,
              Fact.USER_NAME,
              Fact.DATABASE_NAME,
              Fact.SCHEMA_NAME);

  private static final String SQL =
      """
      SELECT query_id, parent_id, ambiguous, origin_id, unit_id, session_id, status, error_code,
        error_message, start_ms, end_ms, compile_ms, queue_ms, blocked_ms, execution_ms, row_count,
        bytes_scanned, warehouse_name, user_name, database_name, schema_name, sql_text,
        %s
      FROM all_facts
      WHERE selected AND %s
      %s %s""";

  /** The most that is held in memory, for a table. */
  private static final int MAX_LISTED = 500_000;

  /** So many queries mostly hold the few that are wanted, and spare sorting all the rest. */
  private static final int TRIAL = 2_000;

  private static final int ALL = Integer.MAX_VALUE;
  private static final int MAX_SHARED = 100_000;

  private final Facts facts;
  private final TagReader<TagReader.Tag> tags = new TagReader<>(tag -> tag);
  private boolean withEarlier;
  private Order order = Order.EARLIEST;
  private int limit = ALL;

  /** A job sends the same few statements again and again, so each is held once. */
  private final Map<String, String> shared = new HashMap<>();

  /** The facts must have been read with {@link #NEEDS}. */
  public Queries(Facts facts) {
    this.facts = facts;
  }

  public void orderBy(Order order) {
    this.order = order;
  }

  public void limitTo(int queries) {
    limit = queries;
  }

  /** Also lists the queries that started before the period and ran into it. */
  public void includeEarlier() {
    withEarlier = true;
  }

  public void forEach(Consumer<Query> consumer) {
    upTo(limit, row -> consumer.accept(read(row)));
  }

  /** Gives those that pass a test which SQL cannot make. The limit counts only these. */
  public void forEach(Predicate<Query> test, Consumer<Query> consumer) {
    if (limit <= TRIAL / 2) {
      List<Query> passed = new ArrayList<>();
      long tried = sift(TRIAL, test, passed::add);
      if (passed.size() == limit || tried < TRIAL) {
        passed.forEach(consumer);
        return;
      }
    }
    sift(ALL, test, consumer);
  }

  /** Tests up to so many candidates, and returns how many there were. */
  private long sift(int candidates, Predicate<Query> test, Consumer<Query> consumer) {
    AtomicLong tried = new AtomicLong();
    AtomicLong given = new AtomicLong();
    upTo(
        candidates,
        row -> {
          tried.incrementAndGet();
          Query query = given.get() < limit ? read(row) : null;
          if (query != null && test.test(query)) {
            given.incrementAndGet();
            consumer.accept(query);
          }
        });
    return tried.get();
  }

  public List<Query> list() {
    List<Query> queries = new ArrayList<>();
    forEach(
        query -> {
          if (queries.size() == MAX_LISTED) {
            throw Failure.badInput(
                "More than 500,000 queries match. Name a run, or narrow --since, --until or --app.");
          }
          queries.add(query);
        });
    return queries;
  }

  private void upTo(int rows, Consumer<Row> consumer) {
    // Neither can be read while the rows are coming.
    facts.origins();
    facts.retries();
    long since = facts.period().since().toEpochMilli();
    facts.forEach(
        SQL.formatted(
            TagReader.COLUMNS,
            withEarlier
                ? "(in_period OR (start_ms < %1$s AND end_ms > %1$s))".formatted(since)
                : "in_period",
            order.sql,
            rows == ALL ? "" : "LIMIT " + rows),
        consumer);
  }

  private Query read(Row row) {
    Origin origin = facts.origins().of(row);
    TagReader.Tag tag = tags.read(row);
    String id = row.text("query_id");
    return new Query(
        id,
        text(row, "parent_id"),
        row.flag("ambiguous"),
        origin,
        row.number("unit_id"),
        tag.keys(),
        tag.labels(),
        Outcome.of(row.text("status")),
        facts.retries().mended(id),
        text(row, "error_code"),
        text(row, "error_message"),
        row.number("start_ms"),
        row.number("end_ms"),
        row.optionalNumber("compile_ms"),
        row.optionalNumber("queue_ms"),
        row.optionalNumber("blocked_ms"),
        row.optionalNumber("execution_ms"),
        row.optionalNumber("row_count"),
        row.optionalNumber("bytes_scanned"),
        text(row, "warehouse_name"),
        row.optionalNumber("session_id"),
        text(row, "user_name"),
        text(row, "database_name"),
        text(row, "schema_name"),
        text(row, "sql_text"));
  }

  private @Nullable String text(Row row, String column) {
    if (shared.size() == MAX_SHARED) {
      shared.clear();
    }
    String text = row.optionalText(column);
    return text == null ? null : shared.computeIfAbsent(text, first -> first);
  }
}
