package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.ColumnNames;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.expr.Expr.Star;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.sql.Query;
import dev.snowtag.core.internal.sql.Query.Item;
import dev.snowtag.core.internal.sql.Query.Output;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that pick, compute or name columns, and when each can join the open SELECT. */
final class ColumnSteps {
  /**
   * Snowflake puts a definition in place of each use of its name, so a chain that uses each value
   * twice would double with every step.
   */
  private static final int MAX_EXPANDED_NODES = 1000;

  private ColumnSteps() {}

  static void project(Layer layer, List<Expr> given, Plan plan) {
    if (given.size() == 1 && given.get(0) instanceof Star star && star.source() == null) {
      return;
    }
    List<Expr> items = withoutStars(layer, given);
    Set<String> aliases = aliasesInUse(layer, items);
    Traits traits = Traits.of(items);
    boolean mayAggregate = !traits.repeatable && items.stream().anyMatch(Exprs::mayAggregate);
    boolean unnamed = items.stream().anyMatch(RawSql.class::isInstance);
    // A list with a value of each row cannot aggregate, so its rows can still be sorted.
    boolean losesOrder =
        unnamed || (mayAggregate && items.stream().noneMatch(ColumnSteps::isPerRow));
    if (losesOrder && !layer.clauses.orderBy.isEmpty()) {
      layer.close();
    } else if (layer.clauses.unchecked || !fits(layer, items, traits, aliases, true)) {
      layer.wrap();
    }
    if (traits.opaque || !aliases.isEmpty()) {
      layer.expose(traits);
    }
    if (unnamed) {
      projectUnnamed(layer, items, aliases, plan);
      return;
    }
    relist(layer, items, aliases, ColumnNames::inSelect);
    if (mayAggregate || traits.opaque || !aliases.isEmpty()) {
      layer.wrap();
    }
  }

  /** Raw SQL may hold an alias or several columns, so only Snowflake can name the result. */
  private static void projectUnnamed(
      Layer layer, List<Expr> exprs, Set<String> aliases, Plan plan) {
    List<Item> items = new ArrayList<>();
    for (Expr expr : exprs) {
      String name = null;
      if (expr instanceof ColumnRef column && !aliases.contains(column.name())) {
        Slot slot = layer.columns.find(column);
        name = slot.sideKeyOf == null ? slot.name : slot.sideKeyOf;
      } else if (!(expr instanceof RawSql)) {
        name = ColumnNames.inSelect(expr);
      }
      items.add(new Item(layer.resolve(expr, aliases), name));
    }
    Query query = layer.clauses.toSelect(Output.of(items), layer.compilation);
    layer.restart(layer.compilation.nest(query));
    layer.columns.forget(layer.compilation.description(plan, query));
  }

  static void withColumns(Layer layer, List<Alias> items, boolean inPlace) {
    layer.columns.describe();
    Set<String> aliases = aliasesInUse(layer, items);
    Traits traits = Traits.of(items);
    boolean replaces = items.stream().anyMatch(item -> layer.columns.named(item.name()) != null);
    if ((replaces && layer.clauses.unchecked) || !fits(layer, items, traits, aliases, false)) {
      layer.wrap();
    }
    if (traits.opaque || !aliases.isEmpty()) {
      layer.expose(traits);
    }
    List<ColumnRef> values = items.stream().map(item -> define(layer, item, aliases)).toList();
    for (int i = 0; i < items.size(); i++) {
      String name = items.get(i).name();
      Slot old = layer.columns.named(name);
      Slot slot = old == null ? new Slot(name) : old;
      slot.value = values.get(i);
      slot.field = null;
      slot.mergedKey = false;
      if (old != null && !inPlace) {
        layer.remove(old);
      }
      layer.add(slot);
    }
    if (inPlace) {
      layer.relist(List.copyOf(layer.columns.all()));
    }
    if (traits.opaque
        || !aliases.isEmpty()
        || (!traits.repeatable && items.stream().anyMatch(Exprs::mayAggregate))) {
      layer.wrap();
    }
  }

  static void drop(Layer layer, List<ColumnRef> columns) {
    layer.columns.describe();
    if (layer.clauses.unchecked) {
      layer.wrap();
    }
    boolean freesName = false;
    for (ColumnRef column : columns) {
      Slot slot = inResult(layer, layer.columns.lookUp(column));
      if (slot != null) {
        layer.remove(slot);
        freesName |= slot.sharedName != null;
      }
    }
    if (layer.columns.all().stream().allMatch(slot -> slot.sideKeyOf != null)) {
      throw new ColumnException("A DataFrame needs a column, so drop cannot take them all.");
    }
    if (freesName) {
      layer.relist(List.copyOf(layer.columns.all()));
    }
  }

  static void rename(Layer layer, ColumnRef column, String name) {
    List<Slot> slots = List.copyOf(layer.columns.all());
    Slot found = layer.columns.find(column);
    Slot renamed = Objects.requireNonNullElse(inResult(layer, found), found);
    if (layer.clauses.unchecked) {
      layer.wrap();
    }
    renamed.rename(name);
    layer.relist(slots);
  }

