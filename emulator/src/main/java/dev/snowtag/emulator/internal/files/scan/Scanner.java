package dev.snowtag.emulator.internal.files.scan;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.Compression;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.FileType;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads staged files of one format for one statement, whose end removes what it leaves on disk. */
public final class Scanner {
  private static final int ROWS_BETWEEN_CHECKS = 4096;

  private final Execution execution;
  private final FileFormat format;

  public Scanner(Execution execution, FileFormat format) {
    this.execution = execution;
    this.format = format;
  }

  /** What a scan of no file would give. */
  public Scan nothing(Wanted wanted) {
    return Scan.empty(types(wanted));
  }

  /**
   * Reads a file. Its faults are in the result, and not thrown.
   *
   * @param keepGoing whether to read past the first bad record
   */
  public Scan scan(StagedFile file, Wanted wanted, boolean keepGoing) throws IOException {
    try {
      if (format.type() == FileType.PARQUET) {
        return parquet(file).scan(wanted);
      }
      try (Records records = open(file, wanted)) {
        return spool(records, wanted, keepGoing);
      }
    } catch (BadRecord e) {
      return nothing(wanted).spoiledBy(e.at(0, null));
    }
  }

  /** Where a wanted field of a row starts. It reads the file again, as only errors need this. */
  public Fault.@Nullable Place locate(StagedFile file, Wanted wanted, long row, int field)
      throws IOException {
    if (format.type() == FileType.PARQUET) {
      return null;
    }
    try (Records records = open(file, wanted)) {
      for (long passed = 0; passed < row; passed++) {
        try {
          records.next();
        } catch (BadRecord e) {
          // It was counted as a row, and as a fault, by the scan.
        }
      }
      return records.place(field);
    }
  }

  /** Tells the schema about a file's first records. A fault among them is thrown. */
  public void describe(StagedFile file, long mostRecords, InferredSchema schema)
      throws IOException {
    schema.startFile(file.path());
    try {
      switch (format.type()) {
        case PARQUET -> {
          ParquetFile parquet = parquet(file);
          execution.storage().define(parquet::declaredColumns).forEach(schema::addDeclared);
        }
        case AVRO -> {
          try (AvroDocuments avro = new AvroDocuments(plainCopy(file), format)) {
            avro.declaredColumns().forEach(schema::addDeclared);
          }
        }
        case ORC -> {
          try (Documents orc = orc(file)) {
            ((OrcDocuments) orc).declaredColumns().forEach(schema::addDeclared);
          }
        }
        default -> sample(file, mostRecords, schema);
      }
    } catch (BadRecord e) {
      throw e.at(0, null).in(file, null);
    } catch (SQLException e) {
      throw parquetFault(e).in(file, null);
    }
  }

  /** A name for a file that DuckDB may read and write until the statement ends. */
  public static Path scratchFile(Execution execution) {
    Path file = execution.account().newFile();
    execution.afterwards(() -> file.toFile().delete());
    return file;
  }

  /** DuckDB's failure to read a Parquet file, as a fault of that file. */
  public static Fault parquetFault(SQLException failure) {
    return badParquet(failure).at(0, null);
  }

  private static BadRecord badParquet(SQLException failure) {
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    String withoutPath = reason.replaceAll(" ?['\"][^'\"]*file-\\d+['\"]", "");
    return BadRecord.fatal(
        ErrorCode.INVALID_PARQUET, "Error parsing the parquet file: " + withoutPath);
  }

  private void sample(StagedFile file, long mostRecords, InferredSchema schema) throws IOException {
    try (Records records = open(file, new Wanted.Positions(0, true))) {
      long row = 1;
      try {
        for (; row <= mostRecords && advance(records, row); row++) {
          records.describeTo(schema);
        }
      } catch (BadRecord e) {
        throw e.at(row, records.place(e.field())).in(file, null);
      }
    }
  }

  private Scan spool(Records records, Wanted wanted, boolean keepGoing) throws IOException {
    long rows = 0;
    long rejected = 0;
    Fault first = null;
    boolean fatal = false;
    Spool spool = new Spool(scratchFile(execution));
    try (spool) {
      while (!fatal && (keepGoing || first == null)) {
        try {
          if (!advance(records, rows + 1)) {
            break;
          }
          records.writeTo(spool, rows + 1);
        } catch (BadRecord e) {
          rejected++;
          fatal = e.isFatal();
          first = first == null || fatal ? e.at(rows + 1, records.place(e.field())) : first;
        }
        rows++;
      }
    }
    List<Value> fields = new ArrayList<>();
    for (SqlType type : types(wanted)) {
      String column = Spool.column(fields.size());
      fields.add(type.is(Kind.VARCHAR) ? new Value(column, type) : VariantNumbers.marked(column));
    }
    return new Scan(spool.from(fields.size()), fields, Map.of(), rows, rejected, first, fatal);
  }

  private boolean advance(Records records, long row) {
    if (row % ROWS_BETWEEN_CHECKS == 0) {
      execution.query().checkCancelled();
    }
    try {
      return records.next();
    } catch (IOException e) {
      throw BadRecord.unreadable(e);
    }
  }

  private List<SqlType> types(Wanted wanted) {
    return format.type() == FileType.CSV
        ? Collections.nCopies(wanted.count(), SqlType.VARCHAR)
        : DocumentRecords.types(wanted);
  }

  private Records open(StagedFile file, Wanted wanted) {
    try {
      if (format.type() == FileType.AVRO) {
        return new DocumentRecords(new AvroDocuments(plainCopy(file), format), format, wanted);
      } else if (format.type() == FileType.ORC) {
        return new DocumentRecords(orc(file), format, wanted);
      }
      InputStream bytes = compression(file).read(file.file());
      try {
        return switch (format.type()) {
          case CSV -> new CsvRecords(bytes, format, wanted);
          case XML -> new DocumentRecords(new XmlDocuments(bytes, format), format, wanted);
          default -> new DocumentRecords(new JsonDocuments(bytes, format), format, wanted);
        };
      } catch (IOException | RuntimeException e) {
        bytes.close();
        throw e;
      }
    } catch (IOException e) {
      throw BadRecord.unreadable(e);
    }
  }

  private Documents orc(StagedFile file) {
    try {
      return OrcDocuments.open(plainCopy(file));
    } catch (NoClassDefFoundError e) {
      throw SqlError.unsupported(
          "ORC files, unless orc-core, hive-storage-api and protobuf-java are on the class path");
    }
  }

  private ParquetFile parquet(StagedFile file) {
    try {
      Path copy = plainCopy(file);
      return execution.storage().define(duck -> new ParquetFile(copy, format, duck));
    } catch (IOException e) {
      throw BadRecord.unreadable(e);
    } catch (SQLException e) {
      execution.query().checkCancelled();
      throw badParquet(e);
    }
  }

  /**
   * A copy under a name of ours: DuckDB would take a staged name for a pattern, and a transaction
   * may need the bytes again after the file is purged or overwritten.
   */
  private Path plainCopy(StagedFile file) {
    Path copy = scratchFile(execution);
    try (InputStream bytes = compression(file).read(file.file())) {
      Files.copy(bytes, copy);
    } catch (IOException e) {
      throw BadRecord.unreadable(e);
    }
    return copy;
  }

  private Compression compression(StagedFile file) throws IOException {
    Compression given = format.compression();
    return given == null ? Compression.detect(file.file()) : given;
  }
}
