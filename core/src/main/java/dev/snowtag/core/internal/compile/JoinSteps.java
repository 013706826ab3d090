package dev.snowtag.core.internal.compile;

import static dev.snowtag.core.internal.sql.Qualifier.LEFT;
import static dev.snowtag.core.internal.sql.Qualifier.RIGHT;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Expr.Over;
import dev.snowtag.core.internal.expr.Expr.Star;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.From.Link;
import dev.snowtag.core.internal.sql.Query;
import dev.snowtag.core.internal.sql.Query.Item;
import dev.snowtag.core.internal.sql.Query.Output;
import dev.snowtag.core.internal.sql.Query.Select;
import dev.snowtag.core.internal.text.ColumnOrder;
import dev.snowtag.core.internal.text.Identifiers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The steps that read two inputs. Each is a SELECT of its own, and leaves it in the left layer. */
final class JoinSteps {
  private static final Map<String, List<String>> BUILT_IN_COLUMNS =
      Map.of(
          "flatten", List.of("SEQ", "KEY", "PATH", "INDEX", "VALUE", "THIS"),
          "split_to_table", List.of("SEQ", "INDEX", "VALUE"));

  private JoinSteps() {}

  static void joinOn(Sides sides, Link link, Expr condition) {
    sides.left().columns.describe();
    sides.right().columns.describe();
    Sides.Tie tie = keepsOnlyLeft(link) ? Sides.Tie.LEFT : Sides.Tie.ERROR;
    sides.requireTwoSides(condition, tie);
    Expr resolved =
        Exprs.transform(
            condition,
            node ->
                node instanceof ColumnRef column
                    ? sides.resolve(column, tie)
                    : sides.left().compilation.withSubquery(node));
    join(sides, link == Link.CROSS ? Link.INNER : link, resolved, List.of());
  }

  static void joinUsing(Sides sides, Link link, @Nullable List<ColumnRef> given) {
    Columns left = sides.left().columns;
    Columns right = sides.right().columns;
    left.describe();
    right.describe();
    List<String> keys = new ArrayList<>();
    if (given == null) {
      left.all().stream()
          .filter(slot -> slot.sharedName == null && right.named(slot.name) != null)
          .forEach(slot -> keys.add(slot.name));
    } else {
      for (ColumnRef column : given) {
        left.find(column);
        keys.add(right.find(column).name);
      }
    }
    Expr condition =
        keys.stream()
            .<Expr>map(key -> new Operation(Operator.EQUAL, LEFT.column(key), RIGHT.column(key)))
            .reduce((first, second) -> new Operation(Operator.AND, first, second))
            .orElse(null);
    if (link != Link.CROSS && link != Link.INNER) {
      join(sides, link, condition == null ? new Literal("TRUE") : condition, keys);
    } else {
      join(sides, condition == null ? Link.CROSS : Link.INNER, condition, keys);
    }
  }

  /** As in Snowflake, the keys come first and only once. */
  private static void join(Sides sides, Link link, @Nullable Expr condition, List<String> keys) {
    Layer left = sides.left();
    Layer right = sides.right();
    From from = new From.Joined(left.close(), link, right.close(), condition);
    boolean onlyLeft = keepsOnlyLeft(link);
    Map<Slot, Expr> output = new LinkedHashMap<>();
    for (String key : onlyLeft ? List.<String>of() : keys) {
      mergeKey(sides, link, key, output);
    }
    left.columns.all().forEach(slot -> output.putIfAbsent(slot, LEFT.column(slot.name)));
    for (Slot slot : List.copyOf(right.columns.all())) {
      if (output.containsKey(slot) || (keys.contains(slot.name) && !onlyLeft)) {
        continue;
      }
      Slot namesake = left.columns.named(slot.name);
      if (!onlyLeft) {
        output.put(slot, RIGHT.column(slot.name));
        if (namesake != null) {
          left.columns.makeUpName(namesake, 'l');
        }
      }
      if (namesake != null) {
        left.columns.makeUpName(slot, 'r');
      }
    }
    finish(left, from, output);
    left.columns.adoptBindings(right.columns, sides.leftPlan(), sides.rightPlan());
    if (link == Link.LEFT || link == Link.RIGHT || link == Link.FULL) {
      left.columns.forgetTypes();
    }
  }

  /** In an outer join, a side's own key differs from the merged one where that side has no row. */
  private static void mergeKey(Sides sides, Link link, String key, Map<Slot, Expr> output) {
    Slot left = sides.left().columns.find(new ColumnRef(key));
    Slot right = sides.right().columns.find(new ColumnRef(key));
    boolean keepsLeft =
        (link == Link.RIGHT || link == Link.FULL) && sides.left().columns.isReferredTo(left);
    Slot merged = keepsLeft ? new Slot(key) : left;
    merged.field = null;
    merged.mergedKey |= link != Link.INNER;
    output.put(merged, mergedKey(link, key));
    if (keepsLeft) {
      output.put(hide(left, sides.left().compilation), LEFT.column(key));
    }
    if ((link == Link.LEFT || link == Link.FULL) && sides.right().columns.isReferredTo(right)) {
      output.put(hide(right, sides.left().compilation), RIGHT.column(key));
    }
  }

