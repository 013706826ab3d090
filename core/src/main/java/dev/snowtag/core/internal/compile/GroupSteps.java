package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.ColumnNames;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.plan.Grouping;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The steps that collapse rows. Each ends its SELECT. */
final class GroupSteps {
  private GroupSteps() {}

  static void aggregate(Layer layer, Step.Aggregate step) {
    List<Expr> items = step.exprs();
    Set<String> aliases = ColumnSteps.aliasesInUse(layer, items);
    Traits traits = Traits.of(items);
    if (!fits(traits.starred ? layer.withoutSideKeys() : layer, traits, aliases)) {
      layer.close();
    }
    List<Expr> keys = new ArrayList<>();
    for (Expr key : step.grouping().keys()) {
      // By position where the text would be computed twice, or be taken for a position itself.
      boolean byText = Traits.of(key).repeatable && !(Exprs.unaliased(key) instanceof Literal);
      keys.add(byText ? layer.resolve(key, aliases) : new Literal(String.valueOf(keys.size() + 1)));
    }
    ColumnSteps.relist(layer, items, aliases, ColumnNames::inAggregate);
    layer.clauses.groupBy = groupBy(step.grouping(), keys);
    if (layer.clauses.groupBy.isEmpty() && items.stream().noneMatch(GroupSteps::surelyAggregates)) {
      layer.clauses.limit = 1;
    }
    layer.close();
    layer.columns.forgetTypes();
  }

  private static boolean fits(Layer layer, Traits traits, Set<String> aliases) {
    Clauses open = layer.clauses;
    if (open.isLimited() || open.dependsOnRows || open.unchecked || !open.orderBy.isEmpty()) {
      return false;
    }
    if (traits.opaque || !aliases.isEmpty()) {
      return layer.keepsColumns();
    }
    // GROUP BY matches keys by their text, so a computed column must stay a column.
    for (ColumnRef column : traits.columns) {
      if (!layer.columns.find(column).isUnchanged()) {
        return false;
      }
    }
    return true;
  }

  private static boolean surelyAggregates(Expr item) {
    return Exprs.mayAggregate(item) && !Exprs.mayBeVolatile(item);
  }

  private static List<Expr> groupBy(Grouping grouping, List<Expr> keys) {
    if (grouping.kind() == Grouping.Kind.PLAIN || keys.isEmpty()) {
      return keys;
    } else if (grouping.kind() != Grouping.Kind.SETS) {
      return List.of(new Call(grouping.kind() + " ", Call.Kind.UNKNOWN, false, keys));
    }
    List<Expr> sets = new ArrayList<>();
    for (List<Integer> set : grouping.sets()) {
      sets.add(new Operation(Operator.TUPLE, set.stream().map(keys::get).toList()));
    }
    return List.of(new Call("GROUPING SETS ", Call.Kind.UNKNOWN, false, sets));
  }

  static void pivot(Layer layer, Step.Pivot step, Plan plan) {
    From input = layer.close();
    List<Expr> values = step.values().stream().map(layer::resolve).toList();
    Query query =
        Query.Select.allOf(
            new From.Pivoted(
                input, layer.resolve(step.aggregate()), layer.resolve(step.column()), values));
    layer.restart(layer.compilation.nest(query));
    layer.columns.forget(layer.compilation.description(plan, query));
  }
}
