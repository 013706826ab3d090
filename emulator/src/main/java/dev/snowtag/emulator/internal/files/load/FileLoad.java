package dev.snowtag.emulator.internal.files.load;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.commands.Row;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.FileType;
import dev.snowtag.emulator.internal.files.scan.Fault;
import dev.snowtag.emulator.internal.files.scan.Metadata;
import dev.snowtag.emulator.internal.files.scan.Scan;
import dev.snowtag.emulator.internal.files.scan.Scanner;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.DuckErrors;
import dev.snowtag.emulator.internal.sql.Plan;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file on its way into a table: read, perhaps checked, and then inserted or given up. */
final class FileLoad {
  static final List<Column> RESULT =
      Columns.of(
          """
          file status rows_parsed:NUMBER rows_loaded:NUMBER error_limit:NUMBER errors_seen:NUMBER
          first_error first_error_line:NUMBER first_error_character:NUMBER first_error_column_name
          """);

  static final List<Column> HISTORY =
      Columns.of(
          """
          FILE_NAME STAGE_LOCATION LAST_LOAD_TIME:TIMESTAMP_LTZ ROW_COUNT:NUMBER ROW_PARSED:NUMBER FILE_SIZE:NUMBER
          FIRST_ERROR_MESSAGE FIRST_ERROR_LINE_NUMBER:NUMBER FIRST_ERROR_CHARACTER_POS:NUMBER FIRST_ERROR_COLUMN_NAME
          ERROR_COUNT:NUMBER ERROR_LIMIT:NUMBER STATUS
          """);

  private final StagedFile file;
  private final String contentKey;
  private final LoadRequest request;
  private final OnError onError;
  private final Execution execution;
  private final Scanner scanner;
  private final Scan scan;
  private final FileRows rows;
  private long errors;
  private boolean unreadable;
  private @Nullable Fault fault;

  /** Whether the fault's field counts the table's columns, and not the file's. */
  private boolean faultInTarget;

  FileLoad(
      StagedFile file, String contentKey, LoadRequest request, OnError onError, Execution execution)
      throws IOException {
    this.file = file;
    this.contentKey = contentKey;
    this.request = request;
    this.onError = onError;
    this.execution = execution;
    scanner = new Scanner(execution, request.format());
    scan = scanner.scan(file, request.wanted(), !onError.aborts());
    errors = scan.rejected();
    unreadable = scan.unreadable();
    fault = scan.firstFault();
    rows = new FileRows(request, scan, Metadata.of(file, contentKey, execution), execution);
  }

  /** The result's row for a file that was not even opened. */
  static List<@Nullable Object> unopened(String name, String status, String reason) {
    return Row.of(name, status, 0, 0, null, 1, reason, null, null, null);
  }

  StagedFile file() {
    return file;
  }

  String contentKey() {
    return contentKey;
  }

  boolean hasFault() {
    return fault != null;
  }

  /** Finds the rows that were read well and yet do not fit the table. */
  void check() throws IOException {
    if (unreadable) {
      return;
    }
    try {
      FileRows.Failures failures = rows.findFailures(!onError.aborts());
      errors += failures.count();
      Fault found = failures.first();
      if (found != null && (fault == null || found.row() < fault.row())) {
        int field = request.transformation() == null ? found.field() : -1;
        Fault.Place place = scanner.locate(file, request.wanted(), found.row(), field);
        fault = new Fault(found.error(), found.row(), found.field(), place);
        faultInTarget = true;
      }
    } catch (SQLException e) {
      execution.query().checkCancelled();
      if (request.format().type() != FileType.PARQUET) {
        throw DuckErrors.translate(e);
      }
      // Only now has DuckDB read the pages.
      fault = Scanner.parquetFault(e);
      unreadable = true;
      errors++;
    }
  }

  /** The first fault, as the failure of the whole statement. */
  SqlError failure() {
    return requireNonNull(fault).in(file, faultyColumn());
  }

  /** Whether its good rows go into the table. */
  boolean isLoaded() {
    return !unreadable && errors < onError.limit(scan.rows());
  }

  long rowsLoaded() {
    return isLoaded() ? scan.rows() - errors : 0;
  }

  Plan.Work insert() {
    return rows.insert();
  }

  List<@Nullable Object> result() {
    Fault.Place place = fault == null ? null : fault.place();
    return Row.of(
        file.listedName(),
        !isLoaded() ? "LOAD_FAILED" : errors > 0 ? "PARTIALLY_LOADED" : "LOADED",
        scan.rows(),
        rowsLoaded(),
        onError.limit(scan.rows()),
        errors,
        fault == null ? null : fault.error().getMessage(),
        place == null ? null : place.line(),
        place == null ? null : place.character(),
        faultyColumn());
  }

  /** Its row in COPY_HISTORY. */
  List<@Nullable Object> history(Instant time) throws IOException {
    Fault.Place place = fault == null ? null : fault.place();
    String name = file.listedName();
    return Row.of(
        file.path(),
        name.substring(0, name.length() - file.path().length()),
        time,
        rowsLoaded(),
        scan.rows(),
        Files.size(file.file()),
        fault == null ? null : fault.error().getMessage(),
        place == null ? null : place.line(),
        place == null ? null : place.character(),
        faultyColumn(),
        errors,
        onError.limit(scan.rows()),
        !isLoaded() ? "Load failed" : errors > 0 ? "Partially loaded" : "Loaded");
  }

  private @Nullable String faultyColumn() {
    if (fault == null || fault.field() < 0) {
      return null;
    }
    int position = fault.field() + 1;
    String name =
        faultInTarget || request.transformation() == null
            ? request.targets().get(fault.field()).name()
            : "$" + position;
    return "\"%s\"[\"%s\":%s]".formatted(request.table().name().name(), name, position);
  }
}
