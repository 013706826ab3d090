package dev.snowtag.core;

import dev.snowtag.core.internal.plan.TableChange.Kind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a merge does with a row of the source that matches none of the table. */
public final class NotMatchedClauseBuilder {
  private final MergeBuilder merge;
  private final @Nullable Column condition;

  NotMatchedClauseBuilder(MergeBuilder merge, @Nullable Column condition) {
    this.merge = merge;
    this.condition = condition;
  }

  /** Inserts a value for each of the table's columns, in order. */
  public MergeBuilder insert(Column[] values) {
    return merge.with(Updatable.change(Kind.INSERT, condition, List.of(), Column.exprs(values)));
  }

  /** Inserts values for some columns. The others get their defaults. */
  public MergeBuilder insert(Map<Column, Column> assignments) {
    return merge.with(Updatable.assigning(Kind.INSERT, condition, assignments));
  }

  /** As {@link #insert(Map)}, with the columns by name. */
  public MergeBuilder insertRow(Map<String, Column> assignments) {
    return insert(Updatable.byName(assignments));
  }
}
