package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Literals;
import dev.snowtag.core.internal.expr.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CASE that {@link Functions#when} began. It is NULL where no condition holds. */
public final class CaseExpr extends Column {

  CaseExpr(Column condition, Column value) {
    this(List.of(condition.expr(), value.expr(), Literals.NULL));
  }

  private CaseExpr(List<Expr> operands) {
    super(new Operation(Operator.CASE, operands));
  }

  /** Adds a branch, which is tried after the earlier ones. */
  public CaseExpr when(Column condition, @Nullable Column value) {
    return new CaseExpr(branchesThen(condition.expr(), of(value).expr(), Literals.NULL));
  }

  public CaseExpr when(Column condition, @Nullable Object value) {
    return when(condition, of(value));
  }

  /** Sets the value for rows where no condition holds. */
  public Column otherwise(@Nullable Column value) {
    return new Column(new Operation(Operator.CASE, branchesThen(of(value).expr())));
  }

  public Column otherwise(@Nullable Object value) {
    return otherwise(of(value));
  }

  private List<Expr> branchesThen(Expr... rest) {
    List<Expr> operands = new ArrayList<>(expr().children());
    operands.remove(operands.size() - 1);
    operands.addAll(List.of(rest));
    return operands;
  }
}
