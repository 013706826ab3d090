package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates CREATE and DROP of tables, views and sequences, each from after its first keyword. */
final class Ddl {
  static final List<Column> STATUS = List.of(new Column("status", SqlType.VARCHAR));

  /** Makes a change and returns its status. */
  interface Step {
    String run(Statement duck) throws SQLException;
  }

  private final Translation translation;
  private final TokenCursor cursor;
  private final Catalog catalog;
  private final TableDefinition definition;
  private boolean replace;
  private boolean orAlter;
  private boolean ifNotExists;

  Ddl(Translation translation) {
    this.translation = translation;
    this.cursor = translation.cursor;
    this.catalog = translation.catalog();
    this.definition = new TableDefinition(translation);
  }

  static Plan plan(String queryType, Step step) {
    return new Plan.Change(Plan.Kind.DDL, queryType, STATUS, duck -> List.of(step.run(duck)));
  }

  static SqlError unsupportedKind(String verb, TokenCursor cursor) {
    return cursor.peek().kind() == Token.Kind.WORD
        ? SqlError.unsupported(verb.replace('_', ' ') + " " + cursor.peek().value())
        : cursor.unexpected();
  }

  Plan create() {
    orAlter = cursor.accept("OR", "ALTER");
    replace = orAlter || cursor.accept("OR", "REPLACE");
    if (cursor.accept("SECURE")) {
      definition.settings.put(StorageOptions.SECURE, "true");
    }
    cursor.acceptAny("LOCAL", "GLOBAL", "SCOPED");
    Table.Lifetime lifetime =
        cursor.acceptAny("TEMP", "TEMPORARY", "VOLATILE")
            ? Table.Lifetime.TEMPORARY
            : cursor.accept("TRANSIENT") ? Table.Lifetime.TRANSIENT : Table.Lifetime.PERMANENT;
    if (cursor.at("ICEBERG") || cursor.at("DYNAMIC", "ICEBERG")) {
      definition.settings.put(StorageOptions.ICEBERG, "true");
    }
    Table.Kind kind = Table.Kind.accept(cursor);
    if (kind == Table.Kind.TABLE) {
      return createTable(nameAndColumns(), lifetime);
    } else if (kind != null) {
      return createView(nameAndColumns(), lifetime, kind);
    } else if (lifetime == Table.Lifetime.PERMANENT && cursor.accept("SEQUENCE")) {
      return createSequence(newName());
    }
    throw unsupportedKind(
        lifetime == Table.Lifetime.PERMANENT ? "CREATE" : "CREATE " + lifetime, cursor);
  }

