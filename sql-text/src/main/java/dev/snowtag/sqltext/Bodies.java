package dev.snowtag.sqltext;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Follows the tokens of a text, and tells which of its strings are code and not values. */
final class Bodies {
  enum Kind {
    NONE,
    SQL,
    OTHER_LANGUAGE
  }

  /** What a string after {@code AS} is, in this statement. */
  private Kind afterAs = Kind.NONE;

  private boolean isRoutine;
  private boolean followsRoutine;
  private boolean followsLanguage;

  /** What the next token is, if it is a string. */
  private Kind upcoming = Kind.NONE;

  /** Call it for each token, in order. */
  Kind next(SqlTokens tokens) {
    Kind kind = tokens.isString() ? upcoming : Kind.NONE;
    upcoming = tokens.is("immediate") ? Kind.SQL : tokens.is("as") ? afterAs : Kind.NONE;
    if (tokens.is(";")) {
      isRoutine = false;
      afterAs = Kind.NONE;
    } else if (!isRoutine && opensRoutine(tokens)) {
      isRoutine = true;
      afterAs = Kind.SQL;
    } else if (followsLanguage && afterAs != Kind.NONE && isLanguage(tokens)) {
      afterAs = tokens.is("sql") ? Kind.SQL : Kind.OTHER_LANGUAGE;
    } else if (tokens.is("api_integration") || tokens.is("endpoint")) {
      // What follows AS in a function that runs elsewhere is its address.
      afterAs = tokens.peek().is("=") ? Kind.NONE : afterAs;
    } else if (followsRoutine && Names.isTemporary(tokens.text())) {
      // A DataFrame library wrote this body, with the values that a closure captured.
      afterAs = Kind.NONE;
    }
    followsLanguage = tokens.is("language");
    followsRoutine = opensRoutine(tokens) || (followsRoutine && !tokens.is("("));
    return kind;
  }

  /** A body in the kind of quotes that the string at the cursor has. */
  static String quoteLike(SqlTokens string, String body) {
    return string.text().startsWith("$") ? "$$ " + body + " $$" : SqlStrings.quote(body);
  }

  /** Stands for a body whose strings cannot be told from its code. Line ends do not count. */
  static String digest(String body) {
    try {
      byte[] bytes = body.replace("\r", "").trim().getBytes(UTF_8);
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytes);
      return "#" + Shape.hex(ByteBuffer.wrap(hash).getLong());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256.", e);
    }
  }

  static boolean isDigest(String body) {
    String trimmed = body.trim();
    return trimmed.length() == Shape.DIGEST_LENGTH + 1 && Shape.endsInDigest(trimmed, "#");
  }

  private static boolean opensRoutine(SqlTokens tokens) {
    return tokens.is("function") || tokens.is("procedure") || tokens.is("task");
  }

  /** A parameter or a column may be called {@code language} too. */
  private static boolean isLanguage(SqlTokens tokens) {
    return tokens.is("sql")
        || tokens.is("javascript")
        || tokens.is("python")
        || tokens.is("java")
        || tokens.is("scala");
  }
}
