package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Star;
import dev.snowtag.core.internal.plan.Grouping;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.text.Identifiers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Grouped rows, which an aggregate turns back into a DataFrame. The keys come first in it. */
public final class RelationalGroupedDataFrame {
  private final DataFrame input;
  private final Function<List<Expr>, Step> step;

  private RelationalGroupedDataFrame(DataFrame input, Function<List<Expr>, Step> step) {
    this.input = input;
    this.step = step;
  }

  static RelationalGroupedDataFrame of(DataFrame input, Grouping.Kind kind, Column[] columns) {
    List<Expr> keys = new ArrayList<>();
    Column.exprs(columns).forEach(key -> GroupingSets.positionOf(key, keys));
    return of(input, new Grouping(kind, keys));
  }

  static RelationalGroupedDataFrame of(DataFrame input, Grouping grouping) {
    return new RelationalGroupedDataFrame(
        input,
        aggregates -> {
          // As in Snowpark, a key or an aggregate that is given again gives no second column.
          List<Expr> all = new ArrayList<>(grouping.keys());
          aggregates.forEach(aggregate -> GroupingSets.positionOf(aggregate, all));
          Column.requireSome(all.toArray(), "agg");
          if (all.stream().anyMatch(Star.class::isInstance)) {
            throw new IllegalArgumentException(
                "A key or an aggregate cannot be *. Name the columns.");
          }
          return new Step.Aggregate(grouping, all.subList(grouping.keys().size(), all.size()));
        });
  }

  static RelationalGroupedDataFrame pivot(
      DataFrame input, Column column, @Nullable Object[] values) {
    if (values.length == 0) {
      throw new IllegalArgumentException("pivot needs at least one value.");
    }
    List<Expr> constants = Arrays.stream(values).map(value -> Column.of(value).expr()).toList();
    return new RelationalGroupedDataFrame(
        input,
        aggregates -> {
          if (aggregates.size() != 1) {
            throw new IllegalArgumentException(
                "pivot takes one aggregate, not " + aggregates.size() + ".");
          }
          return new Step.Pivot(aggregates.get(0), column.expr(), constants);
        });
  }

  public DataFrame agg(Column... exprs) {
    return input.then(step.apply(Column.exprs(exprs)));
  }

  public DataFrame avg(Column... cols) {
    return each("avg", cols);
  }

  /** The same as {@link #avg}. */
  public DataFrame mean(Column... cols) {
    return avg(cols);
  }

  public DataFrame sum(Column... cols) {
    return each("sum", cols);
  }

  public DataFrame median(Column... cols) {
    return each("median", cols);
  }

  public DataFrame min(Column... cols) {
    return each("min", cols);
  }

  public DataFrame max(Column... cols) {
    return each("max", cols);
  }

  public DataFrame any_value(Column... cols) {
    return each("any_value", cols);
  }

  /** The number of rows in each group, as the column {@code COUNT}. */
  public DataFrame count() {
    return agg(Functions.aggregate("count", 1).as("count"));
  }

  /** Any aggregate function, by name, of each of the columns. */
  public DataFrame builtin(String aggName, Column... cols) {
    return each(Identifiers.objectName(aggName), cols);
  }

  private DataFrame each(String function, Column[] columns) {
    Column.requireSome(columns, function);
    return agg(
        Arrays.stream(columns)
            .map(column -> Functions.aggregate(function, column))
            .toArray(Column[]::new));
  }
}
