package dev.snowtag.core.internal.compile;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.expr.Operator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Finds comparisons whose two sides are one column, which every row or none would pass. */
final class Comparisons {
  private static final Set<Operator> OPERATORS =
      EnumSet.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.BETWEEN,
          Operator.LIKE,
          Operator.REGEXP,
          Operator.IN);
  private static final Set<String> FUNCTIONS =
      Set.of("equal_null", "contains", "startswith", "endswith");

  private final UnaryOperator<ColumnRef> resolve;
  private final Predicate<ColumnRef> isGuess;

  /**
   * Checks under one way of finding columns.
   *
   * @param isGuess whether a reference was placed by its name alone, and may mean another column
   */
  Comparisons(UnaryOperator<ColumnRef> resolve, Predicate<ColumnRef> isGuess) {
    this.resolve = resolve;
    this.isGuess = isGuess;
  }

  void requireTwoSides(Expr root) {
    Exprs.forEach(
        root,
        node -> {
          if (node instanceof Operation operation && OPERATORS.contains(operation.operator())) {
            List<Expr> operands = operation.children();
            boolean list =
                operands.get(1) instanceof Operation last && last.operator() == Operator.TUPLE;
            check(
                operands.get(0),
                list ? operands.get(1).children() : operands.subList(1, operands.size()));
          } else if (node instanceof Call call
              && FUNCTIONS.contains(call.name())
              && call.children().size() == 2) {
            check(call.children().get(0), call.children().subList(1, 2));
          }
        });
  }

  private void check(Expr one, List<Expr> others) {
    Set<ColumnRef> read = resolved(one);
    for (Expr other : read.isEmpty() ? List.<Expr>of() : others) {
      if (read.equals(resolved(other)) && (areEqual(one, other) || differByAGuess(one, other))) {
        throw ColumnException.comparedWithItself(Exprs.columns(other).get(0));
      }
    }
  }

  private Set<ColumnRef> resolved(Expr side) {
    return Exprs.columns(side).stream().map(resolve).collect(toSet());
  }

  private boolean areEqual(Expr one, Expr other) {
    return !Exprs.mayBeVolatile(one)
        && ExprSql.describe(one).equals(ExprSql.describe(other))
        && inOrder(one).equals(inOrder(other));
  }

  private List<ColumnRef> inOrder(Expr side) {
    return Exprs.columns(side).stream().map(resolve).toList();
  }

  /** As in {@code trim(t.col("a")).equal_to(col("a"))}, where the two were meant to differ. */
  private boolean differByAGuess(Expr one, Expr other) {
    Set<ColumnRef> written = Set.copyOf(Exprs.columns(one));
    Set<ColumnRef> otherWritten = Set.copyOf(Exprs.columns(other));
    return !written.equals(otherWritten)
        && (written.stream().anyMatch(isGuess) || otherWritten.stream().anyMatch(isGuess));
  }
}
