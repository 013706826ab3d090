package dev.snowtag.emulator.internal.files.unload;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.scan.Scanner;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Unloads Parquet, one file for each partition. */
final class ParquetFiles implements RowsToFiles {
  private final UnloadSource source;
  private final Execution execution;
  private final boolean snappy;
  private final StringJoiner columns = new StringJoiner(", ");

  ParquetFiles(UnloadSource source, FileFormat format, boolean header, Execution execution) {
    this.source = source;
    this.execution = execution;
    String compression = format.options().keyword("COMPRESSION", "AUTO");
    if (compression.equals("LZO")) {
      throw SqlError.unsupported("unloading with LZO");
    }
    snappy = !compression.equals("NONE") && format.options().flag("SNAPPY_COMPRESSION", true);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < source.columns().size(); i++) {
      Value value = source.value(i);
      String name = header ? source.columns().get(i).name() : "_COL_" + i;
      if (value.type().is(Kind.TIMESTAMP_LTZ) || value.type().is(Kind.TIMESTAMP_TZ)) {
        throw new SqlError(
            ErrorCode.ZONE_IN_PARQUET,
            "Error encountered when unloading to PARQUET: TIMESTAMP_TZ and LTZ types are not supported for unloading to Parquet. Convert column "
                + name
                + " to text or to TIMESTAMP_NTZ.");
      } else if (!names.add(name)) {
        throw SqlError.unsupported("two Parquet columns named " + name + ", in any letter case");
      }
      if (value.type().is(Kind.TIMESTAMP_NTZ)) {
        value =
            new Value(
                "CAST(date_trunc('millisecond', " + value.sql() + ") AS TIMESTAMP_MS)",
                value.type());
      }
      String sql = (value.type().isJson() ? VariantNumbers.unmarked(value) : value).sql();
      columns.add(sql + " AS " + ObjectName.quote(name));
    }
  }

  @Override
  public String extension() {
    return snappy ? ".snappy.parquet" : ".parquet";
  }

  @Override
  public List<Written> write() throws SQLException, IOException {
    return execution
        .storage()
        .read(
            duck -> {
              String partition = source.partition();
              if (partition == null) {
                Written file = copy("SELECT " + columns + " FROM " + source.from(), "", duck);
                return file.rows() == 0 ? List.of() : List.of(file);
              }
              // The query runs once. Sorted, its result lets each partition skip the others' rows.
              Path all = copy("FROM " + source.from() + " ORDER BY " + partition, "", duck).file();
              String from = " FROM read_parquet(" + Value.quote(all.toString()) + ") AS sorted";
              List<String> keys = new ArrayList<>();
              try (ResultSet key =
                  duck.executeQuery("SELECT DISTINCT " + partition + from + " ORDER BY 1")) {
                while (key.next()) {
                  keys.add(key.getString(1));
                }
              }
              List<Written> files = new ArrayList<>();
              for (String key : keys) {
                files.add(
                    copy(
                        "SELECT "
                            + columns
                            + from
                            + " WHERE sorted."
                            + partition
                            + " = "
                            + Value.quote(key),
                        key,
                        duck));
              }
              return files;
            });
  }

  private Written copy(String query, String partition, Statement duck)
      throws SQLException, IOException {
    Path file = Scanner.scratchFile(execution);
    long rows =
        duck.executeLargeUpdate(
            "COPY (%s) TO %s (FORMAT parquet, COMPRESSION %s)"
                .formatted(
                    query, Value.quote(file.toString()), snappy ? "snappy" : "uncompressed"));
    return new Written(file, partition, rows, Files.size(file));
  }
}
