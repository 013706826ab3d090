package dev.snowtag.emulator.internal.files.scan;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.stage.StagedFile;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a row of a file, or with all of it, and where.
 *
 * @param row counted from 1, without the header; 0 if the file cannot be read at all
 * @param field counted from 0; -1 if the fault is not in one field
 */
public record Fault(SqlError error, long row, int field, @Nullable Place place) {
  /** A line and a character in it, both counted from 1. */
  public record Place(long line, long character) {}

  /** The error as Snowflake words it, with the file's name and, if given, the column's. */
  public SqlError in(StagedFile file, @Nullable String column) {
    StringBuilder text = new StringBuilder(String.valueOf(error.getMessage()));
    text.append("\n  File '").append(file.path()).append('\'');
    if (place != null) {
      text.append(", line ").append(place.line).append(", character ").append(place.character);
    }
    if (row > 0) {
      text.append("\n  Row ").append(row).append(column == null ? "" : ", column " + column);
    }
    return new SqlError(error.code(), text.toString());
  }
}
