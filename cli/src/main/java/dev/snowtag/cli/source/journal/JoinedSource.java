package dev.snowtag.cli.source.journal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Column;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.source.Scan;
import dev.snowtag.cli.source.local.LocalDatabase;
import dev.snowtag.cli.source.local.LocalSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A journal's queries, with what the account knows of each and the statements that ran inside them.
 * The account's rows for the journal's sessions are copied here. Credits are worked out there,
 * beside all the other queries that shared the warehouse.
 */
public final class JoinedSource extends LocalSource {
  /** How far the job's clock may be from Snowflake's. */
  private static final Duration SKEW = Duration.ofMinutes(10);

  private static final int MAX_SESSIONS_LISTED = 10_000;

  private final Journal journal;
  private final HistorySource account;
  private final String inSessions;
  private final Set<HistoryColumn> copied = EnumSet.noneOf(HistoryColumn.class);
  private int tables;

  /**
   * Joins a journal to an account.
   *
   * @param account opens the account's history of a period
   */
  public static JoinedSource of(
      Path place, Period period, Function<Period, HistorySource> account) {
    Journal journal = new Journal(place, period);
    try {
      Period span = journal.span();
      Period both =
          new Period(
              span.since().isAfter(period.since()) ? span.since().minus(SKEW) : period.since(),
              span.until().isBefore(period.until()) ? span.until().plus(SKEW) : period.until());
      if (!both.since().isBefore(both.until())) {
        throw Failure.notFound("The journal has nothing in that period.");
      }
      return new JoinedSource(journal, period, account.apply(both));
    } catch (RuntimeException e) {
      journal.database.close();
      throw e;
    }
  }

  private JoinedSource(Journal journal, Period period, HistorySource account) {
    super(
        journal.database,
        period,
        "the journal " + journal.place + ", joined to " + account.coverage().origin());
    this.journal = journal;
    this.account = account;
    List<String> sessions = new ArrayList<>();
    retrying(
        () ->
            journal.database.duck(
                "SELECT DISTINCT coalesce(session_id, 0) AS id FROM ("
                    + journal.rows(Set.of(HistoryColumn.SESSION_ID))
                    + ")",
                row -> sessions.add(row.text("id"))));
    sessions.add("0");
    inSessions =
        sessions.size() > MAX_SESSIONS_LISTED
            ? "TRUE"
            : "session_id IN (" + String.join(", ", sessions) + ")";
  }

  /**
   * History's value wins, but for the tag, which the journal also has for an untagged query. A
   * request that is open in the journal has no ID yet, so history's row with its tag stands for it.
   */
  @Override
  protected String rows(Set<HistoryColumn> columns) {
    Set<HistoryColumn> needed = EnumSet.of(HistoryColumn.QUERY_ID, HistoryColumn.SESSION_ID);
    needed.addAll(columns);
    if (copied.addAll(needed)) {
      copy(
          "account_rows",
          copied.stream().map(it -> new Column(it.sqlName(), it.kind)).toList(),
          account.history(new Scan(copied, new TreeSet<>(), List.of(), false)));
    }
    needed.removeIf(column -> !Journal.has(column));
    return """
        WITH journaled AS (%s),
        others AS (
          FROM account_rows WHERE session_id IN (SELECT session_id FROM journaled)
            AND query_id NOT IN (SELECT query_id FROM journaled))
        SELECT %s FROM journaled j LEFT JOIN account_rows a ON a.query_id = j.query_id
        WHERE NOT (starts_with(j.query_id, '%s') AND EXISTS (
          FROM others o WHERE o.session_id = j.session_id AND o.query_tag = j.query_tag))
        UNION ALL
        SELECT %s FROM others"""
        .formatted(
            journal.rows(needed),
            columns.stream().map(it -> joined(it) + " AS " + it.sqlName()).collect(joining(", ")),
            Journal.OWN_ID,
            columns.stream().map(HistoryColumn::sqlName).collect(joining(", ")));
  }

