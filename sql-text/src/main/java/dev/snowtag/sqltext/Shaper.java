package dev.snowtag.sqltext;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Makes a shape from masked SQL: it evens out each token, and leaves the lists to the outline. */
final class Shaper {
  /** After one of these, as after an operator, a sign or a NULL belongs to a value. */
  private static final Set<String> BEFORE_VALUE =
      new HashSet<>(
          Arrays.asList(
              "( [ , : = < > + - * / % | select and or between when then else return limit offset by"
                  .split(" ", -1)));

  private final Outline outline = new Outline();

  Shaper(String masked) {
    int done = 0;
    String previous = "";
    for (SqlTokens tokens = new SqlTokens(masked); !tokens.atEnd(); tokens.advance()) {
      boolean isSpaced = tokens.start() > done;
      boolean expectsValue = BEFORE_VALUE.contains(previous);
      if (expectsValue && (tokens.is("-") || tokens.is("+")) && tokens.peek().isBind()) {
        tokens.advance();
      }
      String text;
      String key;
      if (isValue(tokens, expectsValue)) {
        text = "?";
        key = text;
      } else if (tokens.isString()) {
        Shape body = body(tokens.unquoted());
        text = Bodies.quoteLike(tokens, body.text());
        key = "'" + body.digest() + "'";
      } else {
        text = Names.withoutGeneratedParts(tokens.text());
        key = text.indexOf('"') < 0 ? text.toLowerCase(Locale.ROOT) : text;
      }
      outline.add(text, key, isSpaced, tokens);
      previous = key;
      done = tokens.end();
    }
  }

  /** Whether the text stops within a list, in an item that starts as the one before it does. */
  boolean endsInList() {
    return outline.dropUnfinishedItem();
  }

  Shape shape() {
    outline.dropUnfinishedItem();
    return outline.shape();
  }

  /** For the start of a shape, whose open lists must stay open. */
  Shape cut() {
    return outline.shape();
  }

  private static boolean isValue(SqlTokens tokens, boolean expectsValue) {
    return tokens.isBind()
        || tokens.is("true")
        || tokens.is("false")
        || (expectsValue && tokens.is("null"));
  }

  /** The only strings in masked SQL are bodies, and those are masked too. */
  private static Shape body(String masked) {
    if (Bodies.isDigest(masked)) {
      String digest = masked.trim();
      return new Shape(digest, Long.parseUnsignedLong(digest.substring(1), 16), 0);
    }
    return new Shaper(masked).shape();
  }
}
