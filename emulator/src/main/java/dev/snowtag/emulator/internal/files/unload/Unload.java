package dev.snowtag.emulator.internal.files.unload;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.NamedFormats;
import dev.snowtag.emulator.internal.files.format.Options;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.stage.StageLocation;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a {@code COPY INTO @stage}. Its files appear only once all of them are written. */
public final class Unload {
  private static final Set<String> OPTIONS =
      Set.of(
          "FILE_FORMAT",
          "HEADER",
          "OVERWRITE",
          "SINGLE",
          "MAX_FILE_SIZE",
          "INCLUDE_QUERY_ID",
          "DETAILED_OUTPUT");
  private static final List<Column> TOTALS =
      Columns.of("rows_unloaded:NUMBER input_bytes:NUMBER output_bytes:NUMBER");
  private static final List<Column> DETAILS =
      Columns.of("FILE_NAME FILE_SIZE:NUMBER ROW_COUNT:NUMBER");
  private static final long DEFAULT_FILE_BYTES = 16 << 20;

  private final Execution execution;
  private final String location;
  private final StageLocation target;
  private final RowsToFiles writer;
  private final boolean partitioned;
  private final boolean single;
  private final boolean overwrite;
  private final boolean withQueryId;
  private final boolean detailed;
  private final long maxFileBytes;

  /** Reads from the location to the statement's end. */
  public Unload(TokenCursor cursor, NamedFormats formats, Execution execution) {
    this.execution = execution;
    location = cursor.location();
    target = execution.stage(location);
    cursor.expect("FROM");
    String query = query(cursor);
    String partition = cursor.accept("PARTITION", "BY") ? partition(cursor) : null;
    Options options = Options.parse(cursor);
    cursor.expectEnd();
    options.allow(OPTIONS, Set.of("VALIDATION_MODE"));
    partitioned = partition != null;
    single = options.flag("SINGLE", false);
    overwrite = options.flag("OVERWRITE", false);
    withQueryId = options.flag("INCLUDE_QUERY_ID", partitioned);
    detailed = options.flag("DETAILED_OUTPUT", false);
    maxFileBytes = options.number("MAX_FILE_SIZE", DEFAULT_FILE_BYTES);
    if (withQueryId ? single || overwrite : partitioned) {
      throw SqlError.compilation(
          ErrorCode.INVALID_VALUE,
          "PARTITION BY needs INCLUDE_QUERY_ID, and neither goes with SINGLE or OVERWRITE.");
    }
    FileFormat format = formats.resolve(options.sql("FILE_FORMAT"), target.stage(), execution);
    UnloadSource source = UnloadSource.of(query, partition, execution);
    boolean header = options.flag("HEADER", false);
    writer =
        switch (format.type()) {
          case CSV, JSON ->
              new TextFiles(
                  source, format, header, single ? Long.MAX_VALUE : maxFileBytes, execution);
          case PARQUET -> new ParquetFiles(source, format, header, execution);
          case AVRO, ORC, XML ->
              throw SqlError.compilation(
                  ErrorCode.FORMAT_DOES_NOT_FIT,
                  "Unloading supports CSV, JSON and PARQUET, not " + format.type() + ".");
        };
  }

  public Command command() {
    return new Command(StatementType.UNLOAD, "UNLOAD", detailed ? DETAILS : TOTALS, this::run);
  }

  private static String query(TokenCursor cursor) {
    int start = cursor.position();
    if (cursor.at("(")) {
      cursor.skip();
      String group = cursor.textFrom(start);
      return group.substring(1, group.length() - 1);
    }
    cursor.objectName(token -> new Token(Token.Kind.STRING, "ANY_NAME", 0, 0));
    return "SELECT * FROM " + cursor.textFrom(start);
  }

  private static String partition(TokenCursor cursor) {
    int start = cursor.position();
    do {
      cursor.skip();
    } while (!cursor.atEnd()
        && !(cursor.peek().kind() == Token.Kind.WORD
            && (cursor.peek(1).is("=") || cursor.at("HEADER"))));
    return cursor.textFrom(start);
  }

  private StoredResult run() throws SQLException, IOException {
    if (!overwrite
        && !withQueryId
        && target.files().stream().anyMatch(file -> !single || file.path().equals(stem("")))) {
      throw new SqlError(
          ErrorCode.FILES_ALREADY_EXIST,
          "Files already existing at the unload destination: "
              + location
              + ". Use overwrite option to force unloading.");
    }
    List<RowsToFiles.Written> files = writer.write();
    Map<String, Integer> counts = new HashMap<>();
    List<StageLocation> places = new ArrayList<>();
    for (RowsToFiles.Written file : files) {
      if (single && Files.size(file.file()) > maxFileBytes) {
        throw new SqlError(
            ErrorCode.FILE_TOO_LARGE,
            "Max file size ("
                + maxFileBytes
                + ") exceeded for unload single file mode. Raise MAX_FILE_SIZE.");
      }
      int number = counts.merge(file.partition(), 1, Integer::sum) - 1;
      String suffix =
          (withQueryId ? "_" + execution.query().id() : "") + "_0_0_" + number + writer.extension();
      places.add(
          new StageLocation(target.stage(), stem(file.partition()) + (single ? "" : suffix)));
    }
    return publish(files, places);
  }

  /** A file's path without its number and extension. */
  private String stem(String partition) {
    String path = target.path();
    if (partitioned) {
      return (path + "/" + partition + "/data").replaceAll("/+", "/").replaceFirst("^/", "");
    }
    return path.isEmpty() || path.endsWith("/") ? path + "data" : path;
  }

  private StoredResult publish(List<RowsToFiles.Written> files, List<StageLocation> places)
      throws IOException {
    List<List<Object>> details = new ArrayList<>();
    long outputBytes = 0;
    try {
      for (StageLocation place : places) {
        Files.createDirectories(requireNonNull(place.resolve().getParent()));
      }
      for (int i = 0; i < files.size(); i++) {
        long size = Files.size(files.get(i).file());
        Files.move(files.get(i).file(), places.get(i).resolve(), StandardCopyOption.ATOMIC_MOVE);
        outputBytes += size;
        String name = places.get(i).path().substring(target.path().lastIndexOf('/') + 1);
        details.add(List.of(name, size, files.get(i).rows()));
      }
    } catch (FileSystemException e) {
      throw SqlError.unsupported(
          "a staged file whose name is too long, or is also a folder's, under " + location);
    }
    long rows = files.stream().mapToLong(RowsToFiles.Written::rows).sum();
    long inputBytes = files.stream().mapToLong(RowsToFiles.Written::plainBytes).sum();
    execution.reply().changedRows(rows);
    return detailed
        ? execution.reply().rows(DETAILS, details)
        : execution.reply().rows(TOTALS, List.of(List.of(rows, inputBytes, outputBytes)));
  }
}
