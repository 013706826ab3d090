package dev.snowtag.core.internal.plan;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thing that a DataFrame was asked to do. Names of columns are exact. */
public sealed interface Step {

  /** Every expression in this step. */
  default List<? extends Expr> exprs() {
    return List.of();
  }

  /** The name is SQL. */
  record Table(String name) implements Step {}

  /**
   * A query that is already text.
   *
   * @param sql gives the text for each use, and first makes what it reads
   * @param schema its columns, if they are known without asking
   */
  record Select(Supplier<Sql> sql, @Nullable StructType schema) implements Step {
    public Select(Sql sql) {
      this(() -> sql, null);
    }
  }

  /** A statement that cannot stand in a FROM clause, such as SHOW or CALL. */
  record Command(Sql sql) implements Step {}

  /** Rows that have no columns. */
  record Generate(long rows) implements Step {}

  /** The same rows as another relation, which {@code alias.column} may name. */
  record Copy(@Nullable String alias) implements Step {}

  record Project(List<Expr> exprs) implements Step {}

  /** Adds columns at the end. One that replaces another moves there, unless {@code inPlace}. */
  record WithColumns(List<Alias> exprs, boolean inPlace) implements Step {}

  record Drop(List<ColumnRef> exprs) implements Step {}

  record Rename(ColumnRef column, String name) implements Step {
    @Override
    public List<Expr> exprs() {
      return List.of(column);
    }
  }

  record RenameAll(List<String> names) implements Step {}

  record Filter(Expr condition) implements Step {
    @Override
    public List<Expr> exprs() {
      return List.of(condition);
    }
  }

  record Sort(List<SortOrder> exprs) implements Step {}

  record Limit(long rows) implements Step {}

  /** Keeps one row for each value of the keys, or of all columns if there are no keys. */
  record Distinct(List<ColumnRef> exprs) implements Step {}

  /** The size is SQL: a percentage, or {@code n ROWS}. */
  record Sample(String size) implements Step {
    /** Snowflake's limit for a sample of a fixed size. */
    private static final long MAX_ROWS = 1_000_000;

    public static Step ofRows(long rows) {
      if (rows < 0 || rows > MAX_ROWS) {
        throw new IllegalArgumentException("A sample has 0 to 1,000,000 rows, not " + rows + ".");
      }
      return new Sample(rows + " ROWS");
    }

    public static Step ofFraction(double fraction) {
      if (!(fraction >= 0 && fraction <= 1)) {
        throw new IllegalArgumentException("A probability is from 0 to 1, not " + fraction + ".");
      }
      return new Sample(BigDecimal.valueOf(fraction).movePointRight(2).toPlainString());
    }
  }

  record Aggregate(Grouping grouping, List<Expr> aggregates) implements Step {
    @Override
    public List<Expr> exprs() {
      return concat(grouping.keys(), aggregates);
    }
  }

  record Pivot(Expr aggregate, Expr column, List<Expr> values) implements Step {
    @Override
    public List<Expr> exprs() {
      return concat(List.of(aggregate, column), values);
    }
  }

  /** A set operation. The operator is SQL. */
  record Combine(String operator, boolean byName) implements Step {}

  /** A join on a condition. */
  record Join(From.Link link, Expr condition) implements Step {
    @Override
    public List<Expr> exprs() {
      return List.of(condition);
    }
  }

  /** A join on equal columns: those that are named, or all common ones for null. */
  record JoinUsing(From.Link link, @Nullable List<ColumnRef> columns) implements Step {}

  /**
   * A table function, alone or called for each row of an input. As the source of a star, it stands
   * for the function's columns.
   *
   * @param kept the function's columns to keep, or null for all
   */
  record CallTable(
      Call call, List<Expr> partitionBy, List<Expr> orderBy, @Nullable List<String> kept)
      implements Step, Relation {
    @Override
    public List<Expr> exprs() {
      return concat(List.of(call), concat(partitionBy, orderBy));
    }
  }

  private static List<Expr> concat(List<Expr> first, List<Expr> second) {
    List<Expr> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
