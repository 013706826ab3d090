package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.ReportRow;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@link CopyableDataFrame#copyInto} did with each file. A file that the table has loaded
 * before is not listed, unless the option {@code FORCE} loads it again.
 */
public record CopyResult(List<LoadedFile> files) {

  /**
   * One file's outcome.
   *
   * @param status {@code LOADED}, {@code PARTIALLY_LOADED}, {@code LOAD_FAILED} or {@code
   *     LOAD_SKIPPED}
   * @param firstError empty if there was none
   * @param firstErrorLine counted from 1; 0 if there was none
   * @param firstErrorColumn empty if there was none
   */
  public record LoadedFile(
      String name,
      String status,
      long rowsParsed,
      long rowsLoaded,
      long errorsSeen,
      String firstError,
      long firstErrorLine,
      String firstErrorColumn) {

    public long rowsRejected() {
      return rowsParsed - rowsLoaded;
    }
  }

  public CopyResult {
    files = List.copyOf(files);
  }

  public long rowsLoaded() {
    return files.stream().mapToLong(LoadedFile::rowsLoaded).sum();
  }

  /** The rows that the option {@code ON_ERROR} let the load pass over. */
  public long rowsRejected() {
    return files.stream().mapToLong(LoadedFile::rowsRejected).sum();
  }

  /** Reads COPY's report. */
  static CopyResult of(List<ReportRow> report) {
    List<LoadedFile> files = new ArrayList<>();
    for (ReportRow row : report) {
      LoadedFile file =
          new LoadedFile(
              row.text("file"),
              row.text("status"),
              row.count("rows_parsed"),
              row.count("rows_loaded"),
              row.count("errors_seen"),
              row.text("first_error"),
              row.count("first_error_line"),
              row.text("first_error_column_name"));
      // With no file to load, the report is one line of text.
      if (!file.name().isEmpty()) {
        files.add(file);
      }
    }
    return new CopyResult(files);
  }
}
