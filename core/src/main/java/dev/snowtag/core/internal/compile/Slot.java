package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.types.StructField;
import org.jspecify.annotations.Nullable;

/** A column. It stays the same object through renames and joins, so {@code df.col} can find it. */
final class Slot {
  /** Its name in SQL, which no other column has. */
  String name;

  /** The name that users see, if it is shared with another column and {@link #name} is made up. */
  @Nullable String sharedName;

  /** An input column of the open SELECT, or a {@link Definition}. */
  ColumnRef value;

  /** Its type, for as long as it is a described column that no step has changed. */
  @Nullable StructField field;

  /**
   * Set for one side's key of an outer join by names, which only {@code side.col(key)} reaches. It
   * is the key's name; the result has the merged key in its place.
   */
  @Nullable String sideKeyOf;

  /** Whether it merges the keys of an outer join, so that it differs from at least one of them. */
  boolean mergedKey;

  /** Whether a table function has a column of its name, which keeps that name in a result. */
  boolean displaced;

  Slot(String name) {
    this.name = name;
    this.value = new ColumnRef(name);
  }

  /** Gives it a name that is its own. */
  void rename(String newName) {
    name = newName;
    sharedName = null;
    sideKeyOf = null;
  }

  String shownName() {
    return sharedName == null ? name : sharedName;
  }

  /** Whether the open SELECT passes it on as it came in. */
  boolean isUnchanged() {
    return value.source() == null && value.name().equals(name);
  }

  /** Whether it can be computed again, or before a filter, with the same result. */
  boolean isRepeatable() {
    return !(value.source() instanceof Definition definition) || definition.repeatable;
  }

  boolean holds(Expr other) {
    return value.equals(other);
  }

  Slot copy() {
    Slot copy = new Slot(name);
    copy.sharedName = sharedName;
    copy.value = value;
    copy.field = field;
    copy.displaced = displaced;
    copy.sideKeyOf = sideKeyOf;
    copy.mergedKey = mergedKey;
    return copy;
  }
}
