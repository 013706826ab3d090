package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.types.StructType;

/** What a merge did. */
public final class MergeResult {
  private final long rowsInserted;
  private final long rowsUpdated;
  private final long rowsDeleted;

  MergeResult(RowCursor result) {
    Row counts = Row.readAll(result)[0];
    rowsInserted = count(counts, result.schema(), "inserted");
    rowsUpdated = count(counts, result.schema(), "updated");
    rowsDeleted = count(counts, result.schema(), "deleted");
  }

  public long getRowsInserted() {
    return rowsInserted;
  }

  public long getRowsUpdated() {
    return rowsUpdated;
  }

  public long getRowsDeleted() {
    return rowsDeleted;
  }

  @Override
  public String toString() {
    return "MergeResult[rowsInserted="
        + rowsInserted
        + ", rowsUpdated="
        + rowsUpdated
        + ", rowsDeleted="
        + rowsDeleted
        + "]";
  }

  /** The result has a column only for the kinds of clause that the merge has. */
  private static long count(Row counts, StructType schema, String verb) {
    String name = "number of rows " + verb;
    return schema.nameToField(name).isPresent() ? counts.getLong(schema.fieldIndex(name)) : 0;
  }
}
