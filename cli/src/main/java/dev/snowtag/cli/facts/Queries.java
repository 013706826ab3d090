package dev.snowtag.cli.facts;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists the selected queries. */
public final class Queries {
  /** Which come first. */
  public enum Order {
    EARLIEST("start_ms, IFF(parent_id IS NULL, 0, 1), end_ms, query_id"),
    LATEST("start_ms DESC, end_ms DESC, query_id DESC"),
    SLOWEST("end_ms - start_ms DESC, start_ms, query_id");

    private final String sql;

    Order(String sql) {
      this.sql = sql;
    }
  }

  /** A condition that leaves out the statements with which the CLI itself reads history. */
  public static final String NOT_THE_CLIS = "app IS DISTINCT FROM 'snowtag' OR run IS NOT NULL";

  /** The most that is held in memory, for a table or a report. */
  private static final int MAX_LISTED = 500_000;

  /** So many queries mostly hold the few that are wanted, and spare sorting all the rest. */
  private static final int TRIAL = 2_000;

  private static final int ALL = Integer.MAX_VALUE;
  private static final int MAX_SHARED = 100_000;
  private static final int WHOLE_SQL = 16_777_216;

  private final History history;
  private final Selection selection;
  private int sqlLength = WHOLE_SQL;
  private boolean withCredits;
  private Order order = Order.EARLIEST;
  private int limit = ALL;

  /** A job sends the same few callers and statements again and again, so each is held once. */
  private final Map<Object, Object> shared = new HashMap<>();

  public Queries(History history, Selection selection) {
    this.history = history;
    this.selection = selection;
  }

  /** Fetches no more than the start of each statement's text. */
  public void cutSqlAt(int characters) {
    sqlLength = characters;
  }

  public void orderBy(Order order) {
    this.order = order;
  }

  public void limitTo(int queries) {
    limit = queries;
  }

  public void includeCredits() {
    withCredits = true;
  }

  /** For {@link History#expect}. */
  public Question question() {
    return question(limit);
  }

  private Question question(int rows) {
    return Question.named("queries")
        .about(selection)
        .with("sql_length", sqlLength)
        .withSql("order", order.sql)
        .withSql("limit", rows == ALL ? "" : "LIMIT " + rows)
        .withSql("query_credits", withCredits ? "credits" : "NULL");
  }

  public void forEach(Consumer<Query> consumer) {
    history.forEach(question(), row -> consumer.accept(read(row)));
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
    history.forEach(
        question(candidates),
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

  private Query read(Row row) {
    Map<String, String> tag = new LinkedHashMap<>();
    for (String key : TagKeys.BUILT_IN) {
      put(tag, key, text(row, key.equals("commit") ? "commit_id" : key));
    }
    put(tag, TagKeys.SITE, text(row, "site"));
    put(tag, TagKeys.TEXT_TAG, text(row, "text_tag"));
    Map<String, String> labels =
        Labels.of(
            row.optionalText("our_tag"),
            row.optionalText("foreign_json"),
            row.optionalText("parent_tag"));
    return new Query(
        row.text("query_id"),
        text(row, "parent_id"),
        row.flag("ambiguous"),
        share(Map.copyOf(tag)),
        share(labels),
        Outcome.of(row.text("status")),
        row.flag("retried"),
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
        text(row, "user_name"),
        text(row, "database_name"),
        text(row, "schema_name"),
        text(row, "query_type"),
        text(row, "sql_start"),
        row.optionalDecimal("total"),
        row.decimal("cloud"));
  }

  private static void put(Map<String, String> tag, String key, @Nullable String value) {
    if (value != null) {
      tag.put(key, value);
    }
  }

  private @Nullable String text(Row row, String column) {
    String text = row.optionalText(column);
    return text == null ? null : share(text);
  }

  @SuppressWarnings("unchecked") // Each value is its own key.
  private <T> T share(T value) {
    if (shared.size() == MAX_SHARED) {
      shared.clear();
    }
    return (T) shared.computeIfAbsent(value, first -> first);
  }
}