  /** Snowflake takes IF NOT EXISTS on either side of the name. */
  private ObjectName newName() {
    ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
    ObjectName name = translation.qualify(translation.parser.objectName());
    ifNotExists |= cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifNotExists);
    return name;
  }

  private ObjectName nameAndColumns() {
    ObjectName name = newName();
    definition.options();
    if (cursor.accept("(")) {
      definition.elements();
      cursor.expect(")");
    }
    definition.options();
    if (definition.settings.containsKey(StorageOptions.ICEBERG)
        && !definition
            .settings
            .getOrDefault("CATALOG", "SNOWFLAKE")
            .equalsIgnoreCase("SNOWFLAKE")) {
      throw SqlError.unsupported("an Iceberg table in an external catalog");
    }
    return name;
  }

  private Plan createTable(ObjectName name, Table.Lifetime lifetime) {
    String queryType = "CREATE_TABLE";
    String contents = "";
    boolean clone = cursor.at("CLONE");
    if (definition.columns.isEmpty() && cursor.acceptAny("LIKE", "CLONE")) {
      Table original = translation.existing(translation.parser.objectName());
      if (cursor.at("AT") || cursor.at("BEFORE")) {
        throw SqlError.unsupported("Time Travel");
      } else if (clone && original.isView()) {
        throw SqlError.unsupported("CLONE of a " + original.kind());
      }
      definition.copyColumns(original, clone);
      if (clone) {
        definition.comment = original.comment();
        definition.settings.putAll(catalog.optionsOf(original.name()));
      }
      definition.options();
      contents = clone ? "FROM " + catalog.rowsOf(original) : "";
    } else if (cursor.accept("AS") || cursor.at("SELECT")) {
      queryType = "CREATE_TABLE_AS_SELECT";
      FromClause rows = translation.sources.rows(translation.query());
      adoptColumns(rows.fields().stream().map(Field::column).toList());
      List<Value> values = rows.values();
      contents =
          rows.select(
              IntStream.range(0, values.size())
                  .mapToObj(i -> Target.assigned(values.get(i), definition.columns.get(i)))
                  .toList());
    } else if (definition.columns.isEmpty()
        || definition.columns.stream().anyMatch(column -> column.type().is(SqlType.Kind.NULL))) {
      throw cursor.unexpected();
    }
    Table old = catalog.find(name, lifetime);
    if (orAlter && !(contents.isEmpty() && definition.checks.isEmpty())) {
      throw SqlError.unsupported("CREATE OR ALTER TABLE with rows or a CHECK");
    } else if (orAlter && old != null && !old.isView()) {
      return new Alteration(translation).toMatch(old, definition);
    }
    Table table = table(name, lifetime, null, Table.Kind.TABLE);
    String rows = contents;
    if (!rows.isEmpty()) {
      translation.context.accessed(table, Access.Kind.WRITE);
    }
    List<String> tests = Checks.tests(table, definition.checks, translation);
    return plan(queryType, duck -> add(table, rows, tests, duck));
  }

  private Plan createView(ObjectName name, Table.Lifetime lifetime, Table.Kind kind) {
    if (kind == Table.Kind.DYNAMIC_TABLE && cursor.accept("CLONE")) {
      return cloneDynamicTable(name, lifetime);
    } else if (!cursor.accept("AS")) {
      throw unsupportedKind("CREATE " + kind + " with", cursor);
    } else if (kind != Table.Kind.DYNAMIC_TABLE
        && definition.columns.stream().anyMatch(column -> !column.type().is(SqlType.Kind.NULL))) {
      throw SqlError.unsupported("a type in a view's list of columns");
    }
    int start = cursor.position();
    while (!cursor.atEnd()) {
      cursor.next();
    }
    String query = cursor.textFrom(start);
    int end = cursor.position();
    try {
      cursor.reset(start);
      translation.parser.query();
      cursor.expectEnd();
      adoptColumns(translation.inside(name, query).query().columns());
    } catch (SqlError e) {
      if (e.code() != ErrorCode.UNSUPPORTED) {
        throw e;
      }
      cursor.reset(end);
      // It is kept, and each query on it meets the same refusal.
      definition.columns.replaceAll(
          it -> it.type().is(SqlType.Kind.NULL) ? it.withType(SqlType.VARCHAR) : it);
    }
    Table old = catalog.find(name, lifetime);
    if (orAlter && old != null) {
      definition.attachments.addAll(old.attachments());
    }
    Table view = table(name, lifetime, query, kind);
    return plan("CREATE_" + kind, duck -> add(view, "", List.of(), duck));
  }

  private Plan cloneDynamicTable(ObjectName name, Table.Lifetime lifetime) {
    Table original = translation.existing(translation.parser.objectName());
    requireKind(original, Table.Kind.DYNAMIC_TABLE);
    if (cursor.at("AT") || cursor.at("BEFORE")) {
      throw SqlError.unsupported("Time Travel");
    } else if (!original.name().parts().subList(0, 2).equals(name.parts().subList(0, 2))) {
      // Its query's names would then mean other tables.
      throw SqlError.unsupported("CLONE of a dynamic table into another schema");
    }
    definition.copyColumns(original, true);
    definition.settings.putAll(catalog.optionsOf(original));
    definition.options();
    Table clone = table(name, lifetime, original.viewQuery(), original.kind());
    return plan("CREATE_DYNAMIC_TABLE", duck -> add(clone, "", List.of(), duck));
  }

  /** Takes from a query's columns whatever names and types the statement has not given. */
  private void adoptColumns(List<Column> produced) {
    List<TableColumn> columns = definition.columns;
    if (columns.isEmpty()) {
      produced.forEach(
          column -> columns.add(TableColumn.of(new Column(column.name(), SqlType.NULL))));
    } else if (columns.size() != produced.size()) {
      throw SqlError.compilation(ErrorCode.INVALID_COLUMN_LIST, "Invalid column definition list");
    }
    for (int i = 0; i < columns.size(); i++) {
      SqlType type = produced.get(i).type();
      if (columns.get(i).type().is(SqlType.Kind.NULL)) {
        columns.set(
            i, columns.get(i).withType(type.is(SqlType.Kind.NULL) ? SqlType.VARCHAR : type));
      }
    }
  }

  private Table table(
      ObjectName name, Table.Lifetime lifetime, @Nullable String viewQuery, Table.Kind kind) {
    TableDefinition.requireDistinctNames(definition.columns);
    boolean inherits =
        kind == Table.Kind.TABLE
            && lifetime == Table.Lifetime.PERMANENT
            && catalog.isTransient(name.database(), name.schema());
    return new Table(
        name,
        inherits ? Table.Lifetime.TRANSIENT : lifetime,
        definition.columns,
        catalog.newStorageName(),
        viewQuery,
        definition.comment,
        translation.context.role(),
        translation.now,
        new AtomicReference<>(translation.now),
        kind,
        definition.attachments);
  }

  /** Fills the table before it gets its name, so that a failure leaves an old one whole. */
  private String add(Table table, String contents, List<String> tests, Statement duck)
      throws SQLException {
    catalog.requireSchemaOf(table.name());
    Table old = catalog.find(table.name(), table.lifetime());
    if (old != null && (!replace || old.kind() != table.kind())) {
      return Statuses.taken(table.name(), ifNotExists);
    }
    List<Table> unwanted = List.of(table);
    // DuckDB closes a statement that fails.
    Statement cleanUp = duck.getConnection().createStatement();
    try {
      if (!table.isView()) {
        definition.prepare(duck);
        duck.execute(
            table.columns().stream()
                .map(
                    column ->
                        column.storage()
                            + " "
                            + column.type().storage()
                            + (column.nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining(", ", "CREATE TABLE " + table.storage() + " (", ")")));
      }
      if (!contents.isEmpty()) {
        duck.execute("INSERT INTO " + table.storage() + " " + contents);
        Checks.run(tests, duck);
      }
      if (!tests.isEmpty()) {
        catalog.checksOf(table).putAll(definition.checks);
      }
      if (replace) {
        unwanted = catalog.change(List.of(), List.of(table));
      } else if (catalog.addIfAbsent(table)) {
        unwanted = List.of();
      } else {
        return Statuses.taken(table.name(), ifNotExists);
      }
    } finally {
      try (cleanUp) {
        for (Table dropped : unwanted) {
          Catalog.dropStorage(dropped, cleanUp);
        }
      }
    }
    if (old != null && (orAlter || definition.copiesGrants)) {
      catalog
          .heirs()
          .put(table.storage(), catalog.heirs().getOrDefault(old.storage(), old.storage()));
    }
    if (!definition.settings.isEmpty()) {
      catalog.optionsOf(table.name()).putAll(definition.settings);
    }
    return ObjectKind.label(table.kind().name())
        + " "
        + table.name().name()
        + " successfully created.";
  }

  private Plan createSequence(ObjectName name) {
    String storage = cursor.accept("CLONE") ? clonedSequence() : definition.sequence();
    definition.options();
    return plan(
        "CREATE_SEQUENCE",
        duck -> {
          catalog.requireSchemaOf(name);
          if (!replace && catalog.sequence(name) != null) {
            return Statuses.taken(name, ifNotExists);
          }
          definition.prepare(duck);
          catalog.setSequence(name, storage);
          catalog.optionsOf(storage).putAll(StorageOptions.origin(translation.context.role()));
          return "Sequence " + name.name() + " successfully created.";
        });
  }

  private String clonedSequence() {
    ObjectName original = translation.qualify(translation.parser.objectName());
    String storage = catalog.sequence(original);
    if (storage == null) {
      throw SqlError.doesNotExist("Sequence", original);
    }
    return definition.copySequence(storage, true);
  }

  Plan drop() {
    Table.Kind kind = Table.Kind.accept(cursor);
    if (kind == null && !cursor.accept("SEQUENCE")) {
      throw unsupportedKind("DROP", cursor);
    }
    boolean ifExists = cursor.accept("IF", "EXISTS");
    ObjectName name = translation.qualify(translation.parser.objectName());
    cursor.acceptAny("CASCADE", "RESTRICT");
    return plan(
        "DROP",
        duck -> {
          boolean found = kind == null ? dropSequence(name) : dropTable(kind, name, duck);
          return found
              ? Statuses.dropped(name)
              : Statuses.missing(
                  kind == null ? "Sequence" : ObjectKind.label(kind.name()), name, ifExists);
        });
  }

  private boolean dropSequence(ObjectName name) {
    boolean exists = catalog.sequence(name) != null;
    catalog.setSequence(name, null);
    return exists;
  }

  private boolean dropTable(Table.Kind kind, ObjectName name, Statement duck) throws SQLException {
    Table table = catalog.find(name);
    if (table == null) {
      return false;
    }
    requireKind(table, kind);
    catalog.change(List.of(table), List.of());
    Catalog.dropStorage(table, duck);
    return true;
  }

  /** DDL for a TABLE also takes a dynamic one. */
  static void requireKind(Table table, Table.Kind kind) {
    if (table.kind() != kind
        && !(kind == Table.Kind.TABLE && table.kind() == Table.Kind.DYNAMIC_TABLE)) {
      throw wrongKind(table, kind);
    }
  }

  static SqlError wrongKind(Table table, Table.Kind kind) {
    return SqlError.compilation(
        ErrorCode.WRONG_OBJECT_KIND,
        "Object found is of type '" + table.kind() + "', not specified type '" + kind + "'.");
  }
}
