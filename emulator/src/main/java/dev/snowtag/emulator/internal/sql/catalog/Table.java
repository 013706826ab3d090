package dev.snowtag.emulator.internal.sql.catalog;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view.
 *
 * @param name with its database and schema
 * @param storage the DuckDB table that holds a table's rows, with its columns in order; a view has
 *     no such table, and only its options go by this name
 * @param viewQuery a view's query in Snowflake's SQL, translated anew at each use
 * @param altered when its definition or its rows last changed
 * @param attachments its tags and policies, to read and to change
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
    AtomicReference<Instant> altered,
    Kind kind,
    Set<Attachment> attachments) {
  /** The owner of what no statement has created. */
  static final String USUAL_OWNER = "SYSADMIN";

  /** All but a {@code TABLE} are views in the emulator, and so always fresh. */
  public enum Kind {
    TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    DYNAMIC_TABLE;

    /** Takes a kind's keywords, if they come next. */
    public static @Nullable Kind accept(TokenCursor cursor) {
      if (cursor.accept("DYNAMIC", "ICEBERG", "TABLE")) {
        return DYNAMIC_TABLE;
      } else if (cursor.accept("ICEBERG", "TABLE")) {
        return TABLE;
      }
      return Arrays.stream(values())
          .filter(kind -> cursor.accept(kind.name().split("_", -1)))
          .findFirst()
          .orElse(null);
    }
  }

  /** How long a table lives. Only {@code TEMPORARY} differs in the emulator. */
  public enum Lifetime {
    PERMANENT,
    TRANSIENT,
    TEMPORARY
  }

  public Table {
    columns = List.copyOf(columns);
  }

  /** A plain table that nobody has altered. */
  public static Table of(ObjectName name, List<TableColumn> columns, String storage) {
    Instant now = Instant.now();
    return new Table(
        name,
        Lifetime.PERMANENT,
        columns,
        storage,
        null,
        null,
        USUAL_OWNER,
        now,
        new AtomicReference<>(now),
        Kind.TABLE,
        Set.of());
  }

  /** The start of a DuckDB statement that adds rows with a value for each column. */
  public String insertInto() {
    return "INSERT INTO " + storage + " " + storedColumns() + " ";
  }

  /** The columns' names in DuckDB, in parentheses. */
  public String storedColumns() {
    return columns.stream().map(TableColumn::storage).collect(joining(", ", "(", ")"));
  }

  public boolean isView() {
    return viewQuery != null;
  }

  public Optional<TableColumn> column(String columnName) {
    return columns.stream().filter(column -> column.name().equals(columnName)).findFirst();
  }

  public Table withName(ObjectName newName) {
    return with(newName, columns, comment);
  }

  public Table withColumns(List<TableColumn> newColumns) {
    return with(name, newColumns, comment);
  }

  public Table withComment(@Nullable String newComment) {
    return with(name, columns, newComment);
  }

  /** The same view, but for options, tags and policies that can change on their own. */
  public Table clonedAs(String newStorage) {
    Set<Attachment> own = ConcurrentHashMap.newKeySet();
    own.addAll(attachments);
    return new Table(
        name,
        lifetime,
        columns,
        newStorage,
        viewQuery,
        comment,
        owner,
        created,
        new AtomicReference<>(created),
        kind,
        own);
  }

  private Table with(ObjectName name, List<TableColumn> columns, @Nullable String comment) {
    return new Table(
        name,
        lifetime,
        columns,
        storage,
        viewQuery,
        comment,
        owner,
        created,
        altered,
        kind,
        attachments);
  }
}
