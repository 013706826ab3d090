package dev.snowtag.tagging.session;

import java.sql.SQLException;
import java.util.Map;

/** Sends Snowtag's own statements, untagged, on the job's connection. */
public interface Channel {
  /** Runs one statement, and returns its first row by lower-case column name; empty for none. */
  Map<String, String> firstRow(String sql) throws SQLException;

  /** Cancels the statement that is running, from another thread. */
  default void cancel() throws SQLException {}
}
