package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Attachment;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.catalog.Tracking;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Translates ALTER TABLE, ALTER VIEW and COMMENT, each from after its first keyword. */
final class Alteration {
  private final Translation translation;
  private final TokenCursor cursor;
  private final Catalog catalog;

  Alteration(Translation translation) {
    this.translation = translation;
    this.cursor = translation.cursor;
    this.catalog = translation.catalog();
  }

  Plan alter() {
    Table.Kind kind = Table.Kind.accept(cursor);
    if (kind == null) {
      throw Ddl.unsupportedKind("ALTER", cursor);
    }
    boolean ifExists = cursor.accept("IF", "EXISTS");
    ObjectName name = translation.qualify(translation.parser.objectName());
    Table table = catalog.find(name);
    if (table == null) {
      return missing(name, ifExists);
    }
    Ddl.requireKind(table, kind);
    Plan ofCheck = Checks.acceptChange(catalog.checksOf(table), cursor);
    if (ofCheck != null) {
      return ofCheck;
    } else if (cursor.accept("RENAME", "TO")) {
      return rename(table, translation.qualify(translation.parser.objectName()));
    } else if (cursor.peek(1).is("IMMUTABLE")) {
      throw SqlError.unsupported("IMMUTABLE WHERE");
    } else if (changesNothing(table)) {
      boolean secures = cursor.at("SET", "SECURE");
      skipRest();
      return become(
          "ALTER_TABLE",
          table,
          List.of(),
          List.of(),
          secures ? Map.of(StorageOptions.SECURE, "true") : Map.of());
    } else if (cursor.accept("UNSET") || cursor.at("DROP", "CLUSTERING")) {
      List<String> unset =
          cursor.accept("DROP", "CLUSTERING", "KEY")
              ? List.of(StorageOptions.CLUSTER_BY)
              : cursor.list(cursor::identifier);
      return Ddl.plan(
          "ALTER_TABLE",
          duck -> {
            unset.forEach(catalog.optionsOf(name)::remove);
            catalog.change(
                List.of(), List.of(unset.contains("COMMENT") ? table.withComment(null) : table));
            return Statuses.DONE;
          });
    } else if (cursor.accept("SET") || cursor.at("CLUSTER")) {
      TableDefinition definition = new TableDefinition(translation);
      definition.options();
      return become(
          "ALTER_TABLE",
          definition.comment == null ? table : table.withComment(definition.comment),
          List.of(),
          List.of(),
          definition.settings);
    } else if (table.isView() && !cursor.at("ALTER") && !cursor.at("MODIFY")) {
      throw Ddl.unsupportedKind("ALTER " + table.kind(), cursor);
    } else if (cursor.accept("SWAP", "WITH")) {
      return swap(table, translation.table(translation.parser.objectName()));
    } else if (cursor.accept("ADD")) {
      return add(table);
    } else if (cursor.accept("DROP")) {
      return drop(table);
    } else if (cursor.accept("RENAME", "COLUMN")) {
      return renameColumn(table);
    } else if (cursor.acceptAny("ALTER", "MODIFY")) {
      return modify(table);
    }
    throw Ddl.unsupportedKind("ALTER TABLE", cursor);
  }

  /**
   * Whether the action concerns only speed, schedules, measuring or a constraint that is not kept.
   */
  private boolean changesNothing(Table table) {
    return Stream.of("SUSPEND", "RESUME", "REFRESH", "RECLUSTER").anyMatch(cursor::at)
        || Stream.of("SEARCH OPTIMIZATION", "DATA METRIC")
            .anyMatch(it -> it.equals(cursor.peek(1).value() + " " + cursor.peek(2).value()))
        || ((!cursor.at("ADD") || table.isView()) && cursor.peek(1).is("CONSTRAINT"))
        || ((cursor.at("ALTER") || cursor.at("MODIFY"))
            && (cursor.peek(1).is("UNIQUE")
                || (!cursor.peek(1).is("COLUMN") && cursor.peek(2).is("KEY"))))
        || cursor.at("SET", "SECURE")
        || cursor.at("SET", "CONTACT");
  }

