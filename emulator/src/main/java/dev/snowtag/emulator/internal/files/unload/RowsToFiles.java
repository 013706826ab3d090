package dev.snowtag.emulator.internal.files.unload;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Writes the rows of an unload to scratch files, each of at least one row. */
interface RowsToFiles {
  /**
   * A finished file.
   *
   * @param partition empty without PARTITION BY
   * @param plainBytes its size before compression
   */
  record Written(Path file, String partition, long rows, long plainBytes) {}

  /** What follows the number in a file's name. */
  String extension();

  List<Written> write() throws SQLException, IOException;
}
