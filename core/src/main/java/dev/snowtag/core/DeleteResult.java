package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.RowCursor;

/** What a delete did. */
public final class DeleteResult {
  private final long rowsDeleted;

  DeleteResult(RowCursor result) {
    rowsDeleted = Row.readAll(result)[0].getLong(0);
  }

  public long getRowsDeleted() {
    return rowsDeleted;
  }

  @Override
  public String toString() {
    return "DeleteResult[rowsDeleted=" + rowsDeleted + "]";
  }
}