  /** CREATE OR ALTER TABLE: the rows stay, and the columns become those of the definition. */
  Plan toMatch(Table table, TableDefinition wanted) {
    List<String> steps = new ArrayList<>();
    List<TableColumn> columns = new ArrayList<>();
    for (TableColumn old : table.columns()) {
      TableColumn column =
          wanted.columns.stream()
              .filter(it -> it.name().equals(old.name()))
              .findFirst()
              .orElse(null);
      if (column == null) {
        steps.add("DROP COLUMN " + old.storage());
        continue;
      } else if (!column.type().equals(old.type())) {
        retype(old, column.type(), steps);
      }
      steps.add("ALTER " + column.storage() + (column.nullable() ? " DROP" : " SET") + " NOT NULL");
      columns.add(old.sequence() == null ? column : column.withSequence(old.sequence()));
    }
    for (TableColumn column : wanted.columns) {
      if (table.column(column.name()).isEmpty()) {
        steps.addAll(addition(table, column));
        columns.add(column);
      }
    }
    if (!columns.stream()
        .map(TableColumn::name)
        .toList()
        .equals(wanted.columns.stream().map(TableColumn::name).toList())) {
      throw SqlError.compilation(
          ErrorCode.INVALID_COLUMN_LIST,
          "CREATE OR ALTER cannot reorder columns, and adds them only at the end.");
    }
    return become(
        "CREATE_TABLE",
        table.withColumns(columns).withComment(wanted.comment),
        steps,
        List.of(),
        wanted.settings);
  }

  Plan comment() {
    boolean ifExists = cursor.accept("IF", "EXISTS");
    cursor.expect("ON");
    boolean ofColumn = cursor.at("COLUMN");
    if (!cursor.accept("COLUMN") && Table.Kind.accept(cursor) == null) {
      throw Ddl.unsupportedKind("COMMENT ON", cursor);
    }
    ObjectName written = translation.parser.objectName();
    List<String> parts = written.parts();
    ObjectName name =
        translation.qualify(
            ofColumn && parts.size() > 1
                ? new ObjectName(parts.subList(0, parts.size() - 1))
                : written);
    Table table = catalog.find(name);
    if (table == null) {
      return missing(name, ifExists);
    }
    cursor.expect("IS");
    String text = cursor.comment();
    if (!ofColumn) {
      return become("COMMENT", table.withComment(text), List.of());
    }
    TableColumn column = column(table, written.name());
    return become("COMMENT", replaced(table, column, column.withComment(text)), List.of());
  }

  private Plan missing(ObjectName name, boolean ifExists) {
    if (!ifExists) {
      throw SqlError.doesNotExist("Table", name);
    }
    skipRest();
    return Ddl.plan("ALTER_TABLE", duck -> Statuses.DONE);
  }

  private Plan rename(Table table, ObjectName newName) {
    return Ddl.plan(
        table.isView() ? "RENAME_VIEW" : "RENAME_TABLE",
        duck -> {
          if (!catalog.addIfAbsent(table.withName(newName))) {
            throw SqlError.alreadyExists(newName);
          }
          catalog.change(List.of(table), List.of());
          return Statuses.DONE;
        });
  }

  private Plan swap(Table first, Table second) {
    if ((first.lifetime() == Table.Lifetime.TEMPORARY)
        != (second.lifetime() == Table.Lifetime.TEMPORARY)) {
      throw SqlError.compilation(
          ErrorCode.WRONG_OBJECT_KIND, "A temporary table can be swapped only with another.");
    }
    return Ddl.plan(
        "ALTER_TABLE",
        duck -> {
          catalog.change(
              List.of(), List.of(first.withName(second.name()), second.withName(first.name())));
          return Statuses.DONE;
        });
  }

