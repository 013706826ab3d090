package dev.snowtag.emulator.internal.script;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A block of Snowflake Scripting, ready to run. */
public final class Script {
  private static final List<String> WITH_A_BLOCK_AS_BODY =
      List.of("ALERT", "FUNCTION", "PROCEDURE", "TASK");

  private final Step block;

  private Script(Step block) {
    this.block = block;
  }

  /** Reads a block. Its expressions and its SQL are understood only when they run. */
  public static Script parse(String sql) {
    TokenCursor cursor = new TokenCursor(sql);
    Step block = new ScriptParser(cursor).block();
    cursor.expectEnd();
    return new Script(block);
  }

  /** Whether a block starts here, and not a transaction. */
  public static boolean opens(TokenCursor cursor) {
    Token second = cursor.peek(1);
    return cursor.at("DECLARE")
        || (cursor.at("BEGIN")
            && second.kind() != Token.Kind.END
            && Stream.of(";", "TRANSACTION", "WORK", "NAME").noneMatch(second::is));
  }

  /**
   * The statements of a request, each with its comments and closing semicolon. A block is part of
   * one.
   */
  public static List<String> statementsOf(TokenCursor cursor) {
    List<String> statements = new ArrayList<>();
    int start = 0;
    while (cursor.peek().kind() != Token.Kind.END) {
      boolean empty = cursor.at(";");
      skipStatement(cursor);
      int end = cursor.peek().end();
      if (!empty) {
        statements.add(cursor.sql().substring(start, end).strip());
      }
      cursor.accept(";");
      start = end;
    }
    return statements;
  }

  /** Moves to the semicolon that ends the statement, past those in a block that has no quotes. */
  static void skipStatement(TokenCursor cursor) {
    boolean defines = cursor.at("CREATE") || cursor.at("ALTER");
    boolean takesBlock = false;
    boolean atBody = true;
    while (!cursor.at(";") && cursor.peek().kind() != Token.Kind.END) {
      if (atBody && opens(cursor)) {
        new ScriptParser(cursor).block();
        return;
      }
      Token token = cursor.next();
      takesBlock |= defines && WITH_A_BLOCK_AS_BODY.stream().anyMatch(token::is);
      atBody = takesBlock && (token.is("AS") || token.is("THEN"));
    }
  }

  /** Runs {@code EXECUTE IMMEDIATE} outside any block. */
  public static StoredResult runImmediate(Execution execution) {
    return new Frame(execution).run(execution.query().sql(), Map.of());
  }

  /**
   * Runs the block inside a statement, and gives what it returns.
   *
   * @param arguments a procedure's, each of its parameter's type
   * @param declared what it returns unless that is a table; the type NULL takes any value as it is
   */
  public StoredResult run(Map<String, Value> arguments, Column declared, Execution execution)
      throws SQLException, IOException {
    Frame frame = new Frame(execution);
    arguments.forEach((name, value) -> frame.declare(name, new Frame.Variable(value)));
    Step.Jump end;
    try {
      end = block.run(frame);
    } catch (Raised uncaught) {
      throw uncaught.asError();
    }
    if (end instanceof Step.ReturnTable table) {
      return table.rows();
    }
    return result(
        end instanceof Step.Return returned ? returned.value() : Value.NULL, declared, execution);
  }

  /** One value as a result. */
  public static StoredResult result(Value value, Column declared, Execution execution)
      throws SQLException, IOException {
    Value cast = Casts.cast(value, declared.type());
    Value typed = cast.type().is(SqlType.Kind.NULL) ? Value.nullOf(SqlType.VARCHAR) : cast;
    return execution
        .storage()
        .select(
            "SELECT " + Casts.stored(typed), List.of(new Column(declared.name(), typed.type())));
  }
}
