package dev.snowtag.emulator.internal.engine;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Counts an account's commits, to tell whether a table has changed since a snapshot. */
final class Commits {
  private final Map<String, Long> lastChanges = new HashMap<>();
  private long count;

  /** Begins a transaction on each link, all on one snapshot, and gives the snapshot's number. */
  synchronized long begin(Duck.Link... links) throws SQLException {
    for (Duck.Link link : links) {
      // DuckDB takes its snapshot at the first use of the database, which a macro is.
      link.execute("BEGIN; SELECT sf_not_negative(0)");
    }
    return count;
  }

  synchronized void commit(Duck.Link link, Set<String> changedTables) throws SQLException {
    link.execute("COMMIT");
    count++;
    changedTables.forEach(table -> lastChanges.put(table, count));
  }

  synchronized boolean changedSince(long snapshot, Set<String> tables) {
    return tables.stream().anyMatch(table -> lastChanges.getOrDefault(table, 0L) > snapshot);
  }
}