  private Plan add(Table table) {
    cursor.accept("COLUMN");
    TableDefinition definition = new TableDefinition(translation);
    definition.columns.addAll(table.columns());
    boolean parenthesized = cursor.accept("(");
    definition.addedElements();
    if (parenthesized) {
      cursor.expect(")");
    }
    List<TableColumn> added =
        definition.columns.subList(table.columns().size(), definition.columns.size());

    if (!definition.checks.isEmpty()) {
      if (!added.isEmpty()) {
        throw SqlError.unsupported("adding a column with a CHECK");
      }
      return Checks.add(table, definition.checks, translation);
    }
    List<String> steps = new ArrayList<>();
    added.forEach(column -> steps.addAll(addition(table, column)));
    for (TableColumn old : table.columns()) {
      if (old.nullable() && !definition.columns.get(table.columns().indexOf(old)).nullable()) {
        steps.add("ALTER " + old.storage() + " SET NOT NULL");
      }
    }
    return become(
        "ALTER_TABLE_ADD_COLUMN",
        table.withColumns(definition.columns),
        steps,
        definition.attachments,
        definition.settings);
  }

  private List<String> addition(Table table, TableColumn column) {
    if (column.type().is(SqlType.Kind.NULL)) {
      throw cursor.unexpected();
    } else if (column.sequence() != null) {
      throw SqlError.unsupported("adding an identity column");
    }
    Value initial =
        column.defaultValue() == null
            ? Value.NULL
            : translation.inside(table.name(), column.defaultValue()).constant();
    String add =
        "ADD COLUMN %s %s DEFAULT (%s)"
            .formatted(
                column.storage(), column.type().storage(), Target.assigned(initial, column).sql());
    return column.nullable()
        ? List.of(add)
        : List.of(add, "ALTER " + column.storage() + " SET NOT NULL");
  }

  private Plan drop(Table table) {
    if (cursor.accept("PRIMARY", "KEY")) {
      cursor.acceptAny("CASCADE", "RESTRICT");
      return become(
          "ALTER_TABLE",
          table.withColumns(table.columns().stream().map(TableColumn::outsidePrimaryKey).toList()),
          List.of());
    } else if (new TableDefinition(translation).atConstraint()) {
      skipRest();
      return become("ALTER_TABLE", table, List.of());
    }
    cursor.accept("COLUMN");
    boolean ifExists = cursor.accept("IF", "EXISTS");
    List<TableColumn> columns = new ArrayList<>(table.columns());
    List<String> steps = new ArrayList<>();
    for (String name : cursor.list(translation.parser::identifier)) {
      if (!ifExists || table.column(name).isPresent()) {
        columns.remove(column(table, name));
        steps.add("DROP COLUMN " + column(table, name).storage());
      }
    }
    return become("ALTER_TABLE_DROP_COLUMN", table.withColumns(columns), steps);
  }

  private Plan renameColumn(Table table) {
    TableColumn old = column(table, cursor.identifier());
    cursor.expect("TO");
    TableColumn renamed = old.withName(translation.parser.identifier());
    return become(
        "RENAME_COLUMN",
        replaced(table, old, renamed),
        List.of("RENAME COLUMN " + old.storage() + " TO " + renamed.storage()),
        table.attachments().stream()
            .filter(it -> it.column().equals(old.name()))
            .map(it -> new Attachment(it.kind(), it.name(), renamed.name(), it.value()))
            .toList(),
        Map.of());
  }

  private Plan modify(Table original) {
    boolean parenthesized = cursor.accept("(");
    Table table = original;
    List<String> steps = new ArrayList<>();
    do {
      cursor.accept("COLUMN");
      TableColumn old = column(table, cursor.identifier());
      table = replaced(table, old, modified(old, steps));
    } while (cursor.accept(","));
    if (parenthesized) {
      cursor.expect(")");
    }
    if (table.isView() && !steps.isEmpty()) {
      throw Ddl.wrongKind(table, Table.Kind.TABLE);
    }
    return become("ALTER_TABLE_MODIFY_COLUMN", table, steps);
  }

