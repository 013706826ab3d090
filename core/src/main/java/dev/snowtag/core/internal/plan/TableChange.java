package dev.snowtag.core.internal.plan;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What UPDATE, DELETE or one clause of a MERGE does to the rows that meet a condition.
 *
 * @param columns the columns that take the values; an INSERT with none fills all, in order
 */
public record TableChange(
    Kind kind, @Nullable Expr condition, List<ColumnRef> columns, List<Expr> values) {

  /** The changes that SQL has. */
  public enum Kind {
    INSERT,
    UPDATE,
    DELETE
  }

  /** Every expression in it. */
  public List<Expr> exprs() {
    List<Expr> exprs = new ArrayList<>(values);
    exprs.addAll(columns);
    if (condition != null) {
      exprs.add(condition);
    }
    return exprs;
  }
}
