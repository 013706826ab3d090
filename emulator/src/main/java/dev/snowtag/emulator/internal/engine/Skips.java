package dev.snowtag.emulator.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a statement that the emulator refuses succeed with no rows, where the user has asked for
 * that.
 */
final class Skips {
  private static final int SHOWN_CHARACTERS = 80;
  private static final Pattern MISSING =
      Pattern.compile(
          "([^.'\\s]+)' does not exist|^Unknown (?:table )?function \\S*?([^.\\s]+)$",
          Pattern.MULTILINE);
  private static final Set<String> GIVE_ROWS =
      Set.of("(", "CALL", "DESC", "DESCRIBE", "EXPLAIN", "LIST", "LS", "SELECT", "SHOW", "WITH");

  /** What skipped statements would have created, and whatever uses it must be skipped too. */
  private final Set<String> uncreated = ConcurrentHashMap.newKeySet();

  /** The type under which a failed query succeeds, or null if it stays failed. */
  @Nullable StatementType skip(Query query, SqlError error) {
    if (!query.parameters().get(Parameter.SNOWTAG_SKIP_UNSUPPORTED).equals("true")) {
      return null;
    }
    String reason = reason(error);
    if (reason == null) {
      return null;
    }
    try {
      return skip(query, reason);
    } catch (SqlError unreadable) {
      return null;
    }
  }

  private StatementType skip(Query query, String reason) {
    TokenCursor cursor = new TokenCursor(query.sql());
    if (!query.request().describeOnly()) {
      noteUncreated(cursor);
      System.err.println(
          "snowtag emulator: skipped "
              + start(query.sql())
              + ": "
              + reason.replaceAll("\\s+", " "));
    }
    cursor.reset(0);
    // The driver's executeUpdate fails on a statement whose type promises rows.
    return GIVE_ROWS.contains(cursor.peek().value()) ? StatementType.SELECT : StatementType.SESSION;
  }

  private @Nullable String reason(SqlError error) {
    String message = String.valueOf(error.getMessage());
    if (error.code() == ErrorCode.UNSUPPORTED) {
      return message;
    }
    Matcher missing = MISSING.matcher(message);
    String name = missing.find() ? requireNonNullElse(missing.group(1), missing.group(2)) : "";
    return uncreated.contains(name) ? "The statement that creates " + name + " was skipped." : null;
  }

  private void noteUncreated(TokenCursor cursor) {
    boolean creates = cursor.accept("CREATE");
    while (creates && cursor.peek().isName()) {
      if (cursor.acceptAny(
          "TABLE", "VIEW", "FUNCTION", "PROCEDURE", "SCHEMA", "DATABASE", "STAGE", "FORMAT")) {
        cursor.accept("IF", "NOT", "EXISTS");
        if (cursor.peek().isName() && !cursor.at("IDENTIFIER")) {
          uncreated.add(ObjectName.quoteIfNeeded(cursor.objectName().name()));
        }
        return;
      }
      cursor.next();
    }
  }

  /** A statement's first words, up to its first string, which may be a secret. */
  private static String start(String sql) {
    List<Token> tokens = Lexer.tokenize(sql);
    int first = tokens.get(0).start();
    Token last =
        tokens.stream()
            .filter(
                it ->
                    it.kind() == Token.Kind.END
                        || it.kind() == Token.Kind.STRING
                        || it.end() - first > SHOWN_CHARACTERS)
            .findFirst()
            .orElseThrow();
    String words = sql.substring(first, last.start()).replaceAll("\\s+", " ").strip();
    return "[" + words + (last.kind() == Token.Kind.END ? "]" : " ...]");
  }
}
