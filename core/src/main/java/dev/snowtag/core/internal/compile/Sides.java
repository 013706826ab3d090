package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.sql.Qualifier;
import java.util.ArrayList;
import java.util.List;

/** The two inputs of a join or a merge, and the one that each of the user's references means. */
record Sides(Layer left, Plan leftPlan, Layer right, Plan rightPlan) {

  /** What a bare name means when both sides have it. */
  enum Tie {
    LEFT,
    RIGHT,
    ERROR
  }

  /** The side that has the column. */
  Layer of(ColumnRef column, Tie tie) {
    boolean inLeft = left.columns.isBound(column);
    boolean inRight = right.columns.isBound(column);
    if (inLeft != inRight) {
      return inLeft ? left : right;
    } else if (inLeft && leftPlan.equals(column.source()) != rightPlan.equals(column.source())) {
      return leftPlan.equals(column.source()) ? left : right;
    }
    requireInput(column);
    Layer preferred = tie == Tie.RIGHT ? right : left;
    Layer other = tie == Tie.RIGHT ? left : right;
    preferred.columns.describe();
    if (preferred.columns.lookUp(column) == null) {
      if (other.columns.lookUp(column) == null) {
        throw missing(column);
      }
      return other;
    }
    if ((tie == Tie.ERROR || inLeft) && other.columns.lookUp(column) != null) {
      throw ColumnException.ambiguous(column);
    }
    return preferred;
  }

  /** By its name alone, another DataFrame's column could land on either side. */
  void requireInput(ColumnRef column) {
    if (left.columns.isForeign(column) && right.columns.isForeign(column)) {
      throw ColumnException.foreign(column);
    }
  }

  /** The column under its name in SQL, qualified by its side. */
  ColumnRef resolve(ColumnRef column, Tie tie) {
    Layer side = of(column, tie);
    return (side == left ? Qualifier.LEFT : Qualifier.RIGHT).column(side.columns.find(column).name);
  }

  void requireTwoSides(Expr expr, Tie tie) {
    new Comparisons(column -> resolve(column, tie), this::isTied).requireTwoSides(expr);
  }

  private boolean isTied(ColumnRef column) {
    left.columns.describe();
    right.columns.describe();
    return column.source() == null
        && left.columns.named(column.name()) != null
        && right.columns.named(column.name()) != null;
  }

  private ColumnException missing(ColumnRef column) {
    List<String> names = new ArrayList<>(left.columns.shownNames());
    names.addAll(right.columns.shownNames());
    return names.contains(column.name())
        ? ColumnException.ambiguous(column)
        : ColumnException.unknown(column, names);
  }
}