  /** To drop or rename a side's key is to do so to the merged one. */
  private static @Nullable Slot inResult(Layer layer, @Nullable Slot slot) {
    return slot == null || slot.sideKeyOf == null ? slot : layer.columns.named(slot.sideKeyOf);
  }

  static void renameAll(Layer layer, List<String> names) {
    List<Slot> slots = List.copyOf(layer.columns.all());
    if (slots.size() != names.size()) {
      throw new ColumnException(
          "toDF got %d names for %d columns: %s."
              .formatted(
                  names.size(), slots.size(), ColumnException.list(layer.columns.shownNames())));
    }
    if (layer.clauses.unchecked) {
      layer.wrap();
    }
    for (int i = 0; i < slots.size(); i++) {
      slots.get(i).rename(names.get(i));
    }
    layer.relist(slots);
  }

  /** Makes the items the output. A column that is picked, under any name, stays the same slot. */
  static void relist(
      Layer layer, List<Expr> items, Set<String> aliases, Function<Expr, String> naming) {
    Set<Slot> taken = new HashSet<>();
    for (Expr item : items) {
      if (item instanceof ColumnRef column && !aliases.contains(column.name())) {
        taken.add(layer.columns.find(column));
      }
    }
    List<Slot> slots = new ArrayList<>();
    List<Runnable> renames = new ArrayList<>();
    Set<Slot> listed = new HashSet<>();
    for (Expr item : items) {
      if (Exprs.unaliased(item) instanceof ColumnRef column && !aliases.contains(column.name())) {
        Slot source = layer.columns.find(column);
        boolean first = item instanceof Alias ? taken.add(source) : listed.add(source);
        Slot slot = first ? source : source.copy();
        slots.add(slot);
        if (item instanceof Alias alias) {
          // Later, since the other items still look columns up by their old names.
          renames.add(() -> slot.rename(alias.name()));
        } else if (slot.sideKeyOf != null) {
          String key = slot.sideKeyOf;
          renames.add(() -> slot.rename(key));
        }
      } else {
        Slot slot = new Slot(naming.apply(item));
        slot.value = define(layer, item, aliases);
        slots.add(slot);
      }
    }
    renames.forEach(Runnable::run);
    layer.relist(slots);
  }

  private static ColumnRef define(Layer layer, Expr item, Set<String> aliases) {
    return layer.define(layer.resolve(item, aliases), Traits.of(item).repeatable);
  }

  /**
   * Whether the items can join the open SELECT.
   *
   * @param replacesAll whether they are the whole output, so that a pick is not a second use
   */
  private static boolean fits(
      Layer layer,
      List<? extends Expr> items,
      Traits traits,
      Set<String> aliases,
      boolean replacesAll) {
    Clauses open = layer.clauses;
    // A value that fails for a row beyond the limit must not be computed for it.
    if (open.isLimited() && !items.stream().allMatch(ColumnSteps::isPick)) {
      return false;
    }
    // A sequence counts rows in the order so far.
    if (!traits.repeatable && !open.orderBy.isEmpty() && !open.inputSorted) {
      return false;
    }
    Set<Slot> picked = new HashSet<>();
    for (Expr item : items) {
      int inherited = 0;
      for (ColumnRef column : Exprs.columns(item)) {
        if (!aliases.contains(column.name())) {
          Slot slot = layer.columns.find(column);
          if (!slot.isRepeatable() && !(replacesAll && isPick(item) && picked.add(slot))) {
            return false;
          }
          inherited += Definition.expandedSize(slot.value) - 1;
        }
      }
      if (inherited > MAX_EXPANDED_NODES && !isPick(item)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPerRow(Expr item) {
    Traits traits = Traits.of(item);
    return traits.repeatable && !traits.columns.isEmpty();
  }

  private static boolean isPick(Expr item) {
    return Exprs.unaliased(item) instanceof ColumnRef;
  }

  /** The names that an item takes from an earlier item's alias, as Snowflake allows. */
  static Set<String> aliasesInUse(Layer layer, List<? extends Expr> items) {
    if (items.size() == 1) {
      return Set.of();
    }
    Set<String> earlier = new HashSet<>();
    Set<String> used = new HashSet<>();
    for (Expr item : items) {
      for (ColumnRef column : earlier.isEmpty() ? List.<ColumnRef>of() : Exprs.columns(item)) {
        if (earlier.contains(column.name())
            && layer.columns.named(column.name()) == null
            && !layer.columns.isBound(column)) {
          layer.compilation.trust(column.name(), column.origin());
          used.add(column.name());
        }
      }
      if (item instanceof Alias alias) {
        earlier.add(alias.name());
      }
    }
    return used;
  }

  private static List<Expr> withoutStars(Layer layer, List<Expr> items) {
    List<Expr> expanded = new ArrayList<>();
    for (Expr item : items) {
      if (!(item instanceof Star star)) {
        expanded.add(item);
      } else if (star.source() != null) {
        expanded.addAll(layer.compilation.starOf(star.source()));
      } else {
        layer.columns.visible().forEach(slot -> expanded.add(new ColumnRef(slot.name)));
      }
    }
    return expanded;
  }
}
