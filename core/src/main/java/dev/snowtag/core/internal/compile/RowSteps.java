package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Expr.Over;
import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.Query.Select;
import java.util.ArrayList;
import java.util.List;

/** The steps that pick or order rows, and when each can join the open SELECT. */
final class RowSteps {
  /** Parsers build a chain of ANDs as a deep tree. */
  private static final int MAX_CONDITIONS = 200;

  private RowSteps() {}

  static void filter(Layer layer, Expr condition) {
    Traits traits = Traits.of(condition);
    Clauses open = layer.clauses;
    if (open.isLimited()
        || open.dependsOnRows
        || open.where.size() == MAX_CONDITIONS
        || (!traits.repeatable && !open.where.isEmpty())) {
      layer.wrap();
    }
    if (traits.opaque) {
      layer.expose(traits);
    }
    layer.clauses.where.add(layer.resolve(condition));
    layer.clauses.dependsOnRows |= !traits.repeatable;
    if (traits.opaque) {
      layer.wrap();
    }
  }

  static void sort(Layer layer, List<SortOrder> keys) {
    Traits traits = Traits.of(keys);
    if (traits.starred) {
      layer.withoutSideKeys();
    }
    if (mustKeepOrder(layer)
        || (traits.opaque && !layer.keepsColumns())
        || !traits.columns.stream().allMatch(column -> layer.columns.find(column).isRepeatable())) {
      layer.close();
    }
    List<SortOrder> order = new ArrayList<>();
    for (SortOrder key : keys) {
      Expr value = layer.resolve(key.child());
      order.add(key.withChild(traits.repeatable ? value : layer.define(value, false)));
    }
    layer.clauses.orderBy = order;
    layer.clauses.inputSorted = false;
    if (keys.stream().anyMatch(RowSteps::isPosition)) {
      layer.close();
    } else if (traits.opaque) {
      // Now, before a later alias can take a name that the key uses.
      layer.wrap();
    }
  }

  /** A bare number means a column in ORDER BY, and a constant anywhere else. */
  private static boolean isPosition(SortOrder key) {
    return key.child() instanceof RawSql raw
        && raw.sql().strip().chars().allMatch(Character::isDigit);
  }

  /** Whether the order so far picks the rows, or names columns that Snowflake has yet to check. */
  private static boolean mustKeepOrder(Layer layer) {
    Clauses open = layer.clauses;
    boolean unchecked = open.unchecked || !layer.columns.isDescribed();
    return open.isLimited() || (unchecked && !open.orderBy.isEmpty());
  }

  static void limit(Layer layer, long rows) {
    Clauses open = layer.clauses;
    open.limit = open.isLimited() ? Math.min(open.limit, rows) : rows;
  }

  static void distinct(Layer layer) {
    if (mustKeepOrder(layer)) {
      layer.close();
    }
    layer.clauses.orderBy = List.of();
    layer.clauses.distinct = true;
    layer.close();
  }

  /** Keeps each key's first row in the order so far. */
  static void distinctOn(Layer layer, List<ColumnRef> columns) {
    if (layer.clauses.isLimited() || layer.clauses.dependsOnRows || !layer.keepsColumns()) {
      layer.wrap();
    }
    List<Expr> keys = columns.stream().map(layer::resolve).toList();
    List<SortOrder> order = layer.clauses.orderBy;
    Expr position =
        new Over(
            new Call("row_number", Call.Kind.WINDOW),
            keys,
            order.isEmpty() ? keys : List.copyOf(order),
            null);
    layer.clauses.qualify = new Operation(Operator.EQUAL, position, new Literal("1"));
    layer.wrap();
  }

  static void sample(Layer layer, String size) {
    layer.restart(layer.compilation.nest(Select.allOf(new From.Sampled(layer.close(), size))));
  }
}
