package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.loading.Unload;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.tables.TableSaves;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a DataFrame's rows to a table or to files. */
public final class DataFrameWriter {
  private final DataFrame frame;
  private final Map<String, Object> options = new LinkedHashMap<>();
  private @Nullable SaveMode mode;

  DataFrameWriter(DataFrame frame) {
    this.frame = frame;
  }

  /**
   * Sets an option. For a table there is {@code columnOrder}: an append matches columns by {@code
   * index}, the default, or by {@code name}. And {@code tableType} makes a new table {@code
   * temporary} or {@code transient}.
   */
  public DataFrameWriter option(String key, Object value) {
    options.put(key.toUpperCase(Locale.ROOT), value);
    return this;
  }

  public DataFrameWriter options(Map<String, Object> configs) {
    configs.forEach(this::option);
    return this;
  }

  /** Sets the mode by its name, in any letter case. */
  public DataFrameWriter mode(String saveMode) {
    for (SaveMode candidate : SaveMode.values()) {
      if (candidate.name().equalsIgnoreCase(saveMode)) {
        return mode(candidate);
      }
    }
    throw new IllegalArgumentException(
        "The mode is one of " + Arrays.toString(SaveMode.values()) + ", not '" + saveMode + "'.");
  }

  public DataFrameWriter mode(SaveMode saveMode) {
    mode = saveMode;
    return this;
  }

  /** Saves the rows in a table. The default mode is {@link SaveMode#Append}. */
  public void saveAsTable(String tableName) {
    runner().perform("saveAsTable", () -> runner().execute(prepareSave(tableName)));
  }

  public void saveAsTable(String[] multipartIdentifier) {
    saveAsTable(String.join(".", multipartIdentifier));
  }

  /**
   * Writes CSV files, gzipped by default, to a stage. The modes are ErrorIfExists, the default, and
   * Overwrite. The options are those of COPY and the format, {@code HEADER}, {@code PARTITION BY},
   * and {@code REMOVE_OLD_FILES}, without which an overwrite that would leave other files fails.
   */
  public WriteFileResult csv(String path) {
    return unload(FileType.CSV, path);
  }

  /**
   * As {@link #csv}, with a line for each row: its one semi-structured value, or else an object.
   */
  public WriteFileResult json(String path) {
    return unload(FileType.JSON, path);
  }

  /** As {@link #csv}, in Parquet. */
  public WriteFileResult parquet(String path) {
    return unload(FileType.PARQUET, path);
  }

  /** The writes that return once Snowflake has taken the statement. */
  public DataFrameWriterAsyncActor async() {
    return new DataFrameWriterAsyncActor(this);
  }

  QueryRunner runner() {
    return frame.session().runner();
  }

  private WriteFileResult unload(FileType type, String path) {
    Unload unload = prepareUnload(type, path);
    return runner()
        .action(
            type.action(),
            () -> unload.finish(runner().open(unload.statement()), WriteFileResult::new));
  }

  Unload prepareUnload(FileType type, String path) {
    if (mode == SaveMode.Append || mode == SaveMode.Ignore) {
      throw new IllegalArgumentException(
          "Files are written in the mode ErrorIfExists or Overwrite, not " + mode + ".");
    }
    Map<String, Object> given = new LinkedHashMap<>(options);
    given.computeIfPresent(
        Unload.PARTITION_BY,
        (key, value) ->
            value instanceof Column column ? column.expr() : new RawSql(value.toString()));
    return new Unload(runner(), frame.plan(), type, path, mode == SaveMode.Overwrite, given);
  }

  Sql prepareSave(String tableName) {
    return TableSaves.prepare(
        runner(),
        frame.plan(),
        tableName,
        TableSaves.Mode.valueOf(
            (mode == null ? SaveMode.Append : mode).name().toUpperCase(Locale.ROOT)),
        options);
  }
}
