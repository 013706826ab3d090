package dev.snowtag.cli.source.local;

import static dev.snowtag.cli.source.HistoryColumn.CREDITS_ATTRIBUTED_COMPUTE;
import static dev.snowtag.cli.source.HistoryColumn.CREDITS_USED_COMPUTE;
import static dev.snowtag.cli.source.HistoryColumn.CREDITS_USED_QUERY_ACCELERATION;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_METERING_HOUR;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TAG;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TEXT;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Provenance;
import dev.snowtag.cli.source.Scan;
import dev.snowtag.cli.source.TextId;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A source whose files DuckDB reads into a table, for only the columns and keys that have been
 * asked for. Asking for more reads them again. Rows with one query ID become one.
 */
public abstract class LocalSource implements HistorySource {
  private static final Set<HistoryColumn> CREDITS =
      Set.of(CREDITS_ATTRIBUTED_COMPUTE, CREDITS_USED_QUERY_ACCELERATION);

  /** Snowtag's own tags are strict JSON already, and are most of what there is to parse. */
  private static final String STRICT_TAG =
      """
      CASE WHEN contains(query_tag, '"snowtag":') AND json_valid(query_tag) THEN query_tag
        WHEN contains(query_tag, '{') THEN strict_json(query_tag) END\
      """;

  private final LocalDatabase database;
  private final Period period;
  private final String origin;
  private Scan wanted = new Scan(Set.of(), new TreeSet<>(), List.of(), true);
  private @Nullable Scan loaded;
  private Period span;
  private long repeats;
  private boolean withTextId;

  /**
   * @param origin see {@link Provenance}
   */
  protected LocalSource(LocalDatabase database, Period period, String origin) {
    this.database = database;
    this.period = period;
    this.origin = origin;
    span = period;
  }

  /**
   * A query in DuckDB's SQL for these columns, all of which the source {@link #has}, under their
   * names and of their {@code duckType}s. The ID and the two times are never null.
   */
  protected abstract String rows(Set<HistoryColumn> columns);

  /** Hears that DuckDB could not run {@link #rows}. To have them asked for again, just return. */
  protected void recover(SQLException problem) {
    throw Failure.failed("Could not read " + origin, problem);
  }

  /** Work on DuckDB that reads the files. */
  protected interface Reading {
    void run() throws SQLException;
  }

  /** Runs it until it succeeds, or {@link #recover} gives up. */
  protected final void retrying(Reading reading) {
    while (true) {
      try {
        reading.run();
        return;
      } catch (SQLException e) {
        recover(e);
      }
    }
  }

  /** What the answer may lack, once the files have been read. */
  protected List<String> gaps(long repeatedRows) {
    return List.of();
  }

  @Override
  public final LocalDatabase database() {
    return database;
  }

  @Override
  public final Period period() {
    return period;
  }

  /** Has the next reading of the files take these columns too. */
  protected final void include(Scan scan) {
    wanted = wanted.plus(scan);
  }

  @Override
  public final String history(Scan scan) {
    include(scan);
    if (loaded == null || !loaded.hasColumnsOf(scan)) {
      load();
    }
    List<String> items = new ArrayList<>();
    scan.columns().forEach(column -> items.add(has(column) ? column.sqlName() : column.absent()));
    scan.tagKeys().forEach(key -> items.add(Scan.tagColumn(key)));
    return "SELECT " + String.join(", ", items) + " FROM loaded";
  }

  @Override
  public final String kept(Scan scan, boolean withTextId) {
    if (withTextId && !this.withTextId) {
      this.withTextId = true;
      loaded = null;
    }
    String textId = withTextId ? "SELECT " + TextId.COLUMN + "," : "SELECT";
    return "(" + textId + history(scan).substring("SELECT".length()) + ")";
  }

  /** See {@link dev.snowtag.cli.source.Billing#meteredHours}. */
  protected final Optional<String> meteredHours() {
    readOnce();
    return isMeteredHourly() ? Optional.of("metered_hours") : Optional.empty();
  }

  /** Reads the files unless that has been done, after which {@link #has} is certain. */
  protected final void readOnce() {
    if (loaded == null) {
      load();
    }
  }

  @Override
  public final Provenance coverage() {
    readOnce();
    return new Provenance(period.closedBy(span.since(), span.until()), origin, gaps(repeats));
  }

  private boolean isMeteredHourly() {
    return has(QUERY_METERING_HOUR) && has(CREDITS_USED_COMPUTE);
  }

