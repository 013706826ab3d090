package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Attachment;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.syntax.Expr;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the columns, constraints and options of a table, view or sequence. */
final class TableDefinition {

  /** The columns so far; one without a type has the type NULL. */
  final List<TableColumn> columns = new ArrayList<>();

  /** What must run on DuckDB before the columns are used. */
  private final List<Preparation> preparations = new ArrayList<>();

  /** A default may use any column, so it is tested once all are known. */
  private final List<Consumer<Scope>> defaultTests = new ArrayList<>();

  @Nullable String comment;
  boolean copiesGrants;
  final Map<String, String> settings = new HashMap<>();
  final Map<String, String> checks = new HashMap<>();

  final Set<Attachment> attachments = ConcurrentHashMap.newKeySet();

  private interface Preparation {
    void run(Statement duck) throws SQLException;
  }

  private final Translation translation;
  private final TokenCursor cursor;

  TableDefinition(Translation translation) {
    this.translation = translation;
    this.cursor = translation.cursor;
  }

  static void requireDistinctNames(List<TableColumn> columns) {
    Set<String> names = new HashSet<>();
    for (TableColumn column : columns) {
      if (!names.add(column.name())) {
        throw SqlError.compilation(
            ErrorCode.DUPLICATE_COLUMN, "duplicate column name '" + column.name() + "'");
      }
    }
  }

  /** Takes columns and constraints with commas between them. */
  void elements() {
    elements(false);
  }

  /** Takes what ALTER TABLE adds. IF NOT EXISTS holds for its column and all later ones. */
  void addedElements() {
    elements(true);
  }

  private void elements(boolean added) {
    boolean lenient = false;
    int existing = columns.size();
    do {
      if (atConstraint()) {
        constraint();
      } else {
        cursor.accept("COLUMN");
        lenient |= added && cursor.accept("IF", "NOT", "EXISTS");
        TableColumn column = column();
        if (!lenient
            || columns.stream()
                .limit(existing)
                .noneMatch(old -> old.name().equals(column.name()))) {
          columns.add(column);
        }
      }
    } while (cursor.accept(","));
    Scope row =
        new Scope(
            null,
            columns.stream().map(it -> new Field(it.name(), Value.nullOf(it.type()))).toList());
    defaultTests.forEach(test -> test.accept(row));
  }

  boolean atConstraint() {
    return cursor.at("CONSTRAINT")
        || cursor.at("CHECK")
        || cursor.at("UNIQUE")
        || cursor.at("PRIMARY", "KEY")
        || cursor.at("FOREIGN", "KEY");
  }

  /** Takes options, of which only the comment has an effect in the emulator. */
  void options() {
    while (true) {
      if (cursor.accept("COMMENT")) {
        cursor.accept("=");
        comment = cursor.comment();
      } else if (cursor.accept("CLUSTER", "BY")) {
        cursor.accept("LINEAR");
        settings.put(StorageOptions.CLUSTER_BY, cursor.value());
      } else if (cursor.accept("COPY", "GRANTS")) {
        copiesGrants = true;
      } else if (cursor.peek(1).is("=")) {
        String name = cursor.identifier();
        cursor.next();
        settings.put(name, StorageOptions.check(name, cursor.value()));
      } else if (cursor.at("FROM") || cursor.at("COPY")) {
        throw Ddl.unsupportedKind(cursor.next().value(), cursor);
      } else if (!acceptAttachment("")) {
        return;
      }
      cursor.accept(",");
    }
  }

  private boolean acceptAttachment(String column) {
    int start = cursor.position();
    cursor.accept("WITH");
    ObjectKind kind = Attachment.acceptKind(cursor);
    if (kind == null) {
      cursor.reset(start);
      return false;
    }
    Supplier<ObjectName> names = () -> translation.qualify(translation.parser.objectName());
    attachments.addAll(Attachment.take(kind, column, cursor, names, translation.catalog().kept()));
    return true;
  }

  /** Takes the start and step of a sequence or identity column, and gives DuckDB's sequence. */
  String sequence() {
    long start = 1;
    long step = 1;
    if (cursor.accept("(")) {
      start = signed();
      cursor.expect(",");
      step = signed();
      cursor.expect(")");
    }
    while (true) {
      if (cursor.accept("START")) {
        start = signed();
      } else if (cursor.accept("INCREMENT")) {
        step = signed();
      } else if (!cursor.acceptAny("ORDER", "NOORDER", "WITH")) {
        break;
      }
    }
    String storage = translation.catalog().newStorageName();
    if (step == 0) {
      throw SqlError.invalidValue("INCREMENT", "0");
    }
    String sql = createSequence(storage, start, step);
    preparations.add(duck -> duck.execute(sql));
    return storage;
  }

  /**
   * Takes another table's columns. An identity gets a sequence of its own, anew or where it stands.
   */
  void copyColumns(Table original, boolean continuing) {
    attachments.addAll(original.attachments());
    checks.putAll(translation.catalog().checksOf(original));
    for (String option : List.of(StorageOptions.NOT_KEPT, StorageOptions.CLUSTER_BY)) {
      settings.computeIfAbsent(option, translation.catalog().optionsOf(original)::get);
    }
    for (TableColumn column : original.columns()) {
      String old = column.sequence();
      columns.add(old == null ? column : column.withSequence(copySequence(old, continuing)));
    }
  }

