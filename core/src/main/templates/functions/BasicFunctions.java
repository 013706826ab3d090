package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.expr.Expr.Subquery;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.text.Identifiers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Functions} that name columns, make constants and choose between values. */
final class BasicFunctions {
  /** The column of this name, or all columns for {@code *}. */
  public static Column col(String name) {
    return named(name);
  }

  /** The same as {@link #toScalar}. */
  public static Column col(DataFrame df) {
    return toScalar(df);
  }

  /** The value of a DataFrame of one column and at most one row. */
  public static Column toScalar(DataFrame df) {
    return new Column(new Subquery(df.asRelation()));
  }

  /**
   * A constant: text, a number, a boolean, bytes, a date, time or timestamp of {@code java.sql} or
   * {@code java.time}, a variant, or null.
   */
  public static Column lit(@Nullable Object literal) {
    return Column.of(literal);
  }

  /** An expression in SQL. It is sent as it stands, so never build it from untrusted text. */
  public static Column sqlExpr(String sqlText) {
    return new Column(new RawSql(sqlText));
  }

  /** The same as {@link #sqlExpr}. */
  public static Column expr(String sqlText) {
    return sqlExpr(sqlText);
  }

  /** A call of any function, user-defined or built in. */
  public static Column callUDF(String udfName, Column... cols) {
    return unknown(Identifiers.objectName(udfName), (Object[]) cols);
  }

  public static Column asc(String colName) {
    return named(colName).asc();
  }

  public static Column desc(String colName) {
    return named(colName).desc();
  }

  /** Begins a CASE. */
  public static CaseExpr when(Column condition, @Nullable Column value) {
    return new CaseExpr(condition, Column.of(value));
  }

  public static CaseExpr when(Column condition, @Nullable Object value) {
    return when(condition, Column.of(value));
  }

  /** The first value where the condition is true, and the second where it is false or NULL. */
  public static Column iff(Column condition, Column whenTrue, Column otherwise) {
    return scalar("iff", condition, whenTrue, otherwise);
  }

  /** The first value that is not NULL. */
  public static Column coalesce(Column... cols) {
    return scalar("coalesce", (Object[]) cols);
  }

  /** The greatest value, or NULL if any is NULL. */
  public static Column greatest(Column... cols) {
    return scalar("greatest", (Object[]) cols);
  }

  /** The least value, or NULL if any is NULL. */
  public static Column least(Column... cols) {
    return scalar("least", (Object[]) cols);
  }

  public static Column not(Column col) {
    return col.unary_not();
  }

  public static Column equal_nan(Column col) {
    return col.equal_nan();
  }

  public static Column is_null(Column col) {
    return col.is_null();
  }

  /** The same as {@link #is_null}. */
  public static Column isnull(Column col) {
    return col.is_null();
  }

  /** Whether the columns together equal one of the lists. With no lists it is false. */
  public static Column in(Column[] columns, List<List<Object>> values) {
    if (values.isEmpty()) {
      return lit(false);
    }
    List<Expr> candidates = new ArrayList<>();
    for (List<Object> candidate : values) {
      if (candidate.size() != columns.length) {
        throw new IllegalArgumentException(
            "in() has %d columns, but list %d has %d values."
                .formatted(columns.length, candidates.size() + 1, candidate.size()));
      }
      candidates.add(tuple(candidate.stream().map(Column::of).toArray(Column[]::new)));
    }
    return new Column(
        new Operation(Operator.IN, tuple(columns), new Operation(Operator.TUPLE, candidates)));
  }

  /** Whether the columns together equal a row of the DataFrame. */
  public static Column in(Column[] columns, DataFrame df) {
    return new Column(tuple(columns)).in(df);
  }

  private static Expr tuple(Column[] columns) {
    return new Operation(Operator.TUPLE, Column.exprs(columns));
  }
}
