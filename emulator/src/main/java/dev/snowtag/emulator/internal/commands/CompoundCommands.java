package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Statements that run others: a request of several, a block and EXECUTE IMMEDIATE. It is asked
 * first.
 */
public final class CompoundCommands implements CommandHandler {
  private static final String BLOCK_COLUMN = "anonymous block";
  private static final List<Column> MULTI_COLUMNS =
      List.of(new Column("multiple statement execution", SqlType.VARCHAR));

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.atEnd()) {
      throw SqlError.compilation(ErrorCode.EMPTY_STATEMENT, "Empty SQL statement.");
    }
    Query query = execution.query();
    String sql = cursor.sql();
    List<String> statements = sql.indexOf(';') < 0 ? List.of(sql) : Block.statementsOf(sql);
    // Before the count, which what the emulator refuses in a block may have led astray.
    Block block =
        Block.opens(cursor) ? Block.parse(statements.size() == 1 ? sql : statements.get(0)) : null;
    int desired =
        query.request().fromClient()
            ? query.parameters().getInt(Parameter.MULTI_STATEMENT_COUNT)
            : 1;
    if (desired != 0 && desired != statements.size()) {
      throw new SqlError(
          ErrorCode.WRONG_STATEMENT_COUNT,
          "Actual statement count %s did not match the desired statement count %s."
              .formatted(statements.size(), desired));
    } else if (statements.size() > 1) {
      return new Command(
          StatementType.MULTI_STATEMENT,
          "MULTI_STATEMENT",
          MULTI_COLUMNS,
          () -> runAll(statements, execution));
    } else if (block != null) {
      return new Command(
          StatementType.CALL,
          "CALL",
          List.of(new Column(BLOCK_COLUMN, SqlType.VARCHAR)),
          () -> Block.result(block.run(execution), BLOCK_COLUMN, execution));
    }
    return cursor.accept("EXECUTE", "IMMEDIATE") ? immediate(cursor, execution) : null;
  }

  private static StoredResult runAll(List<String> statements, Execution execution) {
    List<String> ids = new ArrayList<>();
    List<String> types = new ArrayList<>();
    int bindsUsed = 0;
    for (String sql : statements) {
      int binds = Bindings.countIn(sql);
      Outcome child =
          runChild(sql, execution.query().request().bindings().slice(bindsUsed, binds), execution);
      bindsUsed += binds;
      if (child.error() != null) {
        throw new SqlError(
            ErrorCode.INNER_STATEMENT_FAILED,
            "JavaScript execution error: Uncaught Execution of multiple statements failed on statement \"%s\".\n%s"
                .formatted(sql, child.error().getMessage()));
      }
      ids.add(child.queryId());
      types.add(Integer.toString(child.type().id()));
    }
    execution.reply().put("resultIds", String.join(",", ids));
    execution.reply().put("resultTypes", String.join(",", types));
    return execution
        .reply()
        .rows(MULTI_COLUMNS, List.of(List.of("Multiple statements executed successfully.")));
  }

  static Outcome runChild(String sql, Bindings bindings, Execution execution) {
    Outcome child = execution.runChild(sql, bindings);
    if (child.type() == StatementType.PUT || child.type() == StatementType.GET) {
      // No file has moved: only the driver could have done that.
      throw SqlError.unsupported(child.type() + " inside another statement");
    }
    return child;
  }

  private static Command immediate(TokenCursor cursor, Execution execution) {
    if (cursor.at("FROM")) {
      throw SqlError.unsupported("EXECUTE IMMEDIATE FROM");
    }
    Value text = Translator.expression(cursor, execution.context());
    if (cursor.at("USING")) {
      throw SqlError.unsupported("EXECUTE IMMEDIATE … USING");
    }
    cursor.expectEnd();
    return new Command(
        StatementType.CALL,
        "EXECUTE_IMMEDIATE",
        Columns.STATUS,
        () -> {
          String sql = Objects.toString(execution.storage().evaluate(text), "");
          return runChild(sql, Bindings.NONE, execution).rowsOrThrow();
        });
  }
}