  private TableColumn modified(TableColumn column, List<String> steps) {
    if (cursor.accept("COMMENT")) {
      return column.withComment(cursor.comment());
    } else if (cursor.accept("UNSET", "COMMENT")) {
      return column.withComment(null);
    } else if (cursor.accept("DROP", "DEFAULT")) {
      return column.withoutDefault();
    } else if (cursor.accept("SET", "DEFAULT")) {
      int start = cursor.position();
      translation.constant();
      if (!cursor.peek(-1).is("NEXTVAL")
          || !String.valueOf(column.defaultValue()).matches("(?i).*\\.NEXTVAL")) {
        throw SqlError.unsupported("SET DEFAULT other than from one sequence to another");
      }
      return column.withDefault(cursor.textFrom(start));
    }
    boolean nullable = cursor.accept("DROP", "NOT", "NULL");
    if (nullable || cursor.accept("SET", "NOT", "NULL") || cursor.accept("NOT", "NULL")) {
      steps.add("ALTER " + column.storage() + (nullable ? " DROP" : " SET") + " NOT NULL");
      return column.withNullable(nullable);
    }
    cursor.accept("SET", "DATA");
    cursor.accept("TYPE");
    return retype(column, SqlType.parse(cursor), steps);
  }

  private static TableColumn retype(TableColumn column, SqlType to, List<String> steps) {
    SqlType from = column.type();
    if (from.kind() != to.kind()
        || from.scale() != to.scale()
        || (!to.isNumeric() && to.precision() < from.precision())) {
      throw SqlError.compilation(
          ErrorCode.CANNOT_CHANGE_TYPE,
          "cannot change column " + column.name() + " from type " + from + " to " + to);
    }
    steps.add("ALTER " + column.storage() + " TYPE " + to.storage());
    return column.withType(to);
  }

  private Plan become(String queryType, Table changed, List<String> steps) {
    return become(queryType, changed, steps, List.of(), Map.of());
  }

  /** Runs DuckDB's alterations, all or none, and then puts the new definition in the catalog. */
  private Plan become(
      String queryType,
      Table changed,
      List<String> steps,
      Collection<Attachment> attached,
      Map<String, String> options) {
    TableDefinition.requireDistinctNames(changed.columns());
    Checks.requireColumns(changed, translation);
    return Ddl.plan(
        queryType,
        duck -> {
          Connection connection = duck.getConnection();
          duck.execute("BEGIN");
          try {
            for (String step : steps) {
              duck.execute("ALTER TABLE " + changed.storage() + " " + step);
              Tracking tracking = catalog.tracked().get(changed.storage());
              for (String copy :
                  tracking == null || step.endsWith("NOT NULL")
                      ? Set.<String>of()
                      : tracking.copies) {
                duck.execute("ALTER TABLE " + copy + " " + step);
              }
            }
          } catch (SQLException failure) {
            // DuckDB closes a statement that fails.
            try (Statement other = connection.createStatement()) {
              other.execute("ROLLBACK");
            }
            throw failure;
          }
          duck.execute("COMMIT");
          changed.attachments().addAll(attached);
          catalog.optionsOf(changed).putAll(options);
          catalog.change(List.of(), List.of(changed));
          return Statuses.DONE;
        });
  }

  private static Table replaced(Table table, TableColumn old, TableColumn changed) {
    return table.withColumns(
        table.columns().stream().map(column -> column.equals(old) ? changed : column).toList());
  }

  private TableColumn column(Table table, String name) {
    return table
        .column(name)
        .orElseThrow(
            () -> translation.invalidIdentifier(ObjectName.of(name), cursor.peek().start()));
  }

  private void skipRest() {
    while (!cursor.atEnd()) {
      cursor.next();
    }
  }
}