  private static Slot hide(Slot key, Compilation compilation) {
    String name = key.name;
    key.rename(compilation.newHiddenName());
    key.sideKeyOf = name;
    compilation.keepsSideKeys = true;
    return key;
  }

  private static Expr mergedKey(Link link, String key) {
    return switch (link) {
      case RIGHT -> RIGHT.column(key);
      case FULL -> new Call("coalesce", Call.Kind.SCALAR, LEFT.column(key), RIGHT.column(key));
      default -> LEFT.column(key);
    };
  }

  private static boolean keepsOnlyLeft(Link link) {
    return link == Link.SEMI || link == Link.ANTI;
  }

  private static void finish(Layer layer, From from, Map<Slot, Expr> output) {
    layer.columns.relist(List.copyOf(output.keySet()));
    List<Item> items = new ArrayList<>();
    output.forEach(
        (slot, value) -> {
          items.add(new Item(value, slot.name));
          slot.value = new ColumnRef(slot.name);
        });
    layer.restart(layer.compilation.nest(Select.of(Output.of(items), from)));
  }

  /** Calls a table function for each row. Its columns keep their names in a clash. */
  static void lateral(Layer layer, Step.CallTable step, Plan plan) {
    layer.columns.describe();
    From input = layer.close();
    boolean windowed = !step.partitionBy().isEmpty() || !step.orderBy().isEmpty();
    Expr call =
        windowed ? new Over(step.call(), step.partitionBy(), step.orderBy(), null) : step.call();
    Expr resolved =
        Exprs.transform(
            layer.resolve(call),
            node -> node instanceof ColumnRef column ? LEFT.column(column.name()) : node);
    From from = new From.Joined(input, Link.LATERAL, new From.TableFunction(resolved), null);
    Map<Slot, Expr> output = new LinkedHashMap<>();
    layer.columns.all().forEach(slot -> output.put(slot, LEFT.column(slot.name)));
    List<Slot> produced = new ArrayList<>();
    for (String name : functionColumns(layer, step, plan, from)) {
      Slot namesake = layer.columns.named(name);
      if (namesake != null) {
        layer.columns.makeUpName(namesake, 'o');
        namesake.displaced = true;
      }
      Slot slot = new Slot(name);
      produced.add(slot);
      output.put(slot, RIGHT.column(name));
    }
    finish(layer, from, output);
    layer.columns.forgetTypes();
    layer.compilation.bindStar(step, produced, layer.columns);
  }

  private static List<String> functionColumns(
      Layer layer, Step.CallTable step, Plan plan, From from) {
    List<String> known =
        step.kept() != null
            ? step.kept()
            : BUILT_IN_COLUMNS.get(step.call().name().toLowerCase(Locale.ROOT));
    if (known != null) {
      return known;
    }
    Query query = Select.of(Output.of(List.of(new Item(new Star(RIGHT), null))), from);
    List<String> names = new ArrayList<>();
    layer
        .compilation
        .description(plan, query)
        .get()
        .forEach(field -> names.add(field.columnIdentifier().exactName()));
    return names;
  }

  static void combine(Layer left, Layer right, Step.Combine step) {
    if (step.byName()) {
      align(right, left.columns.shownNames());
    } else {
      requireSameOrder(left.columns.namesInOrder(), right.columns.namesInOrder(), step.operator());
    }
    Query query = new Query.Combined(left.toQuery(false), step.operator(), right.toQuery(false));
    left.restart(left.compilation.nest(query));
    left.columns.forgetTypes();
  }

  private static void requireSameOrder(List<String> left, List<String> right, String operator) {
    OptionalInt moved = ColumnOrder.firstMoved(right, left);
    if (moved.isPresent()) {
      throw new ColumnException(
          ("%s matches by position, so the right side's %s would meet the left side's %s: the left"
                  + " has (%s), and the right has (%s). Use unionByName or unionAllByName, or select"
                  + " the columns in one order. If the positions are meant, rename with toDF.")
              .formatted(
                  operator,
                  Identifiers.display(right.get(moved.getAsInt())),
                  Identifiers.display(left.get(moved.getAsInt())),
                  ColumnException.list(left),
                  ColumnException.list(right)));
    }
  }

  private static void align(Layer layer, List<String> names) {
    List<String> own = layer.columns.shownNames();
    if (own.size() != names.size() || !own.containsAll(names)) {
      throw new ColumnException(
          "A union by name needs the same columns on both sides, but the left has %s and the right has %s."
              .formatted(ColumnException.list(names), ColumnException.list(own)));
    }
    layer.relist(names.stream().map(name -> layer.columns.find(new ColumnRef(name))).toList());
  }
}
