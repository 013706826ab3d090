package dev.snowtag.emulator.internal.sql.syntax;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses the parts of one statement by recursive descent, without backtracking. */
public final class Parser {
  /** How deep expressions and queries may nest. */
  public static final int MAX_DEPTH = 10_000;

  private static final Set<String> RESERVED =
      words(
          """
          ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CREATE CURRENT DELETE DISTINCT DROP
          ELSE EXISTS FOLLOWING FOR FROM GRANT GROUP HAVING ILIKE IN INCREMENT INSERT INTERSECT
          INTO IS LIKE MINUS NOT NULL OF ON OR ORDER QUALIFY REGEXP REVOKE RLIKE ROW ROWS SAMPLE
          SELECT SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER UNION UNIQUE UPDATE VALUES
          WHENEVER WHERE WITH""");

  /** Names that are allowed, but that start a clause where an alias could stand. */
  private static final Set<String> CLAUSE_STARTS =
      words(
          """
          ASOF CROSS EXCEPT FETCH FULL INNER JOIN LATERAL LEFT LIMIT MATCH_CONDITION
          MATCH_RECOGNIZE NATURAL OFFSET PIVOT RIGHT UNPIVOT USING WHEN""");

  final TokenCursor cursor;
  final ExpressionParser expressions = new ExpressionParser(this);
  final OperandParser operands = new OperandParser(this);
  final QueryParser queries = new QueryParser(this);
  final FromParser sources = new FromParser(this);
  private final Function<Token, String> parameters;
  private int depth;

  /**
   * Starts at the cursor.
   *
   * @param parameters gives the text of a bind or variable that stands for a name
   */
  public Parser(TokenCursor cursor, Function<Token, String> parameters) {
    this.cursor = cursor;
    this.parameters = parameters;
  }

  public static SqlError tooDeep() {
    return SqlError.unsupported("nesting deeper than " + MAX_DEPTH + " levels");
  }

  public Expr expression() {
    return expressions.expression();
  }

  public Query query() {
    return queries.query();
  }

  /** Takes the rows after the keyword VALUES. */
  public Query.Values values() {
    return new Query.Values(cursor.list(() -> cursor.parenthesized(this::expression)));
  }

  /** Takes what follows the keyword FROM. */
  public From from() {
    return sources.joins();
  }

  /** Takes one table, subquery or function with its alias. */
  public From source() {
    return sources.source();
  }

  /** Takes a name that is no reserved word. */
  public String identifier() {
    refuseReserved();
    return cursor.identifier();
  }

  public ObjectName objectName() {
    refuseReserved();
    return cursor.objectName(
        token -> new Token(Token.Kind.STRING, text(token), token.start(), token.end()));
  }

  /** Takes an alias, with or without AS, if one comes next. */
  public @Nullable String alias() {
    Token next = cursor.peek();
    boolean bare =
        next.kind() == Token.Kind.QUOTED_NAME
            || (next.kind() == Token.Kind.WORD
                && !RESERVED.contains(next.value())
                && !CLAUSE_STARTS.contains(next.value()));
    if (next.is("AS") && cursor.peek(1).kind() == Token.Kind.VARIABLE) {
      cursor.next();
      return "$" + cursor.next().value();
    }
    return cursor.accept("AS") || bare ? identifier() : null;
  }

  /** Takes the keyword and an expression, if the keyword comes next. */
  public @Nullable Expr clause(String keyword) {
    return cursor.accept(keyword) ? expression() : null;
  }

  /** The text of a string, bind or variable. */
  String text(Token token) {
    return token.kind() == Token.Kind.STRING ? token.value() : parameters.apply(token);
  }

  boolean atQuery(int ahead) {
    return cursor.peek(ahead).is("SELECT") || cursor.peek(ahead).is("WITH");
  }

  /** Refuses, by name, any of these keywords if it comes next. */
  void refuse(String... keywords) {
    for (String keyword : keywords) {
      if (cursor.at(keyword.split(" ", -1))) {
        throw SqlError.unsupported(keyword);
      }
    }
  }

  <T> T nested(Supplier<T> part) {
    if (++depth > MAX_DEPTH) {
      throw tooDeep();
    }
    T parsed = part.get();
    depth--;
    return parsed;
  }

  private void refuseReserved() {
    if (cursor.peek().kind() == Token.Kind.WORD && RESERVED.contains(cursor.peek().value())) {
      throw cursor.unexpected();
    }
  }

  static Set<String> words(String text) {
    return Set.of(text.split("\\s+", -1));
  }
}
