package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.RowCursor;

/** What an update did. */
public final class UpdateResult {
  private final long rowsUpdated;
  private final long multiJoinedRowsUpdated;

  UpdateResult(RowCursor result) {
    Row counts = Row.readAll(result)[0];
    rowsUpdated = counts.getLong(0);
    multiJoinedRowsUpdated = counts.size() > 1 ? counts.getLong(1) : 0;
  }

  public long getRowsUpdated() {
    return rowsUpdated;
  }

  /** The rows that matched more than one row of the source. */
  public long getMultiJoinedRowsUpdated() {
    return multiJoinedRowsUpdated;
  }

  @Override
  public String toString() {
    return "UpdateResult[rowsUpdated="
        + rowsUpdated
        + ", multiJoinedRowsUpdated="
        + multiJoinedRowsUpdated
        + "]";
  }
}
