package dev.snowtag.core;

import dev.snowtag.core.internal.compile.Compiler;
import dev.snowtag.core.internal.compile.Compiler.Commands;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.plan.Grouping;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rows that Snowflake computes when an action, such as {@link #collect}, asks for them. Immutable:
 * each transformation gives a new DataFrame and sends nothing.
 */
public class DataFrame extends Combining implements Cloneable {
  private final Session session;
  private final Plan plan;
  private volatile @Nullable StructType schema;

  DataFrame(Session session, Plan plan) {
    this.session = session;
    this.plan = plan;
  }

  @Override
  final DataFrame self() {
    return this;
  }

  final Session session() {
    return session;
  }

  final Plan plan() {
    return plan;
  }

  final Relation asRelation() {
    return plan;
  }

  final DataFrame then(Step step) {
    return new DataFrame(session, Plan.of(step, plan));
  }

  /** The plan of a DataFrame that is to run in the same statement as this one. */
  final Plan planOf(DataFrame other) {
    if (!other.session.equals(session)) {
      throw new IllegalArgumentException(
          "The two DataFrames are of different sessions, in which one name may mean two tables.");
    }
    return other.plan;
  }

  /**
   * A query for these rows as they are now, for a statement that stores them. Call it in an action.
   */
  final Sql toSql() {
    return Compiler.forEmbedding(plan, session.runner().fresh(), Commands.RUN);
  }

  /** The statement whose result is these rows. Call it in an action. */
  final Sql toStatement() {
    return Compiler.forReading(plan, session.runner(), Commands.RUN);
  }

  /** The names and types of the columns. It asks Snowflake at most once, and computes no rows. */
  public StructType schema() {
    StructType known = schema;
    if (known == null) {
      known = session.runner().action("schema", () -> Compiler.schema(plan, session.runner()));
      schema = known;
    }
    return known;
  }

  /** A column of this DataFrame, or all for {@code *}. It can be told apart after a join. */
  public Column col(String colName) {
    return Column.named(colName, plan);
  }

  private Column[] cols(String[] names) {
    return Arrays.stream(names).map(this::col).toArray(Column[]::new);
  }

  /** The same rows, whose columns {@code col("alias.column")} can also name. */
  public DataFrame alias(String alias) {
    return then(new Step.Copy(alias));
  }

  /** The same rows as a DataFrame of its own, for the other side of a self-join. */
  @Override
  public DataFrame clone() {
    return then(new Step.Copy(null));
  }

  /** Renames all columns, in order. */
  public DataFrame toDF(String... colNames) {
    return then(new Step.RenameAll(Arrays.stream(colNames).map(Identifiers::exact).toList()));
  }

  public DataFrame rename(String newName, Column col) {
    return then(new Step.Rename(Arguments.reference(col), Identifiers.exact(newName)));
  }

  /** Adds a column at the end, and drops any other of that name. */
  public DataFrame withColumn(String colName, Column col) {
    return then(new Step.WithColumns(List.of((Alias) col.as(colName).expr()), false));
  }

  public DataFrame withColumns(String[] colNames, Column[] values) {
    if (colNames.length != values.length) {
      throw new IllegalArgumentException(
          "withColumns got " + colNames.length + " names for " + values.length + " values.");
    }
    List<Alias> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < values.length; i++) {
      columns.add((Alias) values[i].as(colNames[i]).expr());
      if (!names.add(columns.get(i).name())) {
        throw new IllegalArgumentException("withColumns got the name " + colNames[i] + " twice.");
      }
    }
    return then(new Step.WithColumns(columns, false));
  }

  public DataFrame select(Column... columns) {
    Arguments.requireSome(columns, "select");
    return TableCalls.select(this, Column.exprs(columns));
  }

  public DataFrame select(String... columnNames) {
    return select(Arguments.named(columnNames));
  }

  /** Leaves columns out. A name that no column has is ignored. */
  public DataFrame drop(Column... columns) {
    return then(new Step.Drop(Arguments.references(columns)));
  }

  public DataFrame drop(String... columnNames) {
    return drop(Arguments.named(columnNames));
  }

  public DataFrame filter(Column condition) {
    return then(new Step.Filter(condition.expr()));
  }

  /** The same as {@link #filter}. */
  public DataFrame where(Column condition) {
    return filter(condition);
  }

  /** Sorts. The order holds through later filters, limits and changes of columns. */
  public DataFrame sort(Column... sortExprs) {
    Arguments.requireSome(sortExprs, "sort");
    return then(new Step.Sort(Column.exprs(sortExprs).stream().map(SortOrder::of).toList()));
  }

  public DataFrame limit(int n) {
    if (n < 0) {
      throw new IllegalArgumentException("A limit cannot be negative: " + n + ".");
    }
    return then(new Step.Limit(n));
  }

  public DataFrame distinct() {
    return dropDuplicates();
  }

  /** Keeps one row for each value of the columns: the first, if the rows are sorted. */
  public DataFrame dropDuplicates(String... colNames) {
    return then(new Step.Distinct(Arguments.references(Arguments.named(colNames))));
  }

  /** This many rows at random, or all if there are fewer. */
  public DataFrame sample(long num) {
    return then(Sampling.ofRows(num));
  }

  /** Each row with this probability, from 0 to 1. */
  public DataFrame sample(double probabilityFraction) {
    return then(Sampling.ofFraction(probabilityFraction));
  }

  /** Deals the rows out at random, in shares like the weights. It caches them first. */
  public DataFrame[] randomSplit(double[] weights) {
    return session.runner().action("randomSplit", () -> Sampling.split(this, weights));
  }

  /** Aggregates all rows into one. */
  public DataFrame agg(Column... exprs) {
    return groupBy(new Column[0]).agg(exprs);
  }

  public RelationalGroupedDataFrame groupBy(Column... cols) {
    return RelationalGroupedDataFrame.of(this, Grouping.Kind.PLAIN, cols);
  }

  public RelationalGroupedDataFrame groupBy(String... colNames) {
    return groupBy(cols(colNames));
  }

  /** Groups by all the columns, then by all but the last, and so on down to none. */
  public RelationalGroupedDataFrame rollup(Column... cols) {
    return RelationalGroupedDataFrame.of(this, Grouping.Kind.ROLLUP, cols);
  }

  public RelationalGroupedDataFrame rollup(String... colNames) {
    return rollup(cols(colNames));
  }

  /** Groups by each subset of the columns. */
  public RelationalGroupedDataFrame cube(Column... cols) {
    return RelationalGroupedDataFrame.of(this, Grouping.Kind.CUBE, cols);
  }

  public RelationalGroupedDataFrame cube(String... colNames) {
    return cube(cols(colNames));
  }

  public RelationalGroupedDataFrame groupByGroupingSets(GroupingSets... sets) {
    return RelationalGroupedDataFrame.of(this, GroupingSets.grouping(sets));
  }

  /** Gives each of the column's values a column, and groups by all columns that are not used. */
  public RelationalGroupedDataFrame pivot(Column pivotColumn, @Nullable Object[] values) {
    return RelationalGroupedDataFrame.pivot(this, pivotColumn, values);
  }

  public RelationalGroupedDataFrame pivot(String pivotColumn, @Nullable Object[] values) {
    return pivot(Column.named(pivotColumn, null), values);
  }

  public DataFrameNaFunctions na() {
    return new DataFrameNaFunctions(this);
  }

  public DataFrameStatFunctions stat() {
    return new DataFrameStatFunctions(this);
  }

  public DataFrameWriter write() {
    return new DataFrameWriter(this);
  }

  /** The actions that return once Snowflake has taken the query. */
  public DataFrameAsyncActor async() {
    return new DataFrameAsyncActor(this);
  }

  public Row[] collect() {
    return session.runner().action("collect", () -> session.runner().rows(toStatement()));
  }

  /** The rows as they arrive, in little memory. The iterator is also {@link AutoCloseable}. */
  public Iterator<Row> toLocalIterator() {
    return session
        .runner()
        .action(
            "toLocalIterator", () -> session.runner().open(toStatement()).closedWhenAbandoned());
  }

  /** The rows as records: the component {@code orderId} is read from ORDER_ID or ORDERID. */
  public <R extends Record> List<R> collect(Class<R> type) {
    return RecordCursor.collect(this, type);
  }

  /** The rows as records, as they arrive. The iterator is also {@link AutoCloseable}. */
  public <R extends Record> Iterator<R> toLocalIterator(Class<R> type) {
    return RecordCursor.open(this, type);
  }

  public long count() {
    return session.runner().action("count", () -> counted().collect()[0].getLong(0));
  }

  final DataFrame counted() {
    return groupBy(new Column[0]).count();
  }

  public Optional<Row> first() {
    return Arrays.stream(first(1)).findFirst();
  }

  /** The first rows, or all if {@code n} is negative. */
  public Row[] first(int n) {
    return session.runner().action("first", () -> Preview.of(this, n).rows());
  }

  /** Prints the first ten rows. */
  public void show() {
    show(10);
  }

  public void show(int n) {
    show(n, 50);
  }

  /** Prints the first rows, with each value cut to {@code maxWidth} characters. */
  public void show(int n, int maxWidth) {
    System.out.println(session.runner().action("show", () -> Preview.of(this, n)).format(maxWidth));
  }

  /** Prints the SQL, and Snowflake's plan for it. */
  public void explain() {
    System.out.println(session.runner().action("explain", () -> Preview.explain(this)));
  }

  /** Computes the rows now, into a temporary table that goes with the session. */
  public HasCachedResult cacheResult() {
    QueryRunner runner = session.runner();
    return runner.action(
        "cacheResult",
        () -> {
          Sql query = toSql();
          Scratch.requireNoTransaction(session, "Caching needs a temporary table");
          String table = session.temporaryObjects().newName("TABLE");
          runner.execute(query.between("CREATE TEMPORARY TABLE " + table + " AS ", ""));
          return new HasCachedResult(session, Plan.of(new Step.Table(table)));
        });
  }

  public void createOrReplaceView(String viewName) {
    createView("createOrReplaceView", false, viewName);
  }

  public void createOrReplaceView(String[] multipartIdentifier) {
    createOrReplaceView(String.join(".", multipartIdentifier));
  }

  /** Makes a view that only this connection sees, and that ends with it. */
  public void createOrReplaceTempView(String viewName) {
    createView("createOrReplaceTempView", true, viewName);
  }

  public void createOrReplaceTempView(String[] multipartIdentifier) {
    createOrReplaceTempView(String.join(".", multipartIdentifier));
  }

  private void createView(String action, boolean temporary, String name) {
    String view = (temporary ? "TEMPORARY VIEW " : "VIEW ") + Identifiers.objectName(name);
    QueryRunner runner = session.runner();
    runner.perform(
        action,
        () -> {
          Sql query = Compiler.forEmbedding(plan, runner.fresh(), Commands.REFUSE);
          if (!temporary && TemporaryObjects.areUsedBy(query)) {
            throw new IllegalArgumentException(
                "The view would break when this session ends, as it reads cached or uploaded rows,"
                    + " or a temporary function or file format. Use saveAsTable or"
                    + " createOrReplaceTempView.");
          }
          Scratch.requireNoTransaction(session, "This makes a view");
          runner.execute(query.between("CREATE OR REPLACE " + view + " AS ", ""));
        });
  }
}
