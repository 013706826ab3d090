package dev.snowtag.cli.source.journal;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.source.journal.JvmJournal.Life;
import dev.snowtag.cli.source.local.LocalDatabase;
import dev.snowtag.cli.source.local.QueryTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Journals, as rows of history. Each pass over them keeps to what the survey saw, since a file may
 * be growing.
 */
final class Journal {
  /** How a request's ID starts where Snowflake has not given it one. */
  static final String OWN_ID = "journal-";

  private static final String SURVEYED =
      """
      SELECT * EXCLUDE (started, ended, fetched),
        coalesce(try_cast(last_tag AS JSON)->>'snowtag_run', try_cast(last_tag AS JSON)->>'run') AS last_run,
        coalesce(try_cast(last_tag AS JSON)->>'snowtag_app', try_cast(last_tag AS JSON)->>'app') AS last_app
      FROM journals ORDER BY jvm""";

  final Path place;
  final LocalDatabase database;
  final List<Jvm> jvms = new ArrayList<>();

  /** The latest first. */
  final List<String> runsWithoutQueries = new ArrayList<>();

  final List<String> gaps = new ArrayList<>();

  private final JournalFiles files;
  private final String records;
  private final long now = System.currentTimeMillis();

  /** For each JVM: its number, last request, name, and the status and end of what is open. */
  private final StringJoiner surveyed = new StringJoiner(", ");

  private long firstMs = Long.MAX_VALUE;
  private long lastMs;

  Journal(Path place, Period period) {
    this.place = place;
    files = JournalFiles.at(place, period.since().toEpochMilli());
    gaps.addAll(files.gaps());
    database = new LocalDatabase(files.bytes());
    try {
      records = Records.survey(files.jvms(), database);
      database.duck(SURVEYED, row -> note(row, period));
    } catch (SQLException | IOException e) {
      database.close();
      throw Failure.failed("Could not read " + place, e);
    }
    if (firstMs == Long.MAX_VALUE) {
      database.close();
      throw Failure.badInput(place + " has no journal that can be read.");
    }
  }

  /** From the first JVM's start to the last one's end, or to now. */
  Period span() {
    return new Period(Instant.ofEpochMilli(firstMs), Instant.ofEpochMilli(lastMs + 1));
  }

  static boolean has(HistoryColumn column) {
    return valueOf(column) != null;
  }

  /** A query in DuckDB's SQL, with a row for each request. */
  String rows(Set<HistoryColumn> columns) {
    return """
        SELECT %s
        FROM (%s) r
          JOIN (VALUES %s) j (jvm, requests, name, open_status, open_until) ON j.jvm = r.jvm
          LEFT JOIN open_requests o ON o.jvm = r.jvm AND o.n = r.n AND o.file = r.file
        WHERE r.n <= j.requests AND r.start_ms IS NOT NULL
          AND r.type = if(o.n IS NULL, 'query', 'start')"""
        .formatted(
            columns.stream()
                .map(it -> "(%s)::%s AS %s".formatted(valueOf(it), it.kind.duckType, it.sqlName()))
                .collect(joining(", ")),
            records,
            surveyed);
  }

  private static @Nullable String valueOf(HistoryColumn column) {
    return switch (column) {
      case QUERY_ID -> "coalesce(r.query_id, j.name || r.n)";
      case QUERY_TEXT -> "r.sql";
      case QUERY_TYPE -> "if(r.statement_type = 4096, 'SELECT', " + QueryTypes.of("r.sql") + ")";
      case QUERY_TAG -> "coalesce(r.keys, r.tag)";
      case SESSION_ID -> "try_cast(r.session AS BIGINT)";
      case USER_NAME -> "upper(r.\"user\")";
      case ROLE_NAME -> "r.role";
      case DATABASE_NAME -> "r.database";
      case SCHEMA_NAME -> "r.schema";
      case WAREHOUSE_NAME -> "r.warehouse";
      case EXECUTION_STATUS ->
          """
          CASE WHEN r.type = 'start' THEN j.open_status WHEN r.outcome = 'failed' THEN 'fail'
            WHEN r.outcome IN ('ok', 'described')
              OR r.query_id IN (SELECT unnest(fetched) FROM journals) THEN 'success' END""";
      case ERROR_CODE -> "printf('%06d', r.error_code)";
      case ERROR_MESSAGE -> "'Refused by the limit ''' || r.refused_by || '''.'";
      case START_MS -> "r.start_ms";
      case END_MS -> "coalesce(r.end_ms, greatest(r.start_ms, j.open_until))";
      case ROWS_CHANGED -> "r.rows_changed";
      case ROWS_WRITTEN_TO_RESULT -> "r.rows_returned";
      case MAIN_PATH -> "r.main_path";
      case TEST_STEP -> "r.test_step";
      case VALUES_HASH -> "r.hash";
      default -> null;
    };
  }

  private void note(Row row, Period period) {
    int index = (int) row.number("jvm");
    JvmJournal jvm = files.jvms().get(index);
    boolean isRunning = jvm.life() == Life.ALIVE && row.optionalText("how") == null;
    long endMs = isRunning ? now : row.number("last_ms");
    String name = String.format("%s%08x-", OWN_ID, (jvm.id() + ".jsonl").hashCode());
    surveyed.add(
        "(%s, %s, '%s', %s, %s)"
            .formatted(
                index, row.number("requests"), name, isRunning ? "'running'" : "NULL", endMs));
    if (row.optionalText("first_ms") == null) {
      gaps.add(jvm.segments().get(0).path() + " is damaged, and nothing in it can be read.");
      return;
    }
    firstMs = Math.min(firstMs, row.number("first_ms"));
    lastMs = Math.max(lastMs, endMs);
    if (endMs >= period.since().toEpochMilli()
        && row.number("first_ms") < period.until().toEpochMilli()) {
      jvms.addAll(Endings.of(row, jvm));
      if (row.number("requests") == 0 && row.optionalText("run") != null && !isRunning) {
        runsWithoutQueries.add(0, row.text("run"));
      }
      String loss = Endings.loss(row, jvm);
      if (loss != null) {
        String run = row.optionalText(row.optionalText("run") == null ? "last_run" : "run");
        gaps.add("Run " + run + " lacks queries: " + loss + ".");
      }
    }
  }
}
