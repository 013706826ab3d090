package dev.snowtag.emulator.internal.files.format;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code NAME = value} pairs of a file format or of COPY. Immutable. */
public final class Options {
  public static final Options NONE = new Options(Map.of());

  private final Map<String, String> sqlByName;

  private Options(Map<String, String> sqlByName) {
    this.sqlByName = sqlByName;
  }

  /** Takes pairs up to a closing parenthesis or the statement's end. */
  public static Options parse(TokenCursor cursor) {
    Map<String, String> pairs = new LinkedHashMap<>();
    while (!cursor.atEnd() && !cursor.at(")")) {
      String name = cursor.next(Token.Kind.WORD).value();
      String value = name.equals("HEADER") && !cursor.at("=") ? "TRUE" : value(cursor);
      if (pairs.put(name, value) != null) {
        throw SqlError.compilation(
            ErrorCode.REPEATED_OPTION, "option " + name + " is given more than once.");
      }
      cursor.accept(",");
    }
    return new Options(pairs);
  }

  /** Reads pairs that stand in parentheses. */
  public static Options parenthesized(String sql) {
    TokenCursor cursor = new TokenCursor(sql);
    cursor.expect("(");
    Options options = parse(cursor);
    cursor.expect(")");
    return options;
  }

  private static String value(TokenCursor cursor) {
    if (!cursor.accept("=>")) {
      cursor.expect("=");
    }
    int start = cursor.position();
    Token first = cursor.peek();
    cursor.skip();
    // A bare 0x27 is a number and a word, and IDENTIFIER(…) a word and a group.
    if ((first.kind() == Token.Kind.NUMBER
            && cursor.peek().isName()
            && cursor.peek().start() == first.end())
        || first.is("IDENTIFIER")) {
      cursor.skip();
    }
    while (cursor.accept(".")) {
      cursor.accept(".");
      cursor.skip();
    }
    cursor.accept("%");
    return cursor.textFrom(start);
  }

  /** These options, and those of the others that these lack. */
  public Options over(Options others) {
    Map<String, String> both = new LinkedHashMap<>(others.sqlByName);
    both.putAll(sqlByName);
    return new Options(both);
  }

  public Options only(Predicate<String> names) {
    Map<String, String> kept = new LinkedHashMap<>(sqlByName);
    kept.keySet().removeIf(names.negate());
    return new Options(kept);
  }

  /** Throws unless each option is known, as Snowflake does, or if the emulator lacks it. */
  public void allow(Set<String> known, Set<String> unsupported) {
    for (String name : sqlByName.keySet()) {
      if (unsupported.contains(name)) {
        throw SqlError.unsupported(name);
      } else if (!known.contains(name)) {
        throw SqlError.unknownParameter(name);
      }
    }
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(sqlByName.keySet());
  }

  /** A value as it was written. */
  public @Nullable String sql(String name) {
    return sqlByName.get(name);
  }

  /** A value without its quotes, if it has any. */
  public @Nullable String text(String name) {
    String sql = sqlByName.get(name);
    return sql != null && (sql.startsWith("'") || sql.startsWith("$$"))
        ? new TokenCursor(sql).string()
        : sql;
  }

  /** A value in upper case. */
  public String keyword(String name, String absent) {
    return requireNonNullElse(text(name), absent).toUpperCase(Locale.ROOT);
  }

  /** One of the choices, by default the first. */
  public String choice(String name, String... choices) {
    String value = keyword(name, choices[0]);
    if (!List.of(choices).contains(value)) {
      throw invalid(name);
    }
    return value;
  }

  public boolean flag(String name, boolean absent) {
    return sqlByName.containsKey(name) ? choice(name, "TRUE", "FALSE").equals("TRUE") : absent;
  }

  public long number(String name, long absent) {
    String text = text(name);
    if (text != null && !text.matches("\\d{1,18}")) {
      throw invalid(name);
    }
    return text == null ? absent : Long.parseLong(text);
  }

  /** A list of strings, or a single one. */
  public List<String> strings(String name, List<String> absent) {
    String sql = sqlByName.get(name);
    if (sql == null) {
      return absent;
    }
    TokenCursor cursor = new TokenCursor(sql);
    return cursor.oneOrMany(cursor::string);
  }

  public SqlError invalid(String name) {
    return SqlError.invalidValue(name, String.valueOf(sql(name)));
  }
}
