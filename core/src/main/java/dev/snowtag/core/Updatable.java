package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.plan.TableChange;
import dev.snowtag.core.internal.plan.TableChange.Kind;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.tables.TableChanges;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table: a DataFrame whose rows can also be changed. Each change runs at once. */
public final class Updatable extends DataFrame {
  Updatable(Session session, Plan table) {
    super(session, table);
  }

  /** Sets columns in every row. */
  public UpdateResult update(Map<Column, Column> assignments) {
    return runUpdate(assignments, null, null);
  }

  /** Sets columns in the rows that meet the condition. */
  public UpdateResult update(Map<Column, Column> assignments, Column condition) {
    return runUpdate(assignments, required(condition), null);
  }

  /** Sets columns in the rows that match a row of the source, which the values may read. */
  public UpdateResult update(
      Map<Column, Column> assignments, Column condition, DataFrame sourceData) {
    return runUpdate(assignments, required(condition), required(sourceData));
  }

  /** As {@link #update(Map)}, with the columns by name. */
  public UpdateResult updateColumn(Map<String, Column> assignments) {
    return runUpdate(byName(assignments), null, null);
  }

  public UpdateResult updateColumn(Map<String, Column> assignments, Column condition) {
    return runUpdate(byName(assignments), required(condition), null);
  }

  public UpdateResult updateColumn(
      Map<String, Column> assignments, Column condition, DataFrame sourceData) {
    return runUpdate(byName(assignments), required(condition), required(sourceData));
  }

  /** Deletes every row. */
  public DeleteResult delete() {
    return runDelete(null, null);
  }

  public DeleteResult delete(Column condition) {
    return runDelete(required(condition), null);
  }

  /** Deletes the rows that match a row of the source. */
  public DeleteResult delete(Column condition, DataFrame sourceData) {
    return runDelete(required(condition), required(sourceData));
  }

  /** Starts a merge. It runs when {@link MergeBuilder#collect} is called. */
  public MergeBuilder merge(DataFrame source, Column joinExpr) {
    return new MergeBuilder(this, planOf(source), joinExpr.expr(), List.of());
  }

  @Override
  public Updatable clone() {
    return new Updatable(session(), Plan.of(new Step.Copy(null), plan()));
  }

  @Override
  public UpdatableAsyncActor async() {
    return new UpdatableAsyncActor(this);
  }

  private UpdateResult runUpdate(
      Map<Column, Column> assignments, @Nullable Column condition, @Nullable DataFrame source) {
    QueryRunner runner = session().runner();
    return runner.action(
        "update",
        () -> new UpdateResult(runner.open(updateSql(this, assignments, condition, source))));
  }

  private DeleteResult runDelete(@Nullable Column condition, @Nullable DataFrame source) {
    QueryRunner runner = session().runner();
    return runner.action(
        "delete", () -> new DeleteResult(runner.open(deleteSql(this, condition, source))));
  }

  /** A null that slipped in must not mean "every row". */
  static <T> T required(@Nullable T argument) {
    return Objects.requireNonNull(argument, "The condition or the source of a change is null.");
  }

  static Sql updateSql(
      Updatable table,
      Map<Column, Column> assignments,
      @Nullable Column condition,
      @Nullable DataFrame source) {
    return compile(table, assigning(Kind.UPDATE, condition, assignments), source);
  }

  static Sql deleteSql(Updatable table, @Nullable Column condition, @Nullable DataFrame source) {
    return compile(table, change(Kind.DELETE, condition, List.of(), List.of()), source);
  }

  static TableChange assigning(
      Kind kind, @Nullable Column condition, Map<Column, Column> assignments) {
    List<ColumnRef> columns = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    assignments.forEach(
        (column, value) -> {
          columns.add(Column.reference(column));
          values.add(value.expr());
        });
    return change(kind, condition, columns, values);
  }

  static TableChange change(
      Kind kind, @Nullable Column condition, List<ColumnRef> columns, List<Expr> values) {
    if (kind != Kind.DELETE && values.isEmpty()) {
      throw new IllegalArgumentException("An " + kind + " needs at least one value.");
    }
    return new TableChange(kind, condition == null ? null : condition.expr(), columns, values);
  }

  static Map<Column, Column> byName(Map<String, Column> assignments) {
    Map<Column, Column> byColumn = new LinkedHashMap<>();
    assignments.forEach((name, value) -> byColumn.put(Column.named(name, null), value));
    return byColumn;
  }

  private static Sql compile(Updatable table, TableChange change, @Nullable DataFrame source) {
    return TableChanges.change(
        table.session().runner(),
        table.plan(),
        source == null ? null : table.planOf(source),
        change);
  }
}
