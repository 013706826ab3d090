package dev.snowtag.core;

import dev.snowtag.core.internal.loading.SchemaInference;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.types.StructType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads staged files as DataFrames. A path names a folder or a file, or else is a prefix;
 * compression is detected.
 *
 * <p>CSV needs a {@link #schema}, or the option {@code PARSE_HEADER}, true or false, to infer one.
 * The other formats give one variant column, {@code $1}; with a schema or the option {@code
 * INFER_SCHEMA}, they give a column for each field, matched by name in any case.
 */
public final class DataFrameReader {
  private final Session session;
  private FileOptions options = FileOptions.NONE;
  private @Nullable StructType schema;

  DataFrameReader(Session session) {
    this.session = session;
  }

  public DataFrame table(String name) {
    return session.table(name);
  }

  public DataFrameReader schema(StructType schema) {
    this.schema = schema;
    return this;
  }

  /**
   * Sets an option of Snowflake's file formats or of COPY, or {@code PATTERN}, {@code FILES} or
   * {@code FORMAT_NAME}. Give a list where Snowflake takes one, as for {@code NULL_IF}.
   */
  public DataFrameReader option(String key, Object value) {
    options = options.with(key, value);
    return this;
  }

  public DataFrameReader options(Map<String, Object> configs) {
    options = options.with(configs);
    return this;
  }

  public CopyableDataFrame csv(String path) {
    return read(FileType.CSV, path);
  }

  public CopyableDataFrame json(String path) {
    return read(FileType.JSON, path);
  }

  public CopyableDataFrame avro(String path) {
    return read(FileType.AVRO, path);
  }

  public CopyableDataFrame parquet(String path) {
    return read(FileType.PARQUET, path);
  }

  public CopyableDataFrame orc(String path) {
    return read(FileType.ORC, path);
  }

  public CopyableDataFrame xml(String path) {
    return read(FileType.XML, path);
  }

  private CopyableDataFrame read(FileType type, String path) {
    Load load = new Load(StagePath.parse(path), type, options.without("INFER_SCHEMA"), schema);
    if (schema == null && type == FileType.CSV && !load.saysWhetherThereIsAHeader()) {
      throw new IllegalArgumentException(
          "To read CSV, give a schema(), or set the option PARSE_HEADER to say whether the first"
              + " line names the columns, and the schema will be inferred.");
    }
    if (schema == null && (type == FileType.CSV || options.isTrue("INFER_SCHEMA"))) {
      load = SchemaInference.complete(session.runner(), load);
    }
    return new CopyableDataFrame(session, load, schema == null);
  }
}
