package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A relation's columns in order, and the one that each of the user's references means. */
final class Columns {
  /** The target of a reference that could mean a column of either side of a join. */
  private static final Slot AMBIGUOUS = new Slot("");

  private final Compilation compilation;
  private final Map<String, Slot> byName = new LinkedHashMap<>();
  private final Map<Key, Slot> bindings = new HashMap<>();

  /** Until this is asked, every name is taken on trust and {@link #byName} holds only those. */
  private @Nullable Supplier<StructType> description;

  /** Whether the description's types still hold, as they may not after a union. */
  private boolean typed = true;

  /** A column as an earlier relation had it, or {@code alias.column} if there is no scope. */
  private record Key(@Nullable Relation scope, String name) {
    @Override
    @SuppressWarnings("ReferenceEquality") // Equal relations can be two sides of a self-join.
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && scope == key.scope && name.equals(key.name);
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(scope) + name.hashCode();
    }
  }

  Columns(Compilation compilation) {
    this.compilation = compilation;
  }

  boolean isDescribed() {
    return description == null;
  }

  /** Starts over with columns that only Snowflake can list. */
  void forget(Supplier<StructType> newDescription) {
    byName.clear();
    description = newDescription;
    typed = true;
  }

  void forgetTypes() {
    typed = false;
    byName.values().forEach(slot -> slot.field = null);
  }

  /** Every column, which may cost a request. */
  Collection<Slot> all() {
    describe();
    return byName.values();
  }

  /** The columns that are known without a request. */
  Collection<Slot> known() {
    return byName.values();
  }

  /** The columns that users see. */
  List<Slot> visible() {
    return all().stream().filter(slot -> slot.sideKeyOf == null).toList();
  }

  List<String> shownNames() {
    return visible().stream().map(Slot::shownName).toList();
  }

  /** As {@link #shownNames}, but a query may have two of one name. It may cost a request. */
  List<String> namesInOrder() {
    if (description == null) {
      return shownNames();
    }
    List<String> names = new ArrayList<>();
    description.get().forEach(field -> names.add(field.columnIdentifier().exactName()));
    return names;
  }

  /** Its name in a result. Where its own would select another column, it keeps the made-up one. */
  String resultName(Slot slot) {
    return slot.displaced && byName.containsKey(slot.shownName()) ? slot.name : slot.shownName();
  }

  void describe() {
    if (description == null) {
      return;
    }
    StructType schema = description.get();
    description = null;
    Map<String, Slot> trusted = new LinkedHashMap<>(byName);
    byName.clear();
    for (StructField field : schema) {
      String name = field.columnIdentifier().exactName();
      Slot slot = trusted.containsKey(name) ? trusted.remove(name) : new Slot(name);
      slot.field = typed ? field : null;
      if (byName.put(name, slot) != null) {
        throw new ColumnException(
            "The query has two columns called " + Identifiers.display(name) + ". Rename one.");
      }
    }
    if (!trusted.isEmpty()) {
      throw unknown(compilation.firstMention(trusted.keySet().iterator().next()));
    }
  }

  /** The schema, if every column is a described one. */
  @Nullable StructType schemaIfKnown() {
    if (description != null && !typed) {
      return null;
    } else if (description != null && byName.isEmpty()) {
      return description.get();
    }
    List<StructField> fields = new ArrayList<>();
    for (Slot slot : all()) {
      StructField field = slot.field;
      if (field == null) {
        return null;
      }
      String name = Identifiers.quote(resultName(slot));
      fields.add(new StructField(name, field.dataType(), field.nullable()));
    }
    return new StructType(fields.toArray(new StructField[0]));
  }

  @Nullable Slot named(String name) {
    return byName.get(name);
  }

  /** The column that a reference means. */
  Slot find(ColumnRef reference) {
    Slot slot = lookUp(reference);
    if (slot != null) {
      return slot;
    }
    boolean shared =
        binding(reference) == null
            && known().stream().anyMatch(other -> reference.name().equals(other.sharedName));
    throw shared ? ColumnException.ambiguous(reference) : unknown(reference);
  }

  /** As {@link #find}, but null if there is none. */
  @Nullable Slot lookUp(ColumnRef reference) {
    Slot bound = binding(reference);
    if (bound == AMBIGUOUS) {
      throw ColumnException.ambiguous(reference);
    }
    // By its last name, so that a column that took its place is found too.
    String name = bound == null ? reference.name() : bound.name;
    if (description == null) {
      Slot slot = byName.get(name);
      if (slot != null && slot.mergedKey && isForeign(reference)) {
        throw ColumnException.foreign(reference);
      }
      return slot;
    }
    compilation.trust(name, reference.origin());
    return byName.computeIfAbsent(name, Slot::new);
  }

  /** Whether the reference was taken from this relation or from one that it is built on. */
  boolean isBound(ColumnRef reference) {
    return binding(reference) != null;
  }

  /** Whether it was taken from a DataFrame that this relation is not built on. */
  boolean isForeign(ColumnRef reference) {
    return reference.source() instanceof Plan && !isBound(reference);
  }

  /** Whether any {@code df.col} or {@code alias.column} means this column. */
  boolean isReferredTo(Slot slot) {
    return bindings.containsValue(slot);
  }

  private @Nullable Slot binding(ColumnRef reference) {
    String name = reference.name();
    Slot bound = bindings.get(new Key(reference.source(), name));
    return bound != null || byName.containsKey(name) ? bound : bindings.get(new Key(null, name));
  }

  void bind(@Nullable Relation scope, String name, Slot slot) {
    bindings.put(new Key(scope, name), slot);
  }

  ColumnException unknown(ColumnRef reference) {
    return ColumnException.unknown(reference, shownNames());
  }

  void add(Slot slot) {
    byName.put(slot.name, slot);
  }

  void remove(Slot slot) {
    byName.remove(slot.name);
  }

  /** Replaces the columns. Those that share a name get made-up ones, until only one is left. */
  void relist(List<Slot> slots) {
    Map<String, Integer> shown = new HashMap<>();
    Map<String, Integer> written = new HashMap<>();
    for (Slot slot : slots) {
      shown.merge(slot.shownName(), 1, Integer::sum);
      written.merge(slot.name, 1, Integer::sum);
    }
    byName.clear();
    description = null;
    for (Slot slot : slots) {
      if (shown.getOrDefault(slot.shownName(), 0) == 1) {
        slot.name = slot.shownName();
        slot.sharedName = null;
      } else if (written.getOrDefault(slot.name, 0) > 1) {
        makeUpName(slot, 'c');
      }
      add(slot);
    }
  }

  /** Gives a column that is not listed now a name like Snowpark's {@code l_0001_ID}. */
  void makeUpName(Slot slot, char prefix) {
    String shown = slot.shownName();
    slot.sharedName = shown;
    slot.name = compilation.newSharedName(prefix, shown);
  }

  /**
   * Takes over the references of a join's right side. One that both sides know means the side that
   * it was taken from, or else the side that still has the column.
   */
  void adoptBindings(Columns right, Relation leftPlan, Relation rightPlan) {
    right.bindings.forEach(
        (key, slot) ->
            bindings.merge(
                key,
                slot,
                (left, same) -> {
                  if (key.scope() == leftPlan ^ key.scope() == rightPlan) {
                    return key.scope() == leftPlan ? left : slot;
                  } else if (left == AMBIGUOUS || slot == AMBIGUOUS) {
                    return AMBIGUOUS;
                  }
                  return !isListed(slot) ? left : !isListed(left) ? slot : AMBIGUOUS;
                }));
  }

  private boolean isListed(Slot slot) {
    return byName.get(slot.name) == slot;
  }

  Columns copy() {
    Map<Slot, Slot> copies = new HashMap<>(Map.of(AMBIGUOUS, AMBIGUOUS));
    UnaryOperator<Slot> copyOf = slot -> copies.computeIfAbsent(slot, Slot::copy);
    Columns copy = new Columns(compilation);
    byName.values().forEach(slot -> copy.add(copyOf.apply(slot)));
    bindings.forEach((key, slot) -> copy.bindings.put(key, copyOf.apply(slot)));
    copy.description = description;
    copy.typed = typed;
    return copy;
  }
}
