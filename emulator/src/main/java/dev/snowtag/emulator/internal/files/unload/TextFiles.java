package dev.snowtag.emulator.internal.files.unload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.Compression;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.FileType;
import dev.snowtag.emulator.internal.files.format.FormatContext;
import dev.snowtag.emulator.internal.files.scan.Scanner;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** Unloads CSV and JSON: DuckDB makes the lines, which are then dealt out to compressed files. */
final class TextFiles implements RowsToFiles {
  private final Execution execution;
  private final Compression compression;
  private final String extension;
  private final long maxFileBytes;
  private final String linesSql;
  private final String headerSql;

  TextFiles(
      UnloadSource source,
      FileFormat format,
      boolean header,
      long maxFileBytes,
      Execution execution) {
    this.execution = execution;
    this.maxFileBytes = maxFileBytes;
    compression = requireNonNullElse(format.compression(), Compression.GZIP);
    String own =
        format.options().keyword("FILE_EXTENSION", "NONE").equals("NONE")
            ? null
            : format.options().text("FILE_EXTENSION");
    extension =
        own == null
            ? "." + format.type().name().toLowerCase(Locale.ROOT) + compression.extension()
            : own.replaceFirst("^(?=[^.])", ".");
    List<Column> columns = source.columns();
    String line;
    String problem = "NULL";
    if (format.type() == FileType.CSV) {
      CsvLine csv = new CsvLine(new FormatContext(execution.context(), format));
      headerSql =
          header ? csv.of(columns.stream().map(column -> Value.of(column.name())).toList()) : "''";
      line = csv.of(IntStream.range(0, columns.size()).mapToObj(source::value).toList());
      problem = csv.problem();
    } else if (columns.size() == 1 && columns.get(0).type().isSemiStructured()) {
      headerSql = "''";
      line = "coalesce(" + VariantNumbers.unmarked(source.value(0)).sql() + ", 'null') || chr(10)";
    } else {
      throw SqlError.compilation(
          ErrorCode.FORMAT_DOES_NOT_FIT,
          "JSON unloads one column of type variant, object, or array. Make it with OBJECT_CONSTRUCT.");
    }
    String partition = source.partition();
    linesSql =
        "SELECT encode(%s), %s, %s FROM %s%s"
            .formatted(
                line,
                problem,
                requireNonNullElse(partition, "NULL"),
                source.from(),
                partition == null ? "" : " ORDER BY 3");
  }

  @Override
  public String extension() {
    return extension;
  }

  @Override
  public List<Written> write() throws SQLException, IOException {
    return execution.storage().stream(
        linesSql,
        duck -> {
          byte[] header;
          try (ResultSet text = duck.executeQuery("SELECT " + headerSql)) {
            text.next();
            header = text.getString(1).getBytes(UTF_8);
          }
          List<Written> files = new ArrayList<>();
          try (ResultSet lines = duck.executeQuery(linesSql)) {
            boolean more = lines.next();
            while (more) {
              more = writeFile(lines, header, files);
            }
          }
          return files;
        });
  }

  /** Writes from the current line on; true if it stopped at one that belongs in another file. */
  private boolean writeFile(ResultSet lines, byte[] header, List<Written> files)
      throws SQLException, IOException {
    Path file = Scanner.scratchFile(execution);
    String partition = lines.getString(3);
    long rows = 0;
    long bytes = header.length;
    boolean more = true;
    try (OutputStream out = new BufferedOutputStream(compression.write(file), 1 << 16)) {
      out.write(header);
      for (; more; more = lines.next()) {
        execution.query().checkCancelled();
        byte[] line = lines.getBytes(1);
        String problem = lines.getString(2);
        if (problem != null) {
          throw new SqlError(ErrorCode.CANNOT_UNLOAD_VALUE, problem);
        } else if (rows > 0
            && (line.length > maxFileBytes - bytes
                || !Objects.equals(partition, lines.getString(3)))) {
          break;
        }
        out.write(line);
        bytes += line.length;
        rows++;
      }
    }
    files.add(new Written(file, requireNonNullElse(partition, ""), rows, bytes));
    return more;
  }
}
