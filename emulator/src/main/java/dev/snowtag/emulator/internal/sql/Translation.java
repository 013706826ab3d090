package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.syntax.Parser;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of translating one statement. */
final class Translation {
  private static final int MAX_VIEW_DEPTH = 50;

  final TokenCursor cursor;
  final Parser parser;
  final SqlContext context;
  final Expressions expressions = new Expressions(this);
  final QueryTranslator queries = new QueryTranslator(this);
  final Sources sources = new Sources(this);

  /** The tables whose rows the statement changes. */
  final List<Table> written = new ArrayList<>();

  /** The time that the whole statement takes for now. */
  final Instant now;

  private final @Nullable String database;
  private final @Nullable String schema;
  private final int viewDepth;
  private final String namePrefix;
  private int names;
  private int depth;

  Translation(TokenCursor cursor, SqlContext context) {
    this(cursor, context, context.database(), context.schema(), context.now(), 0, "v");
  }

  /** For a function's body, whose made-up names must not hide those in its arguments. */
  Translation(String body, ObjectName function, String namePrefix, SqlContext context) {
    this(
        new TokenCursor(body),
        context,
        function.database(),
        function.schema(),
        context.now(),
        0,
        namePrefix);
  }

  private Translation(
      TokenCursor cursor,
      SqlContext context,
      @Nullable String database,
      @Nullable String schema,
      Instant now,
      int viewDepth,
      String namePrefix) {
    this.namePrefix = namePrefix;
    this.cursor = cursor;
    this.parser = new Parser(cursor, token -> String.valueOf(parameter(token).constant()));
    this.context = context;
    this.database = database;
    this.schema = schema;
    this.now = now;
    this.viewDepth = viewDepth;
  }

  /** For SQL that a table or view keeps, whose names are relative to its own schema. */
  Translation inside(ObjectName owner, String sql) {
    if (viewDepth == MAX_VIEW_DEPTH) {
      throw SqlError.compilation(
          ErrorCode.CYCLIC_VIEW, "View '" + owner + "' is cyclic or nested too deeply.");
    }
    return new Translation(
        new TokenCursor(sql), context, owner.database(), owner.schema(), now, viewDepth + 1, "v");
  }

  /** Takes a query that refers to nothing around it. */
  Relation query() {
    return queries.translate(parser.query(), Scope.empty());
  }

  /** Takes an expression that refers to no column. */
  Value constant() {
    return expressions.translate(parser.expression(), Scope.empty());
  }

  Catalog catalog() {
    return context.catalog();
  }

  ObjectName qualify(ObjectName name) {
    return name.qualify(database, schema);
  }

  /** Whether a bare name may also mean a table in PUBLIC, as it does but in a view or function. */
  boolean hasSearchPath() {
    return viewDepth == 0 && namePrefix.equals("v");
  }

  void noteRead(Table table) {
    catalog().kept().requireNoPolicyOn(table);
    context.accessed(table, viewDepth == 0 ? Access.Kind.READ : Access.Kind.READ_THROUGH_VIEW);
  }

  Table existing(ObjectName name) {
    Table table = catalog().find(qualify(name));
    if (table == null) {
      catalog().requireSchemaOf(qualify(name));
      throw SqlError.doesNotExist("Table", name);
    }
    return table;
  }

  /** The table that a statement is to change. */
  Table table(ObjectName name) {
    Table table = existing(name);
    if (table.isView()) {
      throw Ddl.wrongKind(table, Table.Kind.TABLE);
    }
    return table;
  }

  /** A DuckDB name that nothing else in the statement has, so it needs no qualifier. */
  String newName() {
    return namePrefix + ++names;
  }

  Value parameter(Token token) {
    boolean bind = token.kind() == Token.Kind.BIND;
    Value value = bind ? context.bind(token.value()) : context.variable(token.value());
    if (value != null) {
      return value;
    }
    throw bind
        ? SqlError.bindNotSet(":" + token.value())
        : SqlError.compilation(
            ErrorCode.UNKNOWN_VARIABLE, "Session variable '$" + token.value() + "' does not exist");
  }

  SqlError invalidIdentifier(Object name, int offset) {
    return context.mayLack(name.toString())
        ? SqlError.unsupported("the column " + name + ", if Snowflake lists one here")
        : SqlError.invalidIdentifier(cursor.sql(), offset, name);
  }

  /** Chains of operators and joins nest in the tree, though not in the text. */
  <T> T nested(Supplier<T> part) {
    if (++depth > Parser.MAX_DEPTH) {
      throw Parser.tooDeep();
    }
    T translated = part.get();
    depth--;
    return translated;
  }
}
