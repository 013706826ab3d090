package dev.snowtag.cli.source.files;

import static dev.snowtag.cli.source.HistoryColumn.CLUSTER_NUMBER;
import static dev.snowtag.cli.source.HistoryColumn.COMPILATION_TIME;
import static dev.snowtag.cli.source.HistoryColumn.CREDITS_ATTRIBUTED_COMPUTE;
import static dev.snowtag.cli.source.HistoryColumn.CREDITS_USED_COMPUTE;
import static dev.snowtag.cli.source.HistoryColumn.END_MS;
import static dev.snowtag.cli.source.HistoryColumn.EXECUTION_TIME;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_ID;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_METERING_HOUR;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TEXT;
import static dev.snowtag.cli.source.HistoryColumn.QUERY_TYPE;
import static dev.snowtag.cli.source.HistoryColumn.QUEUED_OVERLOAD_TIME;
import static dev.snowtag.cli.source.HistoryColumn.QUEUED_PROVISIONING_TIME;
import static dev.snowtag.cli.source.HistoryColumn.QUEUED_REPAIR_TIME;
import static dev.snowtag.cli.source.HistoryColumn.START_MS;
import static dev.snowtag.cli.source.HistoryColumn.TOTAL_ELAPSED_TIME;
import static dev.snowtag.cli.source.HistoryColumn.TRANSACTION_BLOCKED_TIME;
import static dev.snowtag.cli.source.HistoryColumn.WAREHOUSE_NAME;
import static dev.snowtag.cli.source.HistoryColumn.WAREHOUSE_SIZE;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.WarehouseSize;
import dev.snowtag.cli.source.local.LocalDatabase;
import dev.snowtag.cli.source.local.LocalSource;
import dev.snowtag.cli.source.local.QueryTypes;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The history in an exported file, or in a folder of them. */
public final class ExportSource extends LocalSource {
  private final String name;
  private final ExportOptions options;
  private final List<ExportSheets> files = new ArrayList<>();

  private ExportSource(LocalDatabase database, Period period, String name, ExportOptions options) {
    super(database, period, name);
    this.name = name;
    this.options = options;
  }

