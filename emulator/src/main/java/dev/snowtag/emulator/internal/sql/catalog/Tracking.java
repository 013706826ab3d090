package dev.snowtag.emulator.internal.sql.catalog;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a table needs once it has a stream: a hidden column that numbers its rows, and DuckDB tables
 * of the same columns that must be altered with it.
 */
public final class Tracking {
  public static final String ROW_ID = "row_id";

  /** The rows at each stream's offset, and {@link #appended}. */
  public final Set<String> copies = ConcurrentHashMap.newKeySet();

  /** For append-only streams: each row as it was inserted, put here before it can change. */
  public volatile @Nullable String appended;

  /** The rows of a table that are not yet among the appended. */
  public String unlogged(Table table) {
    return "FROM %s ANTI JOIN %s USING (%s)".formatted(table.storage(), appended, ROW_ID);
  }
}
