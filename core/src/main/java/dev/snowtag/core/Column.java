package dev.snowtag.core;

import dev.snowtag.core.internal.expr.ColumnNames;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.Cast;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Expr.Star;
import dev.snowtag.core.internal.expr.Expr.Subquery;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.expr.Literals;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.DataType;
import dev.snowtag.tagging.CallSite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of a DataFrame, or an expression over columns. Immutable; {@link Functions#col} and
 * {@link Functions#lit} make the first ones. An operator that takes an {@code Object} takes any
 * constant, as {@code lit} does, and null is NULL.
 */
public sealed class Column permits CaseExpr {
  private final Expr expr;

  Column(Expr expr) {
    this.expr = expr;
  }

  /** The column that a user names, or all columns for {@code *}. Notes the user's line. */
  static Column named(String name, @Nullable Relation source) {
    if (name.equals("*")) {
      return new Column(new Star(source));
    }
    return new Column(new ColumnRef(Identifiers.exact(name), source, CallSite.here().toString()));
  }

  /** The value itself if it is a column, else its constant. */
  static Column of(@Nullable Object value) {
    return value instanceof Column column ? column : new Column(Literals.of(value));
  }

  static List<Expr> exprs(Column... columns) {
    return Arrays.stream(columns).map(Column::expr).toList();
  }

  static Column[] allNamed(String... names) {
    return Arrays.stream(names).map(name -> named(name, null)).toArray(Column[]::new);
  }

  static List<ColumnRef> references(Column... columns) {
    return Arrays.stream(columns).map(Column::reference).toList();
  }

  static ColumnRef reference(Column column) {
    if (column.expr() instanceof ColumnRef reference) {
      return reference;
    }
    throw new IllegalArgumentException(
        "A plain column is needed here, not " + ExprSql.describe(column.expr()) + ".");
  }

  static void requireSome(Object[] values, String method) {
    if (values.length == 0) {
      throw new IllegalArgumentException(method + " needs at least one column.");
    }
  }

  final Expr expr() {
    return expr;
  }

  /** The quoted name, if this is a plain or aliased column. */
  public Optional<String> getName() {
    return ColumnNames.given(expr).map(Identifiers::quote);
  }

  /** This column under another name. */
  public Column as(String alias) {
    return new Column(new Alias(Exprs.unaliased(expr), Identifiers.exact(alias)));
  }

  /** The same as {@link #as}. */
  public Column alias(String alias) {
    return as(alias);
  }

  /** The value under a key of a semi-structured object. */
  public Column subField(String field) {
    return apply(Operator.SUBFIELD, of(field));
  }

  /** The element of a semi-structured array, counted from 0. */
  public Column subField(int index) {
    return apply(Operator.SUBFIELD, of(index));
  }

  public Column unary_minus() {
    return apply(Operator.NEGATE);
  }

  public Column unary_not() {
    return apply(Operator.NOT);
  }

  public Column equal_to(@Nullable Column other) {
    return apply(Operator.EQUAL, of(other));
  }

  public Column equal_to(@Nullable Object value) {
    return equal_to(of(value));
  }

  public Column not_equal(@Nullable Column other) {
    return apply(Operator.NOT_EQUAL, of(other));
  }

  public Column not_equal(@Nullable Object value) {
    return not_equal(of(value));
  }

  public Column gt(@Nullable Column other) {
    return apply(Operator.GREATER, of(other));
  }

  public Column gt(@Nullable Object value) {
    return gt(of(value));
  }

  public Column lt(@Nullable Column other) {
    return apply(Operator.LESS, of(other));
  }

  public Column lt(@Nullable Object value) {
    return lt(of(value));
  }

  public Column leq(@Nullable Column other) {
    return apply(Operator.LESS_OR_EQUAL, of(other));
  }

  public Column leq(@Nullable Object value) {
    return leq(of(value));
  }

  public Column geq(@Nullable Column other) {
    return apply(Operator.GREATER_OR_EQUAL, of(other));
  }

  public Column geq(@Nullable Object value) {
    return geq(of(value));
  }

  /** Equality under which NULL equals NULL. */
  public Column equal_null(@Nullable Column other) {
    return call("equal_null", of(other));
  }

  public Column equal_null(@Nullable Object value) {
    return equal_null(of(value));
  }

  public Column equal_nan() {
    return apply(Operator.IS_NAN);
  }

  public Column is_null() {
    return apply(Operator.IS_NULL);
  }

  /** The same as {@link #is_null}. */
  public Column isNull() {
    return is_null();
  }

  public Column is_not_null() {
    return apply(Operator.IS_NOT_NULL);
  }

  public Column or(Column other) {
    return apply(Operator.OR, other);
  }

  public Column and(Column other) {
    return apply(Operator.AND, other);
  }

  /** Whether the value lies between the bounds, both included. */
  public Column between(Column lowerBound, Column upperBound) {
    return apply(Operator.BETWEEN, lowerBound, upperBound);
  }

  public Column plus(@Nullable Column other) {
    return apply(Operator.ADD, of(other));
  }

  public Column plus(@Nullable Object value) {
    return plus(of(value));
  }

  public Column minus(@Nullable Column other) {
    return apply(Operator.SUBTRACT, of(other));
  }

  public Column minus(@Nullable Object value) {
    return minus(of(value));
  }

  public Column multiply(@Nullable Column other) {
    return apply(Operator.MULTIPLY, of(other));
  }

  public Column multiply(@Nullable Object value) {
    return multiply(of(value));
  }

  public Column divide(@Nullable Column other) {
    return apply(Operator.DIVIDE, of(other));
  }

  public Column divide(@Nullable Object value) {
    return divide(of(value));
  }

  public Column mod(@Nullable Column other) {
    return apply(Operator.REMAINDER, of(other));
  }

  public Column mod(@Nullable Object value) {
    return mod(of(value));
  }

  public Column bitor(Column other) {
    return call("bitor", other);
  }

  public Column bitand(Column other) {
    return call("bitand", other);
  }

  public Column bitxor(Column other) {
    return call("bitxor", other);
  }

  public Column cast(DataType to) {
    return new Column(new Cast(expr, to.sql()));
  }

  /**
   * A cast to a type of Snowflake's, such as {@code decimal(10, 2)}, or to {@code long}, {@code
   * short}, {@code byte} or {@code map}.
   */
  public Column cast(String to) {
    return new Column(Cast.toTypeNamed(expr, to));
  }

  /** A descending sort key, with NULLs last. */
  public Column desc() {
    return desc_nulls_last();
  }

  public Column desc_nulls_first() {
    return sorted(false, true);
  }

  public Column desc_nulls_last() {
    return sorted(false, false);
  }

  /** An ascending sort key, with NULLs first. */
  public Column asc() {
    return asc_nulls_first();
  }

  public Column asc_nulls_first() {
    return sorted(true, true);
  }

  public Column asc_nulls_last() {
    return sorted(true, false);
  }

  /** Whether the text matches a pattern with {@code %} and {@code _}. */
  public Column like(Column pattern) {
    return apply(Operator.LIKE, pattern);
  }

  /** Whether the whole text matches a regular expression. */
  public Column regexp(Column pattern) {
    return apply(Operator.REGEXP, pattern);
  }

  /** The text under a collation such as {@code en-ci}. */
  public Column collate(String collateSpec) {
    // Snowpark takes the specification with or without its quotes.
    return apply(Operator.COLLATE, of(collateSpec.replaceAll("^'(.*)'$", "$1")));
  }

  /** This function over all rows. */
  public Column over() {
    return over(WindowSpec.ALL_ROWS);
  }

  /** This function over a window. */
  public Column over(WindowSpec windowSpec) {
    return new Column(windowSpec.apply(Exprs.unaliased(expr)));
  }

  /** This aggregate, such as {@code listagg}, with its input in the order of the keys. */
  public Column withinGroup(Column... keys) {
    return keys.length == 0 ? this : apply(Operator.WITHIN_GROUP, keys);
  }

  /** Whether the value is one of these. With no values it is false. */
  public Column in(@Nullable Object... values) {
    if (values.length == 0) {
      return of(false);
    }
    List<Expr> candidates = Arrays.stream(values).map(value -> of(value).expr).toList();
    return apply(Operator.IN, new Column(new Operation(Operator.TUPLE, candidates)));
  }

  /** Whether the value is among those of a DataFrame of one column. */
  public Column in(DataFrame df) {
    return apply(Operator.IN, new Column(new Subquery(df.asRelation())));
  }

  @Override
  public String toString() {
    String alias = expr instanceof Alias named ? " AS " + Identifiers.quote(named.name()) : "";
    return "Column[" + ExprSql.describe(expr) + alias + "]";
  }

  private Column apply(Operator operator, Column... others) {
    List<Expr> operands = new ArrayList<>(others.length + 1);
    operands.add(expr);
    for (Column other : others) {
      operands.add(other.expr);
    }
    return new Column(new Operation(operator, operands));
  }

  private Column call(String function, Column other) {
    return new Column(new Call(function, Call.Kind.SCALAR, expr, other.expr));
  }

  private Column sorted(boolean ascending, boolean nullsFirst) {
    return new Column(new SortOrder(SortOrder.of(expr).child(), ascending, nullsFirst));
  }
}