  private void load() {
    List<String> keys = List.copyOf(wanted.tagKeys());
    retrying(() -> database.duck(loading(kept(), keys)));
    Set<HistoryColumn> kept = kept();
    try {
      if (isMeteredHourly()) {
        keepMeteredHours();
      }
      database.duck(
          "SELECT count(*) - count(DISTINCT hash(query_id)) AS repeats, min(start_ms) AS first_ms,"
              + " max(start_ms) AS last_ms FROM loaded",
          row -> {
            repeats = row.number("repeats");
            span =
                new Period(
                    Instant.ofEpochMilli(row.number("first_ms")),
                    Instant.ofEpochMilli(row.number("last_ms") + 1));
          });
      if (repeats > 0) {
        mergeRepeats(kept, keys.size());
      }
    } catch (SQLException e) {
      throw Failure.failed("Could not load " + origin, e);
    }
    List<Map.Entry<String, String>> declared = new ArrayList<>();
    kept.forEach(column -> declared.add(Map.entry(column.name(), column.kind.snowflakeType)));
    keys.forEach(key -> declared.add(Map.entry(Scan.TAG_COLUMN_PREFIX + key, "VARCHAR")));
    if (withTextId) {
      declared.add(Map.entry(TextId.COLUMN.toUpperCase(Locale.ROOT), "VARCHAR"));
    }
    database.declare("loaded", declared);
    loaded = wanted;
  }

  private Set<HistoryColumn> kept() {
    Set<HistoryColumn> kept = EnumSet.copyOf(wanted.columns());
    if (isMeteredHourly()) {
      kept.addAll(Set.of(QUERY_METERING_HOUR, CREDITS_USED_COMPUTE));
    }
    kept.removeIf(column -> !has(column));
    return kept;
  }

  /** Each tag is parsed once, for all its keys, and is not kept unless it is wanted whole. */
  private String loading(Set<HistoryColumn> kept, List<String> keys) {
    Set<HistoryColumn> columns = EnumSet.of(QUERY_TAG);
    columns.addAll(kept);
    List<String> items = new ArrayList<>(kept.stream().map(HistoryColumn::sqlName).toList());
    for (int i = 1; i <= keys.size(); i++) {
      items.add("members[" + i + "] AS key_" + i);
    }
    if (withTextId) {
      items.add((kept.contains(QUERY_TEXT) ? TextId.inDuckDb() : "''") + " AS " + TextId.COLUMN);
    }
    String members =
        keys.isEmpty()
            ? "NULL"
            : keys.stream()
                .map(LocalSource::jsonPath)
                .collect(joining(", ", "json_extract_string(" + STRICT_TAG + ", [", "])"));
    return """
        DROP TABLE IF EXISTS loaded;
        CREATE TABLE loaded AS SELECT %s FROM (SELECT *, %s AS members FROM (%s))
        """
        .formatted(String.join(", ", items), members, rows(columns));
  }

  /** A JSON pointer takes any name, but would take a number for an index. */
  private static String jsonPath(String key) {
    return LocalDatabase.literal(
        key.matches("\\w+") ? "$.\"" + key + '"' : "/" + key.replace("~", "~0").replace("/", "~1"));
  }

  private void keepMeteredHours() throws SQLException {
    database.duck(
        """
        CREATE OR REPLACE TABLE metered_hours AS
        SELECT query_id, query_metering_hour, max(credits_used_compute) FROM loaded
        WHERE query_metering_hour IS NOT NULL AND credits_used_compute IS NOT NULL GROUP BY ALL
        """);
    database.declare(
        "metered_hours",
        List.of(
            Map.entry("QUERY_ID", "VARCHAR"),
            Map.entry("HOUR_MS", "NUMBER(13)"),
            Map.entry("METERED", "FLOAT")));
  }

  /**
   * Exports of overlapping periods repeat a query, and those of several views each know a part of
   * it. The row that ends last counts, and the others fill its gaps. Different credits add up.
   */
  private void mergeRepeats(Set<HistoryColumn> columns, int keys) throws SQLException {
    List<String> merged = new ArrayList<>();
    for (HistoryColumn column : columns) {
      String rule = CREDITS.contains(column) ? "sum(DISTINCT %s)" : "arg_max(%s, end_ms)";
      merged.add(rule.formatted(column.sqlName()));
    }
    for (int i = 1; i <= keys; i++) {
      merged.add("arg_max(key_" + i + ", end_ms)");
    }
    if (withTextId) {
      merged.add(
          "arg_max("
              + TextId.COLUMN
              + ", end_ms) FILTER (%s)"
                  .formatted(columns.contains(QUERY_TEXT) ? "query_text IS NOT NULL" : "true"));
    }
    database.duck(
        """
        CREATE TEMP TABLE merged AS SELECT %s FROM loaded
        WHERE query_id IN (SELECT query_id FROM loaded GROUP BY 1 HAVING count(*) > 1)
        GROUP BY query_id;
        DELETE FROM loaded WHERE query_id IN (SELECT #1 FROM merged);
        INSERT INTO loaded FROM merged;
        DROP TABLE merged
        """
            .formatted(String.join(", ", merged)));
  }
}
