package dev.snowtag.core;

import dev.snowtag.core.internal.compile.Compiler;
import dev.snowtag.core.internal.compile.Compiler.Commands;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.SortOrder;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.jdbc.Explanation;
import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.internal.plan.Grouping;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.From.Link;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.tables.TableSaves;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.internal.values.Records;
import dev.snowtag.core.internal.values.TextTable;
import dev.snowtag.core.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that Snowflake computes when an action, such as {@link #collect}, asks for them. Immutable:
 * each transformation gives a new DataFrame and sends nothing.
 */
public class DataFrame implements Cloneable {
  private final Session session;
  private final Plan plan;
  private volatile @Nullable StructType schema;

  DataFrame(Session session, Plan plan) {
    this.session = session;
    this.plan = plan;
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
    return then(new Step.Rename(Column.reference(col), Identifiers.exact(newName)));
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
    Column.requireSome(columns, "select");
    return TableFunction.select(this, Column.exprs(columns));
  }

  public DataFrame select(String... columnNames) {
    return select(Column.allNamed(columnNames));
  }

  /** Leaves columns out. A name that no column has is ignored. */
  public DataFrame drop(Column... columns) {
    return then(new Step.Drop(Column.references(columns)));
  }

  public DataFrame drop(String... columnNames) {
    return drop(Column.allNamed(columnNames));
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
    Column.requireSome(sortExprs, "sort");
    return then(new Step.Sort(Column.exprs(sortExprs).stream().map(SortOrder::of).toList()));
  }

  /** Sorts by columns' names, ascending. */
  public DataFrame sort(String first, String... remaining) {
    return sort(
        Column.allNamed(
            Stream.concat(Stream.of(first), Arrays.stream(remaining)).toArray(String[]::new)));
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
    return then(new Step.Distinct(Column.references(Column.allNamed(colNames))));
  }

  /** This many rows at random, or all if there are fewer. */
  public DataFrame sample(long num) {
    return then(Step.Sample.ofRows(num));
  }

  /** Each row with this probability, from 0 to 1. */
  public DataFrame sample(double probabilityFraction) {
    return then(Step.Sample.ofFraction(probabilityFraction));
  }

  /** Deals the rows out at random, in shares like the weights. It caches them first. */
  public DataFrame[] randomSplit(double[] weights) {
    return session
        .runner()
        .action("randomSplit", () -> DataFrameStatFunctions.split(this, weights));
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

  /** The distinct rows of both, matching columns by position. */
  public DataFrame union(DataFrame other) {
    return with(other, new Step.Combine("UNION", false));
  }

  /** All rows of both, matching columns by position. */
  public DataFrame unionAll(DataFrame other) {
    return with(other, new Step.Combine("UNION ALL", false));
  }

  /** The distinct rows of both, matching columns by name. */
  public DataFrame unionByName(DataFrame other) {
    return with(other, new Step.Combine("UNION", true));
  }

  /** All rows of both, matching columns by name. */
  public DataFrame unionAllByName(DataFrame other) {
    return with(other, new Step.Combine("UNION ALL", true));
  }

  /** The distinct rows that are in both. */
  public DataFrame intersect(DataFrame other) {
    return with(other, new Step.Combine("INTERSECT", false));
  }

  /** The distinct rows that are not in the other. */
  public DataFrame except(DataFrame other) {
    return with(other, new Step.Combine("EXCEPT", false));
  }

  /** Every pair of rows, like {@link #crossJoin}. */
  public DataFrame join(DataFrame right) {
    return crossJoin(right);
  }

  public DataFrame join(DataFrame right, String usingColumn) {
    return join(right, new String[] {usingColumn});
  }

  public DataFrame join(DataFrame right, String[] usingColumns) {
    return join(right, usingColumns, "inner");
  }

  /**
   * Joins on equal columns, which come first in the result, once.
   *
   * @param joinType {@code inner}, {@code left}, {@code right}, {@code full}, {@code semi}, {@code
   *     anti} or {@code cross}
   */
  public DataFrame join(DataFrame right, String[] usingColumns, String joinType) {
    List<ColumnRef> keys = Column.references(Column.allNamed(usingColumns));
    return with(right, new Step.JoinUsing(Link.named(joinType), keys));
  }

  public DataFrame join(DataFrame right, Column joinExpr) {
    return join(right, joinExpr, "inner");
  }

  /**
   * Joins on a condition. Where both sides have a name, {@code left.col(name)} and {@code
   * right.col(name)} tell the two apart, here and in later steps.
   */
  public DataFrame join(DataFrame right, Column joinExpr, String joinType) {
    if (plan().equals(right.plan())) {
      throw new IllegalArgumentException(
          "A condition cannot tell a DataFrame from itself. Join it to its clone().");
    }
    return with(right, new Step.Join(Link.named(joinType), joinExpr.expr()));
  }

  /** Every pair of rows. */
  public DataFrame crossJoin(DataFrame right) {
    return with(right, new Step.JoinUsing(Link.CROSS, List.of()));
  }

  public DataFrame naturalJoin(DataFrame right) {
    return naturalJoin(right, "inner");
  }

  /** Joins on all the columns that both sides have. */
  public DataFrame naturalJoin(DataFrame right, String joinType) {
    return with(right, new Step.JoinUsing(Link.named(joinType), null));
  }

  public DataFrame join(TableFunction func, Column... args) {
    return join(func.call(args));
  }

  public DataFrame join(TableFunction func, Column[] args, Column[] partitionBy, Column[] orderBy) {
    return join(func.call(args), partitionBy, orderBy);
  }

  public DataFrame join(TableFunction func, Map<String, Column> args) {
    return join(func.call(args));
  }

  public DataFrame join(
      TableFunction func, Map<String, Column> args, Column[] partitionBy, Column[] orderBy) {
    return join(func.call(args), partitionBy, orderBy);
  }

  /** Joins each row to the rows that a table function gives for it. */
  public DataFrame join(Column func) {
    return join(func, new Column[0], new Column[0]);
  }

  /** As {@link #join(Column)}, with each partition's rows going to one instance, in order. */
  public DataFrame join(Column func, Column[] partitionBy, Column[] orderBy) {
    return then(TableFunction.step(this, TableFunction.callOf(func), partitionBy, orderBy));
  }

  /** Joins each row to the members of its array or object: see {@link TableFunctions#flatten}. */
  public DataFrame flatten(Column input) {
    return join(TableFunctions.flatten(input));
  }

  /** See {@link TableFunctions#flatten(Column, String, boolean, boolean, String)}. */
  public DataFrame flatten(
      Column input, String path, boolean outer, boolean recursive, String mode) {
    return join(TableFunctions.flatten(input, path, outer, recursive, mode));
  }

  private DataFrame with(DataFrame other, Step step) {
    return new DataFrame(session, Plan.of(step, plan, planOf(other)));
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
    return session.runner().action("collect", () -> Row.readAll(open()));
  }

  /** The rows as they arrive, in little memory. The iterator is also {@link AutoCloseable}. */
  public Iterator<Row> toLocalIterator() {
    return session.runner().action("toLocalIterator", () -> Row.iterator(open()));
  }

  /** The rows as records: the component {@code orderId} is read from ORDER_ID or ORDERID. */
  public <R extends Record> List<R> collect(Class<R> type) {
    return readRecords("collect", type, RowCursor::readAll);
  }

  /** The rows as records, as they arrive. The iterator is also {@link AutoCloseable}. */
  public <R extends Record> Iterator<R> toLocalIterator(Class<R> type) {
    return readRecords("toLocalIterator", type, RowCursor::iterator);
  }

  private <R extends Record, T> T readRecords(
      String action,
      Class<R> type,
      BiFunction<RowCursor, Function<@Nullable Object[], R>, T> read) {
    Records<R> records = new Records<>(type);
    return session
        .runner()
        .action(
            action,
            () -> {
              RowCursor rows = open();
              try {
                return read.apply(rows, records.reader(rows.schema()));
              } catch (RuntimeException failure) {
                rows.close();
                throw failure;
              }
            });
  }

  private RowCursor open() {
    return session.runner().open(toStatement());
  }

  /** A command takes no LIMIT, and reading its result again would cost a request. */
  private RowCursor openFirst(int n) {
    return (n < 0 || plan.step() instanceof Step.Command ? this : limit(n)).open();
  }

  private static Stream<Row> first(RowCursor rows, int n) {
    return Arrays.stream(Row.readAll(rows)).limit(n < 0 ? Long.MAX_VALUE : n);
  }

  public long count() {
    return session.runner().action("count", () -> counted().collect()[0].getLong(0));
  }

  final DataFrame counted() {
    return groupBy(new Column[0]).count();
  }

  /** Whether there are no rows. Snowflake can stop at the first. */
  public boolean isEmpty() {
    return session.runner().action("isEmpty", () -> limit(1).count() == 0);
  }

  public Optional<Row> first() {
    return Arrays.stream(first(1)).findFirst();
  }

  /** The first rows, or all if {@code n} is negative. */
  public Row[] first(int n) {
    return session.runner().action("first", () -> first(openFirst(n), n).toArray(Row[]::new));
  }

  /** Prints the first ten rows. */
  public void show() {
    show(10);
  }

  public void show(int n) {
    show(n, true);
  }

  public void show(boolean truncate) {
    show(10, truncate);
  }

  /** Prints the first rows, with each value whole, or else cut to 50 characters. */
  public void show(int n, boolean truncate) {
    show(n, truncate ? 50 : Integer.MAX_VALUE);
  }

  /** Prints the first rows, with each value cut to {@code maxWidth} characters. */
  public void show(int n, int maxWidth) {
    System.out.println(
        session
            .runner()
            .action(
                "show",
                () -> {
                  RowCursor rows = openFirst(n);
                  return TextTable.format(
                      rows.schema(), first(rows, n).map(Row::toList).toList(), maxWidth);
                }));
  }

  /** Prints the SQL, and Snowflake's plan for it. */
  public void explain() {
    System.out.println(
        session.runner().action("explain", () -> Explanation.of(session.runner(), plan)));
  }

  /** Computes the rows now, into a temporary table that goes with the session. */
  public HasCachedResult cacheResult() {
    String table =
        session.runner().action("cacheResult", () -> TableSaves.cache(session.runner(), plan));
    return new HasCachedResult(session, Plan.of(new Step.Table(table)));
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
    String view = Identifiers.objectName(name);
    session
        .runner()
        .perform(action, () -> TableSaves.createView(session.runner(), plan, view, temporary));
  }
}
