package dev.snowtag.core.internal.expr;

import dev.snowtag.core.internal.text.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable expression. Names in it are exact, as {@link Identifiers#exact} gives them.
 *
 * <p>A tree can be far deeper than the stack, so walk it with {@link Exprs}. The records' own
 * {@code equals}, {@code hashCode} and {@code toString} recurse, and suit leaves only.
 */
public sealed interface Expr {

  /** The direct operands, in the order in which SQL has them. */
  default List<Expr> children() {
    return List.of();
  }

  /** This node over other operands, as many as {@link #children} has. */
  default Expr withChildren(List<Expr> children) {
    return this;
  }

  /**
   * A column.
   *
   * @param source the relation that the user took it from, which tells the sides of a join apart
   * @param origin the place in the user's code that named it; it takes no part in equality
   */
  record ColumnRef(String name, @Nullable Relation source, @Nullable String origin)
      implements Expr {
    public ColumnRef(String name) {
      this(name, null, null);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Equal plans can still be two sides of a self-join.
    public boolean equals(@Nullable Object other) {
      return other instanceof ColumnRef ref && name.equals(ref.name) && source == ref.source;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  /** Every column of the source, or of the input if there is no source. */
  record Star(@Nullable Relation source) implements Expr {}

  /**
   * A constant; see {@link Literals#of}.
   *
   * @param sql its text, with the cast that gives it its type
   * @param argumentSql its text as a function's argument, where Snowflake wants bare integers
   */
  record Literal(String sql, String argumentSql) implements Expr {
    public Literal(String sql) {
      this(sql, sql);
    }
  }

  /** SQL that the user wrote. It may name any column and do anything. */
  record RawSql(String sql) implements Expr {}

  /** A query in parentheses: a scalar, or the right side of {@link Operator#IN}. */
  record Subquery(Relation query) implements Expr {}

  /** A call of any function. The name is SQL. */
  record Call(String name, Kind kind, boolean distinct, List<Expr> children) implements Expr {
    /** What a rewrite may assume of a function. */
    public enum Kind {
      /** The same arguments give the same value, from one row. */
      SCALAR,
      /** From one row, but two calls may differ. */
      VOLATILE,
      AGGREGATE,
      /** Valid only under {@link Over}. */
      WINDOW,
      /** Gives rows, and is valid only in FROM. */
      TABLE,
      /** Could be any of these. */
      UNKNOWN
    }

    public Call {
      children = List.copyOf(children);
    }

    public Call(String name, Kind kind, Expr... arguments) {
      this(name, kind, false, List.of(arguments));
    }

    @Override
    public Call withChildren(List<Expr> children) {
      return new Call(name, kind, distinct, children);
    }
  }

  /** An operator, or other syntax that is no call. */
  record Operation(Operator operator, List<Expr> children) implements Expr {
    public Operation {
      children = List.copyOf(children);
    }

    public Operation(Operator operator, Expr... operands) {
      this(operator, List.of(operands));
    }

    @Override
    public Operation withChildren(List<Expr> children) {
      return new Operation(operator, children);
    }
  }

  /** A node with one operand. */
  sealed interface Unary extends Expr {
    Expr child();

    Expr withChild(Expr child);

    @Override
    default List<Expr> children() {
      return List.of(child());
    }

    @Override
    default Expr withChildren(List<Expr> children) {
      return withChild(children.get(0));
    }
  }

  /** A conversion. The type is SQL. */
  record Cast(Expr child, String type) implements Unary {
    /** To a type that a user names. Snowflake judges the name, once it is known to be only that. */
    public static Cast toTypeNamed(Expr child, String name) {
      String type = name.strip().toUpperCase(Locale.ROOT);
      if (!type.matches("\\w+( PRECISION| VARYING)? ?(\\( ?\\d+ ?(, ?\\d+ ?)?\\))?")) {
        throw new IllegalArgumentException(
            "'" + name + "' is not the name of a type, such as decimal(10, 2).");
      }
      return new Cast(
          child,
          switch (type) {
            case "LONG" -> "BIGINT";
            case "SHORT" -> "SMALLINT";
            case "BYTE" -> "BYTEINT";
            case "MAP" -> "OBJECT";
            default -> type;
          });
    }

    @Override
    public Cast withChild(Expr child) {
      return new Cast(child, type);
    }
  }

  /** An output column's name. It has no effect inside another expression. */
  record Alias(Expr child, String name) implements Unary {
    @Override
    public Alias withChild(Expr child) {
      return new Alias(child, name);
    }
  }

  /** {@code name => value}, as a call's argument. The name is SQL. */
  record NamedArgument(String name, Expr child) implements Unary {
    @Override
    public NamedArgument withChild(Expr child) {
      return new NamedArgument(name, child);
    }
  }

  /** A key of ORDER BY. */
  record SortOrder(Expr child, boolean ascending, boolean nullsFirst) implements Unary {
    /** The key itself if it has a direction; else ascending with nulls first, as in Snowpark. */
    public static SortOrder of(Expr key) {
      return Exprs.unaliased(key) instanceof SortOrder order
          ? order
          : new SortOrder(Exprs.unaliased(key), true, true);
    }

    @Override
    public SortOrder withChild(Expr child) {
      return new SortOrder(child, ascending, nullsFirst);
    }
  }

  /**
   * A function over a window.
   *
   * @param frame SQL such as {@code ROWS BETWEEN 1 PRECEDING AND CURRENT ROW}
   */
  record Over(Expr function, List<Expr> partitionBy, List<Expr> orderBy, @Nullable String frame)
      implements Expr {
    public Over {
      Objects.requireNonNull(function);
      partitionBy = List.copyOf(partitionBy);
      orderBy = List.copyOf(orderBy);
    }

    @Override
    public List<Expr> children() {
      List<Expr> children = new ArrayList<>();
      children.add(function);
      children.addAll(partitionBy);
      children.addAll(orderBy);
      return children;
    }

    @Override
    public Over withChildren(List<Expr> children) {
      int order = 1 + partitionBy.size();
      return new Over(
          children.get(0),
          children.subList(1, order),
          children.subList(order, children.size()),
          frame);
    }
  }
}
