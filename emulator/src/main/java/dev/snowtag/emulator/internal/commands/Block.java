package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The plainest of Snowflake Scripting: BEGIN, SQL statements and RETURN, and END. */
public final class Block {
  private static final Pattern MAY_OPEN = Pattern.compile("(?i)begin|declare");
  private static final List<String> CONTROL =
      List.of(
          "BREAK",
          "CASE",
          "CLOSE",
          "CONTINUE",
          "DECLARE",
          "EXCEPTION",
          "FETCH",
          "FOR",
          "IF",
          "LET",
          "LOOP",
          "NULL",
          "OPEN",
          "RAISE",
          "REPEAT",
          "WHILE");

  private final List<String> statements;

  private Block(List<String> statements) {
    this.statements = statements;
  }

  /** Reads a block, and refuses any other construct of the language. */
  public static Block parse(String sql) {
    TokenCursor cursor = new TokenCursor(sql);
    refuseControl(cursor);
    cursor.expect("BEGIN");
    List<String> statements = new ArrayList<>();
    while (!cursor.accept("END")) {
      refuseControl(cursor);
      if (opens(cursor)) {
        throw SqlError.unsupported("Snowflake Scripting: nested blocks");
      }
      int start = cursor.position();
      do {
        cursor.next();
      } while (!cursor.at(";"));
      statements.add(cursor.textFrom(start));
      cursor.next();
    }
    cursor.expectEnd();
    return new Block(statements);
  }

  /** Whether a block starts here, and not a transaction. */
  public static boolean opens(TokenCursor cursor) {
    Token second = cursor.peek(1);
    return cursor.at("DECLARE")
        || (cursor.at("BEGIN")
            && second.kind() != Token.Kind.END
            && Stream.of(";", "TRANSACTION", "WORK", "NAME").noneMatch(second::is));
  }

  /** The statements of a request. A block, with the semicolons inside it, is part of one. */
  static List<String> statementsOf(String request) {
    List<String> statements = new ArrayList<>();
    for (Iterator<String> pieces = Lexer.splitStatements(request).iterator(); pieces.hasNext(); ) {
      StringBuilder statement = new StringBuilder(pieces.next());
      boolean open = hasOpening(statement.toString());
      while (open && pieces.hasNext()) {
        String piece = pieces.next();
        TokenCursor cursor = new TokenCursor(piece);
        open = !cursor.accept("END") || !cursor.atEnd();
        statement.append('\n').append(piece);
      }
      statements.add(statement.toString());
    }
    return statements;
  }

  /** Runs each statement inside this one, and gives what the block returns. */
  public Value run(Execution execution) {
    for (String statement : statements) {
      TokenCursor cursor = new TokenCursor(statement);
      if (cursor.accept("RETURN")) {
        return cursor.atEnd() ? Value.NULL : expression(cursor, execution);
      }
      String sql =
          cursor.accept("EXECUTE", "IMMEDIATE")
              ? Objects.toString(execution.storage().evaluate(expression(cursor, execution)), "")
              : statement;
      SqlError error = CompoundCommands.runChild(sql, Bindings.NONE, execution).error();
      if (error != null) {
        throw new SqlError(
            error.code(), "Uncaught exception of type 'STATEMENT_ERROR' : " + error.getMessage());
      }
    }
    return Value.NULL;
  }

  /** What a block returned, as a result of one column. */
  public static StoredResult result(Value value, String name, Execution execution)
      throws SQLException, IOException {
    Value typed = value.type().is(SqlType.Kind.NULL) ? Value.nullOf(SqlType.VARCHAR) : value;
    return execution
        .storage()
        .select("SELECT " + Casts.stored(typed), List.of(new Column(name, typed.type())));
  }

  private static boolean hasOpening(String sql) {
    if (!MAY_OPEN.matcher(sql).find()) {
      return false;
    }
    TokenCursor cursor = new TokenCursor(sql);
    boolean routine = false;
    if (cursor.at("CREATE")) {
      while (!cursor.atEnd() && !(routine && cursor.accept("AS") && opens(cursor))) {
        routine |= cursor.at("PROCEDURE") || cursor.at("FUNCTION");
        cursor.skip();
      }
    }
    return opens(cursor);
  }

  private static Value expression(TokenCursor cursor, Execution execution) {
    if (cursor.at("TABLE")) {
      throw SqlError.unsupported("Snowflake Scripting: RETURN TABLE");
    }
    Value value = Translator.expression(cursor, execution.query().arguments(), execution.context());
    if (cursor.at("USING")) {
      throw SqlError.unsupported("EXECUTE IMMEDIATE … USING");
    }
    cursor.expectEnd();
    return value;
  }

  private static void refuseControl(TokenCursor cursor) {
    if (CONTROL.stream().anyMatch(cursor::at)) {
      throw SqlError.unsupported("Snowflake Scripting: " + cursor.peek().value());
    } else if (cursor.peek(1).is(":") && cursor.peek(2).is("=")) {
      throw SqlError.unsupported("Snowflake Scripting: assignments");
    }
  }
}
