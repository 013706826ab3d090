package dev.snowtag.sqltext;

import java.util.Locale;

/**
 * Follows the tokens of a text, and finds the values that are no strings: Snowflake takes the value
 * of a property in double quotes or in none, and people forget the quotes around a password.
 */
final class SecretValues {
  /** A name that ends so holds a secret wherever it stands. */
  private static final String[] SECRET =
      ("password passwd passphrase passcode pwd secret secretstring token credential credentials"
              + " apikey accesskey secretkey masterkey privatekey encryptionkey keyid")
          .split(" ", -1);

  /** A property with one of these in its name may hold one. A column of that name is just data. */
  private static final String[] SECRET_PROPERTY =
      "pass pwd secret token credential key url uri signature certificate authorization"
          .split(" ", -1);

  private static final String[] OPENS_QUERY = {"select", "update", "merge", "delete", "when"};

  private final String sql;
  private int depth;

  /**
   * Negative where {@code =} sets a property. Else the depth of brackets at which a query began.
   */
  private int queryDepth;

  private boolean startsStatement = true;

  /** Where the last word or quoted name stands. */
  private int nameStart;

  private int nameEnd;
  private boolean followsName;
  private boolean followsEquals;

  SecretValues(String sql) {
    this.sql = sql;
  }

  /**
   * Call it for each token, in order, but for the rest of a value that it found.
   *
   * @return where the value that starts at this token ends; 0 where none starts
   */
  int next(SqlTokens tokens) {
    boolean isArrow = followsEquals && tokens.is(">");
    int end = followsEquals && !isArrow && isValue(tokens) ? endOfValue(tokens) : 0;
    followsEquals = isArrow || (followsName && tokens.is("="));
    boolean isName = end == 0 && (tokens.isWord() || tokens.isQuotedName());
    followsName = isName || (followsName && tokens.is(":"));
    if (isName) {
      nameStart = tokens.start();
      nameEnd = tokens.end();
    }
    if (end == 0) {
      followQueries(tokens);
    }
    return end;
  }

  /** Whether a string that came next would be a secret. */
  boolean expectsSecret() {
    return followsEquals && (queryDepth < 0 ? isSecretProperty() : !secretEnding(name()).isEmpty());
  }

  private void followQueries(SqlTokens tokens) {
    if (tokens.is("create")
        || tokens.is("alter")
        || (tokens.is("copy") && tokens.peek().is("into"))
        || (tokens.is("set") && startsStatement)) {
      queryDepth = -1;
    } else if (tokens.isWord()) {
      for (int i = 0; queryDepth < 0 && i < OPENS_QUERY.length; i++) {
        queryDepth = tokens.is(OPENS_QUERY[i]) ? depth : -1;
      }
    } else if (tokens.is("(")) {
      depth++;
    } else if (tokens.is(")")) {
      depth = Math.max(0, depth - 1);
      queryDepth = depth < queryDepth ? -1 : queryDepth;
    } else if (tokens.is(";")) {
      depth = 0;
      queryDepth = 0;
    }
    startsStatement = tokens.is(";");
  }

  private boolean isValue(SqlTokens tokens) {
    if (tokens.isString() || tokens.is("(") || tokens.is("null") || tokens.atStatementEnd()) {
      return false;
    } else if (tokens.is("?") && !opensParameters(tokens)) {
      return false;
    } else if (queryDepth >= 0) {
      String secret = secretEnding(name());
      return !secret.isEmpty() && !isCode(secret, tokens);
    }
    // A comment or an address may be in double quotes too.
    return isSecretProperty() || (tokens.isQuotedName() && !isPlainName(tokens.unquoted()));
  }

  private boolean isSecretProperty() {
    String name = name();
    for (String part : SECRET_PROPERTY) {
      if (name.contains(part)) {
        return true;
      }
    }
    return false;
  }

  /** As in Azure's tokens: {@code ?sv=2020&sig=…}. */
  private static boolean opensParameters(SqlTokens mark) {
    SqlTokens name = mark.peek();
    return touches(name, mark.end()) && name.isWord() && name.peek().is("=");
  }

  /** A call, a CASE, or a column that is named for the same thing: {@code token = b.token}. */
  private boolean isCode(String secret, SqlTokens first) {
    if (first.is("case") || (first.isWord() && first.peek().is("("))) {
      return true;
    }
    String value = sql.substring(first.start(), endOfValue(first));
    TableName column = TableName.parse(value.startsWith(":") ? value.substring(1) : value);
    if (column == null) {
      return false;
    }
    String words = "_" + column.table().toLowerCase(Locale.ROOT);
    for (int at = 0; at >= 0; at = words.indexOf('_', at + 1)) {
      if (words.substring(at).replace("_", "").equals(secret)) {
        return true;
      }
    }
    return words.replace("_", "").equals(name());
  }

  /** A value without quotes is all that touches its first token. */
  private int endOfValue(SqlTokens first) {
    int end = first.end();
    int brackets = 0;
    for (SqlTokens next = first.peek(); touches(next, end); next.advance()) {
      if (brackets == 0 && (next.is(")") || next.is(",") || next.is(";")) && separates(next)) {
        break;
      }
      brackets += next.is("(") ? 1 : next.is(")") && brackets > 0 ? -1 : 0;
      end = next.end();
    }
    return end;
  }

  /** In {@code a=x,b=y} the comma parts two properties, and in {@code a=x,y} it is the value's. */
  private boolean separates(SqlTokens mark) {
    SqlTokens after = mark.peek();
    return queryDepth >= 0
        || !touches(after, mark.end())
        || after.is(")")
        || after.is(";")
        || (after.isWord() && after.peek().is("="));
  }

  private static boolean touches(SqlTokens next, int end) {
    return !next.atEnd() && !next.isString() && next.start() == end;
  }

  private String name() {
    return letters(sql.substring(nameStart, nameEnd));
  }

  private static String secretEnding(String name) {
    for (String ending : SECRET) {
      if (name.endsWith(ending)) {
        return ending;
      }
    }
    return "";
  }

  /** So that {@code API_KEY_2} and {@code "apiKey"} read alike. */
  private static String letters(String name) {
    StringBuilder letters = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLetter(name.charAt(i))) {
        letters.append(Character.toLowerCase(name.charAt(i)));
      }
    }
    return letters.toString();
  }

  private static boolean isPlainName(String text) {
    SqlTokens tokens = new SqlTokens(text);
    return tokens.isWord() && tokens.end() - tokens.start() == text.length();
  }
}
