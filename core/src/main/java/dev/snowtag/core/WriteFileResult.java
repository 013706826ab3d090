package dev.snowtag.core;

import dev.snowtag.core.types.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Snowflake's report on files that were written: {@code rows_unloaded}, {@code input_bytes} and
 * {@code output_bytes}, or a row for each file under the option {@code DETAILED_OUTPUT}. Where
 * files were overwritten, {@code input_bytes} is NULL.
 */
public final class WriteFileResult {
  private final StructType schema;
  private final Row[] rows;

  WriteFileResult(StructType schema, List<@Nullable Object[]> rows) {
    this.schema = schema;
    this.rows = rows.stream().map(values -> new Row(values, schema)).toArray(Row[]::new);
  }

  public Row[] getRows() {
    return rows.clone();
  }

  public StructType getSchema() {
    return schema;
  }
}
