package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.Query;
import dev.snowtag.core.internal.sql.Query.Item;
import dev.snowtag.core.internal.sql.Query.Output;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The outermost SELECT of a query that is being built. A step joins it if that keeps the meaning,
 * and else calls {@link #wrap}, which makes it the input of a new one. A step costs time for the
 * columns that it touches, not for all of them.
 */
final class Layer {
  /** With more untouched columns than this, a star stands for them, to keep the SQL linear. */
  private static final int MAX_LISTED_COLUMNS = 32;

  final Compilation compilation;
  final Columns columns;
  Clauses clauses;

  /** The output is the input less {@link #removed}, then {@link #added}, unless this is set. */
  private boolean relisted;

  private final List<String> removed = new ArrayList<>();
  private final Set<Slot> added = new LinkedHashSet<>();

  /** How many of {@link #removed} are sort keys that were never output. */
  private int hiddenSortKeys;

  /** Whether we listed the input's columns, so that a star cannot bring in a table's new ones. */
  private boolean inputListed;

  Layer(Compilation compilation, Columns columns, From from) {
    this.compilation = compilation;
    this.columns = columns;
    this.clauses = new Clauses(from);
  }

  /** Whether the output is just the input's columns. */
  boolean keepsColumns() {
    return !relisted && removed.isEmpty() && added.isEmpty();
  }

  boolean isEmpty() {
    return keepsColumns() && clauses.keepsRows() && clauses.orderBy.isEmpty();
  }

  /** The expression over this SELECT's input. */
  Expr resolve(Expr expr) {
    return resolve(expr, Set.of());
  }

  /** As {@link #resolve(Expr)}, but some names are aliases in the same select list. */
  Expr resolve(Expr expr, Set<String> aliases) {
    UnaryOperator<ColumnRef> input =
        column ->
            aliases.contains(column.name())
                ? new ColumnRef(column.name())
                : columns.find(column).value;
    boolean[] guessed = {false};
    Expr resolved =
        Exprs.transform(
            Exprs.unaliased(expr),
            node -> {
              if (node instanceof ColumnRef column) {
                guessed[0] |= columns.isForeign(column);
                return input.apply(column);
              }
              return compilation.withSubquery(node);
            });
    if (guessed[0]) {
      new Comparisons(input, columns::isForeign).requireTwoSides(expr);
    }
    return resolved;
  }

  /** Stands for a resolved expression from now on. */
  ColumnRef define(Expr resolved, boolean repeatable) {
    if (resolved instanceof ColumnRef column) {
      return column;
    }
    // A constant that was a column keeps its cast in a call too, or its type would narrow.
    Expr value = resolved instanceof Literal constant ? new Literal(constant.sql()) : resolved;
    Definition definition = new Definition(value, repeatable);
    clauses.definitions.add(definition);
    clauses.dependsOnRows |= !repeatable;
    return definition.reference();
  }

  void add(Slot slot) {
    columns.add(slot);
    added.add(slot);
  }

  void remove(Slot slot) {
    columns.remove(slot);
    if (!added.remove(slot)) {
      removed.add(slot.name);
    }
  }

  /** Ends the life of the side keys, before anything that takes all columns. */
  Layer withoutSideKeys() {
    if (hasSideKeys()) {
      relist(columns.visible());
    }
    return this;
  }

  boolean hasSideKeys() {
    return compilation.keepsSideKeys
        && columns.known().stream().anyMatch(slot -> slot.sideKeyOf != null);
  }

  void relist(List<Slot> slots) {
    clauses.unchecked |= !columns.isDescribed();
    columns.relist(slots);
    relisted = true;
  }

  /**
   * Closes this SELECT and opens one over it. SQL forgets a subquery's order, so it sorts again.
   */
  void wrap() {
    wrap(true);
  }

  private void wrap(boolean mayHideKeys) {
    List<Item> hidden = new ArrayList<>();
    List<SortOrder> order = carryOrder(hidden, mayHideKeys);
    boolean listed = inputListed || !keepsColumns() || !hidden.isEmpty();
    restart(compilation.nest(toQuery(false, hidden)));
    inputListed = listed;
    hidden.forEach(item -> removed.add(Objects.requireNonNull(item.name())));
    hiddenSortKeys = hidden.size();
    clauses.orderBy = order;
    clauses.inputSorted = true;
  }

  /** Makes the input hold the output's columns under their names, for SQL that we cannot read. */
  void expose(Traits reader) {
    if (reader.starred) {
      withoutSideKeys();
    }
    // Hidden sort keys do no harm there, unless a star picks them up.
    if (relisted || !added.isEmpty() || removed.size() > (reader.starred ? 0 : hiddenSortKeys)) {
      wrap(!reader.starred);
    }
  }

  /** Closes this SELECT, unless it is empty, for a step that does not keep the order of rows. */
  From close() {
    if (!isEmpty()) {
      restart(compilation.nest(toQuery(false)));
    }
    return clauses.from;
  }

  /** Opens an empty SELECT over an input that has the current columns. */
  void restart(From from) {
    for (Slot slot : changedSlots()) {
      slot.value = new ColumnRef(slot.name);
    }
    clauses = new Clauses(from);
    relisted = false;
    inputListed = false;
    hiddenSortKeys = 0;
    removed.clear();
    added.clear();
  }

  /** Puts what was built so far under WITH, so that several steps can read it. */
  void share() {
    if (!isEmpty()) {
      wrap();
    }
    if (clauses.from instanceof From.Nested nested) {
      clauses.from = compilation.common(nested.query());
    }
  }

  /** A second layer like this one, which {@link #share} has prepared. */
  Layer copy() {
    Layer copy = new Layer(compilation, columns.copy(), clauses.from);
    copy.removed.addAll(removed);
    copy.hiddenSortKeys = hiddenSortKeys;
    copy.inputListed = inputListed;
    copy.clauses.orderBy = clauses.orderBy;
    copy.clauses.inputSorted = clauses.inputSorted;
    return copy;
  }

  /** The sort keys for the next SELECT. A key that is no output column becomes a hidden one. */
  private List<SortOrder> carryOrder(List<Item> hidden, boolean mayHideKeys) {
    List<SortOrder> carried = new ArrayList<>();
    for (SortOrder key : clauses.orderBy) {
      Expr value = key.child();
      Slot visible = slotHolding(value);
      if (visible != null) {
        carried.add(key.withChild(new ColumnRef(visible.name)));
      } else if (!columns.isDescribed() && !(value instanceof ColumnRef)) {
        // All of the input is passed on, so the next SELECT can compute the key again.
        carried.add(key);
      } else if (mayHideKeys) {
        String name = compilation.newHiddenName();
        columns.describe();
        hidden.add(new Item(value, name));
        carried.add(key.withChild(new ColumnRef(name)));
      } else {
        return List.of();
      }
    }
    return carried;
  }

  private @Nullable Slot slotHolding(Expr value) {
    if (!(value instanceof ColumnRef column)) {
      return null;
    }
    Slot namesake = columns.named(column.name());
    if (namesake != null && namesake.holds(value)) {
      return namesake;
    }
    return changedSlots().stream().filter(slot -> slot.holds(value)).findFirst().orElse(null);
  }

  private Collection<Slot> changedSlots() {
    return relisted ? columns.known() : added;
  }

  /** The finished query. Columns that share a name may have it back, if no SQL will read them. */
  Query toQuery(boolean sharedNames) {
    return toQuery(sharedNames, List.of());
  }

  private Query toQuery(boolean sharedNames, List<Item> hidden) {
    boolean renames = sharedNames && columns.known().stream().anyMatch(s -> s.sharedName != null);
    if (keepsColumns() && !renames && hidden.isEmpty()) {
      return clauses.toQuery(compilation);
    }
    boolean star =
        !relisted
            && !renames
            && inputListed
            && columns.known().size() - added.size() > MAX_LISTED_COLUMNS;
    List<Item> items = new ArrayList<>();
    for (Slot slot : star ? added : columns.known()) {
      items.add(new Item(slot.value, renames ? columns.resultName(slot) : slot.name));
    }
    items.addAll(hidden);
    List<String> allBut = star ? List.copyOf(removed) : null;
    return clauses.toSelect(new Output(false, allBut, items), compilation);
  }
}
