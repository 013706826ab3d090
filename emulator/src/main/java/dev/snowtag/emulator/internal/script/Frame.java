package dev.snowtag.emulator.internal.script;

import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that one part of a running block has declared, and its way to expressions and SQL. */
final class Frame {
  /** The name of the exception that a handler is handling. */
  static final String HANDLED = "";

  private static final Set<StatementType> DML =
      EnumSet.of(
          StatementType.INSERT,
          StatementType.UPDATE,
          StatementType.DELETE,
          StatementType.MERGE,
          StatementType.COPY);

  /** Its value is a literal, whose type is the variable's. */
  record Variable(Value value) {}

  /** A FOR loop's row. */
  record LoopRow(List<Column> columns, List<Value> values) {}

  final Execution execution;
  final @Nullable Frame parent;
  List<Raised.Handler> handlers = List.of();

  /** Variables, rows, cursors, and the errors that declared exceptions raise. */
  private final Map<String, Object> names = new HashMap<>();

  private final Frame root;

  Frame(Execution execution) {
    this.execution = execution;
    this.parent = null;
    this.root = this;
    noteStatement(null, null, null);
    declare("SQLCODE", new Variable(Value.of(0)));
    declare("SQLERRM", new Variable(Value.nullOf(SqlType.VARCHAR)));
    declare("SQLSTATE", new Variable(Value.nullOf(SqlType.VARCHAR)));
  }

  private Frame(Frame parent) {
    this.execution = parent.execution;
    this.parent = parent;
    this.root = parent.root;
  }

  Frame inner() {
    return new Frame(this);
  }

  void declare(String name, Object thing) {
    names.put(name, thing);
  }

  @Nullable Object find(String name) {
    return names.containsKey(name) || parent == null ? names.get(name) : parent.find(name);
  }

  <T> T get(String name, Class<T> kind) {
    Object found = find(name);
    if (!kind.isInstance(found)) {
      throw SqlError.compilation(ErrorCode.INVALID_IDENTIFIER, "invalid identifier '" + name + "'");
    }
    return kind.cast(found);
  }

  /** Sets a variable, converting the value to its type. */
  void assign(String name, Value value) {
    SqlType type = get(name, Variable.class).value().type();
    if (parent != null && !names.containsKey(name)) {
      parent.assign(name, value);
    } else {
      declare(name, new Variable(execution.storage().frozen(Casts.cast(value, type))));
    }
  }

  /** An expression's value as a literal. The type NULL leaves it its own type. */
  Value evaluate(String expression, SqlType type) {
    return asExpression(
        () -> {
          TokenCursor cursor = new TokenCursor(expression);
          Value value =
              cursor.at("(", "CALL")
                  ? onlyRow(run(inside(expression), Map.of())).get(0)
                  : translate(cursor);
          return execution.storage().frozen(Casts.cast(value, type));
        });
  }

  boolean holds(String condition) {
    return Boolean.TRUE.equals(evaluate(condition, SqlType.BOOLEAN).constant());
  }

  /** The row of a result that may have one at most; NULLs if it has none. */
  List<Value> onlyRow(StoredResult result) {
    if (result.count() > 1) {
      throw new SqlError(
          ErrorCode.INTO_HAS_MANY_ROWS,
          "A SELECT INTO statement expects exactly 1 returned row, but got "
              + result.count()
              + ".");
    }
    return result.count() == 0
        ? Collections.nCopies(result.columns().size(), Value.NULL)
        : execution.storage().literals(result).get(0);
  }

  /** Runs a statement, in which {@code :name} is a variable and {@code ?} one of {@code using}. */
  StoredResult run(String sql, Map<String, Value> using) {
    TokenCursor cursor = new TokenCursor(sql);
    if (!cursor.accept("EXECUTE", "IMMEDIATE") || cursor.at("FROM")) {
      Map<String, Value> binds = binds(variables());
      binds.putAll(using);
      return child(
          sql, binds, using.isEmpty() ? execution.query().request().bindings() : Bindings.NONE);
    }
    Value text = expression(cursor);
    Map<String, Value> binds = using(cursor);
    cursor.expectEnd();
    return child(Objects.toString(execution.storage().evaluate(text), ""), binds, Bindings.NONE);
  }

  /** Takes {@code USING (a, b)} if it comes next, and gives the values by position. */
  Map<String, Value> using(TokenCursor cursor) {
    Map<String, Value> values = new HashMap<>();
    if (cursor.accept("USING")) {
      for (Value value : cursor.parenthesized(() -> expression(cursor))) {
        values.put(Integer.toString(values.size() + 1), execution.storage().frozen(value));
      }
    }
    return values;
  }

  /** The statement that a RESULTSET is given, without its parentheses. */
  static String inside(String text) {
    TokenCursor cursor = new TokenCursor(text);
    if (cursor.at("ASYNC")) {
      throw SqlError.unsupported("ASYNC");
    }
    boolean opens = cursor.at("(");
    cursor.skip();
    return opens && cursor.atEnd() ? text.substring(1, text.length() - 1) : text;
  }

  private StoredResult child(String sql, Map<String, Value> binds, Bindings bindings) {
    execution.query().setArguments(binds);
    Outcome outcome = execution.runChild(sql, bindings);
    StoredResult rows = outcome.rowsOrThrow();
    Long changed = DML.contains(outcome.type()) ? outcome.rowsProduced() : null;
    root.noteStatement(outcome.queryId(), changed, outcome.rowsProduced());
    return rows;
  }

  private void noteStatement(@Nullable String id, @Nullable Long changed, @Nullable Long produced) {
    declare("SQLID", new Variable(Casts.cast(Value.of(id), SqlType.VARCHAR)));
    declare("SQLROWCOUNT", new Variable(Casts.cast(Value.of(changed), SqlType.INTEGER)));
    declare("ACTIVITY_COUNT", new Variable(Casts.cast(Value.of(produced), SqlType.INTEGER)));
    declare(
        "SQLFOUND",
        new Variable(changed == null ? Value.nullOf(SqlType.BOOLEAN) : Value.of(changed > 0)));
    declare(
        "SQLNOTFOUND",
        new Variable(changed == null ? Value.nullOf(SqlType.BOOLEAN) : Value.of(changed == 0)));
  }

  private Value asExpression(Supplier<Value> evaluation) {
    try {
      return evaluation.get();
    } catch (SqlError e) {
      throw new Raised(Raised.EXPRESSION_ERROR, e, this);
    }
  }

  private Value translate(TokenCursor cursor) {
    Value value = expression(cursor);
    cursor.expectEnd();
    return value;
  }

  private Value expression(TokenCursor cursor) {
    Map<ObjectName, Value> variables = variables();
    if (parent != null) {
      execution.query().setArguments(binds(variables));
    }
    return Translator.expression(cursor, variables, execution.context());
  }

  private Map<ObjectName, Value> variables() {
    Map<ObjectName, Value> visible = parent == null ? new HashMap<>() : parent.variables();
    names.forEach(
        (name, thing) -> {
          if (thing instanceof Variable variable) {
            visible.put(ObjectName.of(name), variable.value());
          } else if (thing instanceof LoopRow row) {
            for (int i = 0; i < row.values().size(); i++) {
              visible.put(ObjectName.of(name, row.columns().get(i).name()), row.values().get(i));
            }
          }
        });
    return visible;
  }

  private static Map<String, Value> binds(Map<ObjectName, Value> variables) {
    Map<String, Value> binds = new HashMap<>();
    variables.forEach((name, value) -> binds.put(String.join(".", name.parts()), value));
    return binds;
  }
}
