package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.NamedArgument;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Expr.Star;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.ArrayType;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.MapType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A function that gives rows, built in or user-defined, for a join or as a source. */
public final class TableFunction {
  private final String funcName;

  public TableFunction(String funcName) {
    this.funcName = Identifiers.objectName(funcName);
  }

  public String funcName() {
    return funcName;
  }

  /** A call with arguments by position. */
  public Column call(Column... args) {
    return callWith(Column.exprs(args));
  }

  /** A call with arguments by name. */
  public Column call(Map<String, Column> args) {
    List<Expr> named = new ArrayList<>();
    args.forEach(
        (name, value) -> named.add(new NamedArgument(Identifiers.keyword(name), value.expr())));
    return callWith(named);
  }

  private Column callWith(List<Expr> arguments) {
    return new Column(new Call(funcName, Call.Kind.TABLE, false, arguments));
  }

  static Call callOf(Column func) {
    if (isTableCall(func.expr())) {
      return (Call) func.expr();
    }
    throw new IllegalArgumentException(
        ExprSql.describe(func.expr()) + " is no call of a table function. See TableFunctions.");
  }

  static DataFrame alone(Session session, Column func) {
    Call call = callOf(func);
    if (isExplode(call)) {
      return session.generator(1, Column.of(1).as("one")).select(func);
    }
    return new DataFrame(session, Plan.of(new Step.CallTable(call, List.of(), List.of(), null)));
  }

  static Step.CallTable step(DataFrame input, Call call, Column[] partitionBy, Column[] orderBy) {
    List<Expr> keys = Arrays.stream(orderBy).<Expr>map(key -> SortOrder.of(key.expr())).toList();
    if (!isExplode(call)) {
      return new Step.CallTable(call, Column.exprs(partitionBy), keys, null);
    }
    // Snowflake has no explode: it is flatten, with the columns that suit the argument's type.
    Column argument = new Column(call.children().get(0));
    DataType type = input.select(argument).schema().get(0).dataType();
    if (!(type instanceof ArrayType || type instanceof MapType)) {
      throw new IllegalArgumentException("explode takes an array or a map, not a " + type + ".");
    }
    boolean array = type instanceof ArrayType;
    Column flatten = TableFunctions.flatten(argument, "", false, false, array ? "ARRAY" : "OBJECT");
    List<String> kept = array ? List.of("VALUE") : List.of("KEY", "VALUE");
    return new Step.CallTable(callOf(flatten), Column.exprs(partitionBy), keys, kept);
  }

  /** A projection, in which one item may be a table function that stands for its columns. */
  static DataFrame select(DataFrame input, List<Expr> items) {
    List<Expr> calls = items.stream().filter(TableFunction::isTableCall).toList();
    if (calls.isEmpty()) {
      return input.then(new Step.Project(items));
    } else if (calls.size() > 1) {
      throw new IllegalArgumentException("select takes at most one table function.");
    }
    Step.CallTable call = step(input, (Call) calls.get(0), new Column[0], new Column[0]);
    List<Expr> expanded = new ArrayList<>(items);
    expanded.replaceAll(item -> isTableCall(item) ? new Star(call) : item);
    return input.then(call).then(new Step.Project(expanded));
  }

  private static boolean isTableCall(Expr expr) {
    return expr instanceof Call call && call.kind() == Call.Kind.TABLE;
  }

  private static boolean isExplode(Call call) {
    return call.name().equalsIgnoreCase("explode") && call.children().size() == 1;
  }
}