  private static String joined(HistoryColumn column) {
    String rule =
        column == HistoryColumn.QUERY_TAG || column == HistoryColumn.VALUES_HASH
            ? "coalesce(j.%1$s, a.%1$s)"
            : "coalesce(a.%1$s, j.%1$s)";
    return (Journal.has(column) ? rule : "a.%s").formatted(column.sqlName());
  }

  @Override
  public String fetch(String sql, List<Column> columns) {
    String table = "fetched_" + ++tables;
    copy(table, columns, sql);
    database()
        .declare(
            table,
            columns.stream()
                .map(it -> Map.entry(it.name().toUpperCase(Locale.ROOT), it.kind().snowflakeType))
                .toList());
    return table;
  }

  /** Copies the rows of the journal's sessions from a query on the account into a table here. */
  private void copy(String table, List<Column> columns, String sql) {
    Path file = database().directory().resolve(table + ".json");
    String select =
        "SELECT %s FROM (%s) remote WHERE %s"
            .formatted(
                columns.stream().map(JoinedSource::selected).collect(joining(", ")),
                sql,
                inSessions);
    try {
      try (JsonGenerator json = new JsonFactory().createGenerator(Files.newOutputStream(file))) {
        account.database().forEach(select, row -> write(row, columns, json));
      }
      String types =
          columns.stream()
              .map(it -> it.name() + ": '" + it.kind().duckType + "'")
              .collect(joining(", "));
      database()
          .duck(
              "CREATE OR REPLACE TABLE %s AS FROM read_json(%s, format = 'unstructured', columns = {%s})"
                  .formatted(table, LocalDatabase.literal(file), types));
    } catch (IOException | UncheckedIOException | SQLException e) {
      throw Failure.failed("Could not join the journal to the account's history", e);
    }
  }

  private static String selected(Column column) {
    return (column.kind() == HistoryColumn.Kind.CREDITS ? "%1$s::NUMBER(38,12) AS %1$s" : "%s")
        .formatted(column.name());
  }

  private static void write(Row row, List<Column> columns, JsonGenerator json) {
    try {
      json.writeStartObject();
      for (Column column : columns) {
        json.writeStringField(column.name(), row.optionalText(column.name()));
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean has(HistoryColumn column) {
    return Journal.has(column) || account.has(column);
  }

  @Override
  public List<Jvm> jvms() {
    return journal.jvms;
  }

  @Override
  public List<String> runsWithoutQueries() {
    return journal.runsWithoutQueries;
  }

  @Override
  public HistorySource remote() {
    return account;
  }

  @Override
  public Map<String, Duration> autoSuspend() {
    return remote().autoSuspend();
  }

  @Override
  public Optional<String> insights() {
    return remote().insights().map(this::fetchInsights);
  }

  private String fetchInsights(String insights) {
    String sessions = remote().history(new Scan(Set.of(), new TreeSet<>(), List.of(), false));
    List<String> names =
        List.of(
            "query_id",
            "insight_type_id",
            "insight_topic",
            "message",
            "suggestions",
            "is_opportunity");
    return "(SELECT * EXCLUDE is_opportunity, is_opportunity::BOOLEAN AS is_opportunity FROM %s)"
        .formatted(
            fetch(
                "SELECT i.*, session_id FROM %s i JOIN (%s) q ON q.query_id = i.query_id"
                    .formatted(insights, sessions),
                names.stream().map(name -> new Column(name, HistoryColumn.Kind.TEXT)).toList()));
  }

  @Override
  public List<String> costAssumptions() {
    return account.costAssumptions();
  }

  @Override
  protected List<String> gaps(long repeatedRows) {
    List<String> gaps = new ArrayList<>(journal.gaps);
    gaps.addAll(account.coverage().gaps());
    return gaps;
  }

  @Override
  public void close() {
    try (account) {
      super.close();
    }
  }
}
