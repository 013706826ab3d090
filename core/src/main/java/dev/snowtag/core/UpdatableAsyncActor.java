package dev.snowtag.core;

import static dev.snowtag.core.Updatable.required;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes of an {@link Updatable}, as jobs. */
public final class UpdatableAsyncActor extends DataFrameAsyncActor {
  private final Updatable table;

  UpdatableAsyncActor(Updatable table) {
    super(table);
    this.table = table;
  }

  public TypedAsyncJob<UpdateResult> update(Map<Column, Column> assignments) {
    return runUpdate(assignments, null, null);
  }

  public TypedAsyncJob<UpdateResult> update(Map<Column, Column> assignments, Column condition) {
    return runUpdate(assignments, required(condition), null);
  }

  public TypedAsyncJob<UpdateResult> update(
      Map<Column, Column> assignments, Column condition, DataFrame sourceData) {
    return runUpdate(assignments, required(condition), required(sourceData));
  }

  public TypedAsyncJob<UpdateResult> updateColumn(Map<String, Column> assignments) {
    return runUpdate(Updatable.byName(assignments), null, null);
  }

  public TypedAsyncJob<UpdateResult> updateColumn(
      Map<String, Column> assignments, Column condition) {
    return runUpdate(Updatable.byName(assignments), required(condition), null);
  }

  public TypedAsyncJob<UpdateResult> updateColumn(
      Map<String, Column> assignments, Column condition, DataFrame sourceData) {
    return runUpdate(Updatable.byName(assignments), required(condition), required(sourceData));
  }

  public TypedAsyncJob<DeleteResult> delete() {
    return runDelete(null, null);
  }

  public TypedAsyncJob<DeleteResult> delete(Column condition) {
    return runDelete(required(condition), null);
  }

  public TypedAsyncJob<DeleteResult> delete(Column condition, DataFrame sourceData) {
    return runDelete(required(condition), required(sourceData));
  }

  private TypedAsyncJob<UpdateResult> runUpdate(
      Map<Column, Column> assignments, @Nullable Column condition, @Nullable DataFrame source) {
    return TypedAsyncJob.start(
        table.session().runner(),
        "update",
        () -> Updatable.updateSql(table, assignments, condition, source),
        UpdateResult::new);
  }

  private TypedAsyncJob<DeleteResult> runDelete(
      @Nullable Column condition, @Nullable DataFrame source) {
    return TypedAsyncJob.start(
        table.session().runner(),
        "delete",
        () -> Updatable.deleteSql(table, condition, source),
        DeleteResult::new);
  }
}
