package dev.snowtag.cli.source.files;

import static dev.snowtag.cli.source.local.LocalDatabase.literal;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.local.LocalDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One file's rows: as DuckDB reads them from the file itself, or else from a tidied copy. */
final class ExportSheets {
  private final ExportFile file;
  private final ExportOptions options;
  private final LocalDatabase database;
  private final Progress progress;
  private final Header header;
  private final String from;
  private List<Sheet> sheets;
  private boolean tidied;
  private boolean roundedSessions;

  /** One for a file, but for JSON that holds several results. */
  static List<ExportSheets> of(
      ExportFile file, ExportOptions options, LocalDatabase database, Progress progress) {
    try {
      return List.of(new ExportSheets(file, options, database, progress));
    } catch (Failure notPlain) {
      List<ExportFile> results =
          file.isJson() ? JsonResults.in(file, database.directory()) : List.of();
      if (results.isEmpty()) {
        throw notPlain;
      }
      return results.stream().map(it -> new ExportSheets(it, options, database, progress)).toList();
    }
  }

  private ExportSheets(
      ExportFile file, ExportOptions options, LocalDatabase database, Progress progress) {
    this.file = file;
    this.options = options;
    this.database = database;
    this.progress = progress;
    if (isCsv()) {
      header = file.header();
      from = Sheet.csv(file, header);
    } else {
      List<String> names = new ArrayList<>();
      from = typedAsText(names);
      header = Header.of(names);
      if (!header.isUsable()) {
        throw header.unusable(file.name());
      }
    }
    sheets = List.of(Sheet.asExported(from, header, options.zone()));
    boolean repeatsNames = header.positions().values().stream().anyMatch(at -> at.size() > 1);
    // DuckDB may take a quote in a title for the start of a field, and skip the whole file.
    if (header.line() > 1
        || header.padded()
        || repeatsNames
        || !(header.isBill() || header.has(HistoryColumn.QUERY_ID))) {
      tidy();
    }
  }

  List<Sheet> sheets() {
    return sheets;
  }

  boolean hasRoundedSessions() {
    return roundedSessions;
  }

  /** Returns false if that has been done before. */
  boolean tidy() {
    if (tidied) {
      return false;
    }
    Tidier.Result result =
        new Tidier(isCsv() ? file : asCsv(), header, options, database.directory(), progress)
            .tidy();
    sheets = result.sheets();
    roundedSessions = result.roundedSessions();
    tidied = true;
    return true;
  }

  private boolean isCsv() {
    return !file.isParquet() && !file.isJson();
  }

  /** The SQL for a Parquet or JSON file's values as text, in columns named by their positions. */
  private String typedAsText(List<String> names) {
    String path = literal(file.path()) + ", hive_partitioning = false";
    String reader =
        file.isParquet()
            ? "read_parquet(" + path + ")"
            : "read_json("
                + path
                + ", maximum_depth = 1, sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0)";
    List<String> items = new ArrayList<>();
    try {
      database.duck(
          "DESCRIBE FROM " + reader,
          column -> {
            names.add(column.text("column_name"));
            String cell = "#" + names.size();
            boolean nested = column.text("column_type").matches("(STRUCT|MAP).*|.*\\[]");
            items.add(
                "nullif(%s::VARCHAR, '') AS c%s"
                    .formatted(nested ? "to_json(" + cell + ")" : cell, items.size()));
          });
    } catch (SQLException e) {
      throw damaged(e);
    }
    if (file.isJson()) {
      String columns =
          names.stream().map(name -> Sql.quotedName(name) + ": 'VARCHAR'").collect(joining(", "));
      reader = "read_json(%s, records = true, columns = {%s})".formatted(path, columns);
    }
    return "(SELECT " + String.join(", ", items) + " FROM " + reader + ")";
  }

  private ExportFile asCsv() {
    try {
      Path copy = Files.createTempFile(database.directory(), "copy", ".csv");
      database.duck(
          "COPY (FROM " + from + ") TO " + literal(copy.toString()) + " (PRESERVE_ORDER)");
      return file.storedAt(copy);
    } catch (IOException e) {
      throw file.unreadable(e);
    } catch (SQLException e) {
      throw damaged(e);
    }
  }

  private Failure damaged(SQLException e) {
    return Failure.badInput(
        "%s is not a valid %s export. %s"
            .formatted(
                file.name(),
                file.isParquet() ? "Parquet" : "JSON",
                String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
  }
}
