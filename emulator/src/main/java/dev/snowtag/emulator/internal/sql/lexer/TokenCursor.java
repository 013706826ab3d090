package dev.snowtag.emulator.internal.sql.lexer;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Reads one statement token by token. Keywords are given in upper case. */
public final class TokenCursor {
  private final String sql;
  private final List<Token> tokens;
  private int position;

  public TokenCursor(String sql) {
    this.sql = sql;
    this.tokens = Lexer.tokenize(sql);
  }

  public String sql() {
    return sql;
  }

  /** The index of the next token, for {@link #reset} and {@link #textFrom}. */
  public int position() {
    return position;
  }

  public void reset(int position) {
    this.position = position;
  }

  public Token peek() {
    return peek(0);
  }

  /** The token that many after the next one, or the end. A negative number looks back. */
  public Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  /** Takes the next token; the end of the text is a syntax error. */
  public Token next() {
    if (peek().kind() == Kind.END) {
      throw unexpected();
    }
    return tokens.get(position++);
  }

  /** Takes the next token, which must be of this kind. */
  public Token next(Kind kind) {
    if (peek().kind() != kind) {
      throw unexpected();
    }
    return next();
  }

  /** Whether these keywords or symbols come next, in this order. */
  public boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  /** Takes these keywords or symbols if they all come next. */
  public boolean accept(String... sequence) {
    boolean found = at(sequence);
    if (found) {
      position += sequence.length;
    }
    return found;
  }

  /** Takes one token if it is any of these keywords or symbols. */
  public boolean acceptAny(String... choices) {
    for (String choice : choices) {
      if (accept(choice)) {
        return true;
      }
    }
    return false;
  }

  public void expect(String... sequence) {
    for (String expected : sequence) {
      if (!accept(expected)) {
        throw unexpected();
      }
    }
  }

  /** Whether nothing but a closing semicolon is left. */
  public boolean atEnd() {
    return peek(at(";") ? 1 : 0).kind() == Kind.END;
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw unexpected();
    }
  }

  /** Takes a name: in upper case, unless it is quoted. */
  public String identifier() {
    if (!peek().isName()) {
      throw unexpected();
    }
    return next().value();
  }

  /** Takes a string literal. */
  public String string() {
    return next(Kind.STRING).value();
  }

  /** Takes the text of a comment, which may also stand in double quotes. */
  public String comment() {
    return peek().kind() == Kind.QUOTED_NAME ? next().value() : string();
  }

  /** Takes a place on a stage or a file's URL, quoted or not. */
  public String location() {
    return peek().kind() == Kind.STRING ? string() : next(Kind.LOCATION).value();
  }

  /** Takes a whole number without a sign. */
  public int integer() {
    if (peek().kind() != Kind.NUMBER || !peek().value().matches("\\d{1,9}")) {
      throw unexpected();
    }
    return Integer.parseInt(next().value());
  }

  /** Takes a dotted name, or {@code IDENTIFIER('name')}. */
  public ObjectName objectName() {
    return objectName(
        token -> {
          throw SqlError.syntax(sql, token.start(), sql.substring(token.start(), token.end()));
        });
  }

  /**
   * Takes a dotted name, or {@code IDENTIFIER(…)}.
   *
   * @param resolver turns a bind or a variable inside {@code IDENTIFIER} into a string token
   */
  public ObjectName objectName(UnaryOperator<Token> resolver) {
    if (accept("IDENTIFIER", "(")) {
      Token argument = argument();
      expect(")");
      return ObjectName.parse(
          (argument.kind() == Kind.STRING ? argument : resolver.apply(argument)).value());
    }
    List<String> parts = new ArrayList<>(List.of(identifier()));
    while (at(".") && !peek(1).is("*")) {
      next();
      parts.add(at(".") && parts.size() == 1 ? "PUBLIC" : identifier());
    }
    return new ObjectName(parts);
  }

  /** Takes one token, or {@code :name} as one bind. */
  public Token argument() {
    if (!at(":")) {
      return next();
    }
    int start = next().start();
    Token name = next();
    return new Token(Kind.BIND, name.value(), start, name.end());
  }

  /** Takes one or more items with commas between them. */
  public <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** Takes a list in parentheses, which may be empty. */
  public <T> List<T> parenthesized(Supplier<T> item) {
    expect("(");
    List<T> items = at(")") ? List.of() : list(item);
    expect(")");
    return items;
  }

  /** Takes a list in parentheses, or one item without. */
  public <T> List<T> oneOrMany(Supplier<T> item) {
    return at("(") ? parenthesized(item) : List.of(item.get());
  }

  /** Takes one token, or a whole group if it opens a parenthesis. */
  public void skip() {
    int depth = 0;
    do {
      Token token = next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0);
  }

  /**
   * Takes an option's value, such as a literal, a dotted name or a list in parentheses, as it is
   * written.
   */
  public String value() {
    int start = position;
    acceptAny("-", "IDENTIFIER");
    do {
      skip();
    } while (accept("."));
    return textFrom(start);
  }

  /** The SQL as written, from the token at that position to the last one taken. */
  public String textFrom(int from) {
    return sql.substring(tokens.get(from).start(), tokens.get(position - 1).end());
  }

  /** The syntax error for the next token. */
  public SqlError unexpected() {
    Token token = peek();
    String text = token.kind() == Kind.END ? "<EOF>" : sql.substring(token.start(), token.end());
    return SqlError.syntax(sql, token.start(), text);
  }
}