  public static ExportSource open(
      Path place, Period period, ExportOptions options, Progress progress) {
    List<ExportFile> files = ExportFile.at(place);
    String name = String.valueOf(place.toAbsolutePath().normalize().getFileName());
    progress.doing("Reading " + name);
    LocalDatabase database =
        new LocalDatabase(files.stream().mapToLong(ExportFile::unpackedBytes).sum());
    try {
      ExportSource source = new ExportSource(database, period, name, options);
      for (ExportFile file : files) {
        source.files.addAll(
            ExportSheets.of(file.rereadable(database::directory), options, database, progress));
      }
      if (source.sheets(false).isEmpty()) {
        throw Failure.badInput(name + " has no QUERY_TAG column. Export it again with one.");
      }
      return source;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  /** Whether a folder's file is read, by its path within the folder. */
  public static boolean readsInFolder(String name) {
    return ExportFile.isExport(name);
  }

  @Override
  public boolean has(HistoryColumn column) {
    return switch (column) {
      case START_MS, END_MS -> true;
      case QUERY_TYPE -> exports(QUERY_TYPE) || exports(QUERY_TEXT);
      case WAREHOUSE_SIZE -> exports(WAREHOUSE_SIZE) || options.warehouseSize() != null;
      default -> exports(column);
    };
  }

  @Override
  protected String rows(Set<HistoryColumn> columns) {
    return sheets(false).stream()
        .map(sheet -> rows(sheet, columns))
        .collect(joining(" UNION ALL "));
  }

  /** Works out what the export left out. */
  private String rows(Sheet sheet, Set<HistoryColumn> columns) {
    // A query that was still running has no end, or one in 1970, and a negative total.
    String phases =
        Stream.of(
                COMPILATION_TIME,
                QUEUED_PROVISIONING_TIME,
                QUEUED_REPAIR_TIME,
                QUEUED_OVERLOAD_TIME,
                TRANSACTION_BLOCKED_TIME,
                EXECUTION_TIME)
            .map(phase -> "coalesce(" + phase.sqlName() + ", 0)")
            .collect(joining(" + "));
    String elapsed = "if(total_elapsed_time >= 0, total_elapsed_time, " + phases + ")";
    String start =
        "coalesce(start_ms, end_ms - %s, query_metering_hour, %s)".formatted(elapsed, Sheet.UNTIDY);
    WarehouseSize size = options.warehouseSize();
    Map<HistoryColumn, String> derived =
        Map.of(
            QUERY_ID,
            "coalesce(query_id, " + Sheet.UNTIDY + ")",
            START_MS,
            start,
            END_MS,
            "if(end_ms >= %1$s, end_ms, %1$s + %2$s)".formatted(start, elapsed),
            QUERY_TYPE,
            sheet.has(QUERY_TYPE) ? "query_type" : QueryTypes.of("query_text"),
            WAREHOUSE_SIZE,
            sheet.has(WAREHOUSE_SIZE) || size == null
                ? "warehouse_size"
                : LocalDatabase.literal(size.label()));
    return "SELECT %s FROM (SELECT %s FROM %s) cells"
        .formatted(
            columns.stream()
                .map(
                    column ->
                        derived.getOrDefault(column, column.sqlName()) + " AS " + column.sqlName())
                .collect(joining(", ")),
            Stream.of(HistoryColumn.values())
                .map(column -> sheet.value(column) + " AS " + column.sqlName())
                .collect(joining(", ")),
            sheet.from());
  }

  @Override
  protected void recover(SQLException problem) {
    boolean tidiedAny = false;
    for (ExportSheets file : files) {
      tidiedAny |= file.tidy();
    }
    if (!tidiedAny) {
      super.recover(problem);
    }
  }

  @Override
  public Optional<String> relation(String relation) {
    readOnce();
    if (!relation.equals("bills") || sheets(true).isEmpty()) {
      return super.relation(relation);
    }
    retrying(this::loadBills);
    return Optional.of("SELECT * FROM billed_hours");
  }

  private void loadBills() throws SQLException {
    String rows =
        sheets(true).stream()
            .map(
                sheet ->
                    "SELECT %s AS warehouse, coalesce(%s, %s) AS from_ms, %s AS billed FROM %s"
                        .formatted(
                            sheet.value(WAREHOUSE_NAME),
                            sheet.value(START_MS),
                            Sheet.UNTIDY,
                            sheet.value(CREDITS_USED_COMPUTE),
                            sheet.from()))
            .collect(joining(" UNION ALL "));
    // Where two exports overlap, the later one may have more of an hour.
    database()
        .duck(
            "CREATE TABLE IF NOT EXISTS billed_hours AS SELECT warehouse,"
                + " from_ms - from_ms % 3600000, max(billed) FROM ("
                + rows
                + ") GROUP BY ALL");
    database()
        .declare(
            "billed_hours",
            List.of(
                Map.entry("WAREHOUSE", "VARCHAR"),
                Map.entry("HOUR_MS", "NUMBER(13)"),
                Map.entry("BILLED", "FLOAT")));
  }

  @Override
  protected List<String> gaps(long repeatedRows) {
    List<String> gaps = new ArrayList<>();
    if (repeatedRows > 0) {
      gaps.add(
          "Rows that repeat a QUERY_ID are counted as one query; there were " + repeatedRows + ".");
    }
    if (files.stream().anyMatch(ExportSheets::hasRoundedSessions)) {
      gaps.add(
          "A spreadsheet has rounded SESSION_ID, so statements inside a CALL cannot be matched to it.");
    }
    return gaps;
  }

  @Override
  public Optional<String> noCostBecause() {
    expect(WholeSeconds.SCAN);
    readOnce();
    if (has(CREDITS_ATTRIBUTED_COMPUTE)
        || (has(CREDITS_USED_COMPUTE) && has(QUERY_METERING_HOUR))) {
      return Optional.empty();
    }
    if (!has(WAREHOUSE_SIZE)) {
      return Optional.of(
          name
              + " has no WAREHOUSE_SIZE or CREDITS_ATTRIBUTED_COMPUTE column. Export one, or give"
              + " --warehouse-size.");
    }
    boolean timed =
        (exports(START_MS) && exports(END_MS)) || has(EXECUTION_TIME) || has(TOTAL_ELAPSED_TIME);
    if (!timed) {
      return Optional.of(name + " does not say how long queries took. Export EXECUTION_TIME too.");
    }
    return Optional.of(
            name
                + " has times without milliseconds, so its short queries cannot be priced. Export"
                + " START_TIME and END_TIME as yyyy-mm-dd hh:mm:ss.000, with EXECUTION_TIME.")
        .filter(reason -> WholeSeconds.spoilTheEstimate(this));
  }

  @Override
  public List<String> costAssumptions() {
    List<String> assumptions = new ArrayList<>();
    if (!has(WAREHOUSE_NAME)) {
      assumptions.add(
          name
              + " has no WAREHOUSE_NAME column, so each size is taken for one warehouse. If there are several, the estimate is too low.");
    }
    if (!has(CLUSTER_NUMBER)) {
      assumptions.add(
          name
              + " has no CLUSTER_NUMBER column, so each warehouse is taken to have one cluster. If one has several, the estimate is too low.");
    }
    assumptions.add("The export may lack other users' queries, which would have shared the time.");
    return assumptions;
  }

  private boolean exports(HistoryColumn column) {
    return sheets(false).stream().anyMatch(sheet -> sheet.has(column));
  }

  private List<Sheet> sheets(boolean bills) {
    return files.stream()
        .flatMap(file -> file.sheets().stream())
        .filter(sheet -> sheet.isBill() == bills)
        .toList();
  }
}