  /** Gives a new DuckDB sequence with the step of this one, anew or where that stands. */
  String copySequence(String old, boolean continuing) {
    String storage = translation.catalog().newStorageName();
    String query =
        "SELECT coalesce(%s + increment_by, start_value), increment_by FROM duckdb_sequences() WHERE sequence_name = '%s'"
            .formatted(continuing ? "last_value" : "NULL", old);
    preparations.add(
        duck -> {
          try (ResultSet row = duck.executeQuery(query)) {
            row.next();
            duck.execute(createSequence(storage, row.getLong(1), row.getLong(2)));
          }
        });
    return storage;
  }

  void prepare(Statement duck) throws SQLException {
    for (Preparation preparation : preparations) {
      preparation.run(duck);
    }
  }

  private static String createSequence(String storage, long start, long step) {
    return "CREATE SEQUENCE %s INCREMENT %s MINVALUE %s MAXVALUE %s START %s"
        .formatted(storage, step, -Long.MAX_VALUE, Long.MAX_VALUE, start);
  }

  private long signed() {
    cursor.acceptAny("WITH", "BY");
    cursor.accept("=");
    int sign = cursor.accept("-") ? -1 : 1;
    String digits = cursor.next(Token.Kind.NUMBER).value();
    try {
      return sign * new BigDecimal(digits).longValueExact();
    } catch (ArithmeticException e) {
      throw SqlError.invalidValue("START or INCREMENT", digits);
    }
  }

  private TableColumn column() {
    String name = translation.parser.identifier();
    if (settings.containsKey(StorageOptions.ICEBERG) && (cursor.at("FLOAT") || cursor.at("LONG"))) {
      throw SqlError.unsupported("Iceberg's type " + cursor.peek().value());
    }
    SqlType type =
        atElementEnd() || Stream.of("COMMENT", "WITH", "MASKING", "TAG").anyMatch(cursor::at)
            ? SqlType.NULL
            : SqlType.parse(cursor);
    boolean nullable = true;
    boolean primaryKey = false;
    String defaultValue = null;
    String sequence = null;
    String remark = null;
    while (!atElementEnd()) {
      if (cursor.accept("NOT", "NULL")) {
        nullable = false;
      } else if (cursor.accept("PRIMARY", "KEY")) {
        primaryKey = true;
      } else if (cursor.accept("DEFAULT")) {
        int start = cursor.position();
        Expr expression = translation.parser.expression();
        defaultTests.add(
            row -> Casts.assign(translation.expressions.translate(expression, row), type, name));
        defaultValue = cursor.textFrom(start);
      } else if (cursor.acceptAny("IDENTITY", "AUTOINCREMENT")) {
        if (!type.isNumeric()) {
          throw SqlError.invalidValue("IDENTITY", type.toString());
        }
        sequence = sequence();
      } else if (cursor.accept("COMMENT")) {
        remark = cursor.comment();
      } else if (!acceptAttachment(name)) {
        constraintPart();
      }
    }
    return new TableColumn(
        name, type, nullable && !primaryKey, defaultValue, sequence, primaryKey, remark);
  }

  private void constraint() {
    while (!atElementEnd()) {
      if (cursor.accept("PRIMARY", "KEY")) {
        List<String> key = cursor.parenthesized(this::knownColumn);
        // The order of its columns is lost.
        if (key.size() > 1) {
          settings.putIfAbsent(StorageOptions.NOT_KEPT, "a key of several columns");
        }
        columns.replaceAll(column -> key.contains(column.name()) ? column.asPrimaryKey() : column);
      } else if (cursor.accept("COMMENT")) {
        cursor.comment();
      } else {
        constraintPart();
      }
    }
  }

  private String knownColumn() {
    int offset = cursor.peek().start();
    String name = cursor.identifier();
    if (columns.stream().noneMatch(column -> column.name().equals(name))) {
      throw translation.invalidIdentifier(ObjectName.of(name), offset);
    }
    return name;
  }

  /** Takes one part of a constraint. Of these, Snowflake enforces only a CHECK. */
  private void constraintPart() {
    if (!cursor.at("NULL")) {
      settings.putIfAbsent(StorageOptions.NOT_KEPT, "a constraint");
    }
    if (cursor.accept("CONSTRAINT")) {
      cursor.identifier();
    } else if (cursor.at("CHECK")) {
      String name =
          cursor.peek(-2).is("CONSTRAINT")
              ? cursor.peek(-1).value()
              : "SYS_CONSTRAINT_" + UUID.randomUUID();
      cursor.expect("CHECK", "(");
      int start = cursor.position();
      translation.parser.expression();
      checks.put(name, cursor.textFrom(start));
      cursor.expect(")");
    } else if (cursor.accept("REFERENCES")) {
      translation.parser.objectName();
    } else if (cursor.at("(")) {
      cursor.parenthesized(cursor::identifier);
    } else if (cursor.at("COLLATE") || cursor.at("AS") || cursor.at("WITH")) {
      throw SqlError.unsupported(cursor.peek().value() + " in a column definition");
    } else if (!cursor.accept("SET", "NULL")
        && !cursor.accept("SET", "DEFAULT")
        && !cursor.acceptAny(
            "NULL",
            "UNIQUE",
            "FOREIGN",
            "KEY",
            "NOT",
            "ENFORCED",
            "DEFERRABLE",
            "INITIALLY",
            "DEFERRED",
            "IMMEDIATE",
            "ENABLE",
            "DISABLE",
            "VALIDATE",
            "NOVALIDATE",
            "RELY",
            "NORELY",
            "MATCH",
            "FULL",
            "SIMPLE",
            "PARTIAL",
            "ON",
            "UPDATE",
            "DELETE",
            "CASCADE",
            "RESTRICT",
            "NO",
            "ACTION")) {
      throw cursor.unexpected();
    }
  }

  private boolean atElementEnd() {
    return cursor.at(",") || cursor.at(")") || cursor.atEnd();
  }
}
