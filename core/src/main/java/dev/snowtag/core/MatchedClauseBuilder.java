package dev.snowtag.core;

import dev.snowtag.core.internal.plan.TableChange.Kind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a merge does to a row of the table that matches one of the source. */
public final class MatchedClauseBuilder {
  private final MergeBuilder merge;
  private final @Nullable Column condition;

  MatchedClauseBuilder(MergeBuilder merge, @Nullable Column condition) {
    this.merge = merge;
    this.condition = condition;
  }

  public MergeBuilder update(Map<Column, Column> assignments) {
    return merge.with(Updatable.assigning(Kind.UPDATE, condition, assignments));
  }

  /** As {@link #update}, with the columns by name. */
  public MergeBuilder updateColumn(Map<String, Column> assignments) {
    return update(Updatable.byName(assignments));
  }

  public MergeBuilder delete() {
    return merge.with(Updatable.change(Kind.DELETE, condition, List.of(), List.of()));
  }
}
