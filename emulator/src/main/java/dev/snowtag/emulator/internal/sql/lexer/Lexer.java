package dev.snowtag.emulator.internal.sql.lexer;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Cuts Snowflake SQL into tokens, leaving out spaces and comments. */
public final class Lexer {
  private static final List<String> TWO_CHARACTER_SYMBOLS =
      List.of("::", "||", "<=", ">=", "<>", "!=", "=>", "->");

  private static final Set<String> SCHEMES = Set.of("file", "s3", "s3gov", "gcs", "azure");

  private final String sql;
  private int at;
  private int binds;

  private Lexer(String sql) {
    this.sql = sql;
  }

  /** The tokens of the text; the last one is of kind {@code END}. */
  public static List<Token> tokenize(String sql) {
    Lexer lexer = new Lexer(sql);
    List<Token> tokens = new ArrayList<>();
    Token token;
    do {
      token = lexer.next();
      tokens.add(token);
    } while (token.kind() != Kind.END);
    return tokens;
  }

  /** What one token means, such as a string without its quotes; longer SQL stays as it is. */
  public static String meaning(String sql) {
    List<Token> tokens = tokenize(sql);
    return tokens.size() == 2 ? tokens.get(0).value() : sql;
  }

  /** Text as a string literal of Snowflake's SQL. */
  public static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  private Token next() {
    skipSpaceAndComments();
    int start = at;
    if (at >= sql.length()) {
      return token(Kind.END, "<EOF>", start);
    }
    char first = peek(0);
    if (first == '\'') {
      return token(Kind.STRING, string(), start);
    } else if (first == '"') {
      return token(Kind.QUOTED_NAME, quotedName(), start);
    } else if (first == '$' && peek(1) == '$') {
      at = after("$$", start + 2);
      return token(Kind.STRING, sql.substring(start + 2, at - 2), start);
    } else if (first == '$' && isWordPart(peek(1))) {
      at++;
      return token(Kind.VARIABLE, word(), start);
    } else if ((first == 'x' || first == 'X') && peek(1) == '\'') {
      at++;
      return token(Kind.BINARY, string(), start);
    } else if (first == '@' || atUrl()) {
      return token(Kind.LOCATION, location(), start);
    } else if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      return token(Kind.NUMBER, number(), start);
    } else if (first != '$' && isWordPart(first)) {
      return token(Kind.WORD, word(), start);
    } else if (first == '?') {
      at++;
      return token(Kind.BIND, Integer.toString(++binds), start);
    }
    for (String symbol : TWO_CHARACTER_SYMBOLS) {
      if (sql.startsWith(symbol, at)) {
        at += 2;
        return token(Kind.SYMBOL, symbol, start);
      }
    }
    at = sql.offsetByCodePoints(at, 1);
    return token(Kind.SYMBOL, sql.substring(start, at), start);
  }

  private boolean atUrl() {
    int colon = at + 2;
    while (colon < at + 7 && colon < sql.length() && sql.charAt(colon) != ':') {
      colon++;
    }
    return sql.startsWith("://", colon)
        && SCHEMES.contains(sql.substring(at, colon).toLowerCase(Locale.ROOT));
  }

  private Token token(Kind kind, String value, int start) {
    return new Token(kind, value, start, at);
  }

  private void skipSpaceAndComments() {
    while (at < sql.length()) {
      if (Character.isWhitespace(peek(0)) || Character.isSpaceChar(peek(0))) {
        at++;
      } else if (sql.startsWith("--", at) || sql.startsWith("//", at)) {
        while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
          at++;
        }
      } else if (sql.startsWith("/*", at)) {
        at = after("*/", at + 2);
      } else {
        return;
      }
    }
  }

  private int after(String closing, int from) {
    int found = sql.indexOf(closing, from);
    if (found < 0) {
      throw unterminated();
    }
    return found + closing.length();
  }

  private SqlError unterminated() {
    return SqlError.syntax(sql, sql.length(), "<EOF>");
  }

  private String word() {
    int start = at;
    while (isWordPart(peek(0))) {
      at++;
    }
    return sql.substring(start, at).toUpperCase(Locale.ROOT);
  }

  private String quotedName() {
    int start = at;
    do {
      at = after("\"", at + 1);
    } while (peek(0) == '"');
    if (sql.substring(start, at).contains("\0")) {
      throw SqlError.unsupported("a NUL character in a name");
    }
    return sql.substring(start + 1, at - 1).replace("\"\"", "\"");
  }

  private String location() {
    int start = at;
    String enders = peek(0) == '@' ? ";,()" : ";";
    while (at < sql.length() && !Character.isWhitespace(peek(0)) && enders.indexOf(peek(0)) < 0) {
      at = peek(0) == '"' ? after("\"", at + 1) : at + 1;
    }
    return sql.substring(start, at);
  }

  private String number() {
    int start = at;
    skipDigits();
    if (peek(0) == '.') {
      at++;
      skipDigits();
    }
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
      at += 1 + sign;
      skipDigits();
    }
    return sql.substring(start, at);
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private String string() {
    StringBuilder text = new StringBuilder();
    at++;
    while (at < sql.length()) {
      char next = sql.charAt(at++);
      if (next == '\\' && at < sql.length()) {
        text.append(escape());
      } else if (next != '\'') {
        text.append(next);
      } else if (peek(0) == '\'') {
        text.append(sql.charAt(at++));
      } else {
        return text.toString();
      }
    }
    throw unterminated();
  }

  private char escape() {
    if (hasDigits(3, 8)) {
      return codeUnit(3, 8);
    }
    char letter = sql.charAt(at++);
    return switch (letter) {
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case '0' -> '\0';
      case 'x' -> hasDigits(2, 16) ? codeUnit(2, 16) : letter;
      case 'u' -> hasDigits(4, 16) ? codeUnit(4, 16) : letter;
      default -> letter;
    };
  }

  private boolean hasDigits(int count, int radix) {
    for (int i = 0; i < count; i++) {
      if (!HexFormat.isHexDigit(peek(i)) || HexFormat.fromHexDigit(peek(i)) >= radix) {
        return false;
      }
    }
    return true;
  }

  private char codeUnit(int count, int radix) {
    at += count;
    return (char) Integer.parseInt(sql, at - count, at, radix);
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || isDigit(c) || c == '_' || c == '$';
  }
}
