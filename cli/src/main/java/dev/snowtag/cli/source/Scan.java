package dev.snowtag.cli.source;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What one statement reads of history. A source may give more, but need not.
 *
 * @param tagKeys top-level keys of JSON tags; each is a text column, named by {@link #tagColumn}
 * @param tagMentions texts that all stand in the tag of any query that matters, or in the tag of
 *     another query of its session
 * @param neighbours whether queries near the period matter, as they shared warehouses with its own
 */
public record Scan(
    Set<HistoryColumn> columns,
    SortedSet<String> tagKeys,
    List<String> tagMentions,
    boolean neighbours) {
  public static final String TAG_COLUMN_PREFIX = "tag:";

  public Scan {
    Set<HistoryColumn> all =
        EnumSet.of(HistoryColumn.QUERY_ID, HistoryColumn.START_MS, HistoryColumn.END_MS);
    all.addAll(columns);
    columns = Collections.unmodifiableSet(all);
  }

  public static String tagColumn(String key) {
    return Sql.quotedName(TAG_COLUMN_PREFIX + key);
  }

  public boolean hasColumnsOf(Scan other) {
    return columns.containsAll(other.columns) && tagKeys.containsAll(other.tagKeys);
  }

  /** The columns of both, for every query. */
  public Scan plus(Scan other) {
    Set<HistoryColumn> allColumns = EnumSet.copyOf(columns);
    allColumns.addAll(other.columns);
    SortedSet<String> allKeys = new TreeSet<>(tagKeys);
    allKeys.addAll(other.tagKeys);
    return new Scan(allColumns, allKeys, List.of(), true);
  }
}
