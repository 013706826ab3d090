package dev.snowtag.core.internal.sql;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.Cast;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Literals;
import dev.snowtag.core.internal.expr.Operator;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Fails a statement at a row that it would bend, so that no extra request has to look first. SQL
 * has no way to raise an error in a query, so the reason is cast to a number.
 */
public final class Guard {
  private static final String MARK = "Snowtag refuses: ";
  private static final Pattern REASON = Pattern.compile(MARK + "(.*?) \\(end\\)");

  private Guard() {}

  /** The value, unless the condition is true for its row. */
  public static Expr unless(Expr bent, String reason, Expr value) {
    Expr verdict =
        new Call(
            "iff", Call.Kind.SCALAR, bent, Literals.of(MARK + reason + " (end)"), Literals.of("1"));
    Expr passes = new Operation(Operator.EQUAL, new Cast(verdict, "INT"), new Literal("1"));
    return new Operation(Operator.CASE, passes, value, Literals.NULL);
  }

  /** The reason, if Snowflake's error comes from a guard. */
  public static Optional<String> reasonIn(String error) {
    return REASON.matcher(error).results().map(match -> match.group(1)).findFirst();
  }
}
