package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.Call.Kind;
import dev.snowtag.core.internal.expr.Expr.Literal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** How {@link Functions} builds calls. Each argument is a column, an array of them or a value. */
final class Calls {
  static Column scalar(String name, Object... arguments) {
    return call(name, Kind.SCALAR, false, arguments);
  }

  /** A function that may give another value each time. */
  static Column varying(String name, Object... arguments) {
    return call(name, Kind.VOLATILE, false, arguments);
  }

  static Column aggregate(String name, Object... arguments) {
    return call(name, Kind.AGGREGATE, false, arguments);
  }

  /** An aggregate of distinct values. */
  private static Column distinct(String name, Object... arguments) {
    return call(name, Kind.AGGREGATE, true, arguments);
  }

  private static Column window(String name, Object... arguments) {
    return call(name, Kind.WINDOW, false, arguments);
  }

  private static Column unknown(String name, Object... arguments) {
    return call(name, Kind.UNKNOWN, false, arguments);
  }

  /** A number that Snowflake wants as it stands, such as a precision. */
  static Column bare(Number constant) {
    return new Column(new Literal(new BigDecimal(constant.toString()).toPlainString()));
  }

  private static Column named(String columnName) {
    return Column.named(columnName, null);
  }

  private static Column call(String name, Kind kind, boolean distinct, Object[] arguments) {
    List<Expr> exprs = new ArrayList<>(arguments.length);
    for (Object argument : arguments) {
      if (argument instanceof Column[] columns) {
        exprs.addAll(Column.exprs(columns));
      } else {
        exprs.add(Column.of(argument).expr());
      }
    }
    return new Column(new Call(name, kind, distinct, exprs));
  }
}
