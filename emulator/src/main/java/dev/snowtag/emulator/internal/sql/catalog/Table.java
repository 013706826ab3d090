package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view.
 *
 * @param name with its database and schema
 * @param storage the DuckDB table that holds a table's rows, with its columns in order; for a view,
 *     empty
 * @param viewQuery a view's query in Snowflake's SQL, translated anew at each use
 * @param altered when its definition or its rows last changed
 */
public record Table(
    ObjectName name,
    Lifetime lifetime,
    List<TableColumn> columns,
    String storage,
    @Nullable String viewQuery,
    @Nullable String comment,
    String owner,
    Instant created,
    AtomicReference<Instant> altered) {

  /** How long a table lives. Only {@code TEMPORARY} differs in the emulator. */
  public enum Lifetime {
    PERMANENT,
    TRANSIENT,
    TEMPORARY
  }

  public Table {
    columns = List.copyOf(columns);
  }

  public boolean isView() {
    return viewQuery != null;
  }

  public Optional<TableColumn> column(String columnName) {
    return columns.stream().filter(column -> column.name().equals(columnName)).findFirst();
  }

  public Table withName(ObjectName newName) {
    return new Table(
        newName, lifetime, columns, storage, viewQuery, comment, owner, created, altered);
  }

  public Table withColumns(List<TableColumn> newColumns) {
    return new Table(
        name, lifetime, newColumns, storage, viewQuery, comment, owner, created, altered);
  }

  public Table withComment(@Nullable String newComment) {
    return new Table(
        name, lifetime, columns, storage, viewQuery, newComment, owner, created, altered);
  }
}
