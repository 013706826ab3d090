package dev.snowtag.sqltext;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The tokens of a shape. In IN, VALUES, an array or a chain of ORs, an item that repeats the one
 * before it is dropped as soon as it ends, so a long list takes no more room than a short one.
 */
final class Outline {
  /** No operand of an OR reaches past one of these. */
  private static final Set<String> ENDS_CONDITION =
      new HashSet<>(
          Arrays.asList(
              (", ; select as on where group having qualify order limit fetch offset for union"
                      + " except intersect minus join inner left right full cross natural when then"
                      + " else set return from")
                  .split(" ", -1)));

  private static final long FNV_START = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private static final class Token {
    final String text;
    final String key;
    final boolean isSpaced;

    Token(String text, String key, boolean isSpaced) {
      this.text = text;
      this.key = key;
      this.isSpaced = isSpaced;
    }
  }

  /** A series of items with one token between them, by their places among the tokens. */
  private final class Series {
    private int previous = -1;
    private int current = tokens.size();
    private int repeats = 1;

    /** The item has ended, and its separator is about to be added. */
    void next() {
      end();
      previous = current;
      current = tokens.size() + 1;
    }

    void end() {
      int length = tokens.size() - current;
      if (previous >= 0 && length == current - 1 - previous && repeatsPrevious(length)) {
        drop();
      } else {
        repeats = 1;
      }
    }

    /** The last token may be cut too, so it is not compared. */
    boolean dropUnfinished() {
      int length = tokens.size() - current;
      boolean isStart =
          previous >= 0
              && length >= 0
              && length < current - previous
              && repeatsPrevious(length - 1);
      if (isStart) {
        drop();
      }
      return isStart;
    }

    private boolean repeatsPrevious(int length) {
      for (int i = 0; i < length; i++) {
        if (!tokens.get(previous + i).key.equals(tokens.get(current + i).key)) {
          return false;
        }
      }
      return true;
    }

    private void drop() {
      tokens.subList(current - 1, tokens.size()).clear();
      current = previous;
      previous = -1;
      longestList = Math.max(longestList, ++repeats);
    }
  }

  /** The whole text, or what stands between two brackets or between CASE and END. */
  private final class Level {
    final String closer;

    /** Whether all of it is a list. */
    final boolean isList;

    /** Whether the rows of a VALUES are being read in it. */
    boolean inRows;

    Series items = new Series();
    Series operands = new Series();

    Level(String closer, boolean isList) {
      this.closer = closer;
      this.isList = isList;
    }
  }

  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level("", false);
  private int longestList = 1;

  /**
   * @param key what is compared of the token
   * @param source a cursor at the token
   */
  void add(String text, String key, boolean isSpaced, SqlTokens source) {
    String previous = tokens.isEmpty() ? "" : tokens.get(tokens.size() - 1).key;
    boolean isMember = previous.equals(".") || previous.equals(":");
    // LEFT and RIGHT are functions too, and IS DISTINCT FROM is an operator.
    boolean endsCondition =
        ENDS_CONDITION.contains(key)
            && !isMember
            && !((key.equals("left") || key.equals("right")) && source.peek().is("("))
            && !(key.equals("from") && previous.equals("distinct"));
    boolean closes = key.equals(level.closer);
    if (closes || endsCondition) {
      level.operands.end();
    } else if (key.equals("or")) {
      level.operands.next();
    }
    if (key.equals(",") && (level.isList || level.inRows)) {
      level.items.next();
    } else if ((closes && level.isList) || (level.inRows && !key.equals("("))) {
      level.items.end();
      level.inRows = false;
    }
    tokens.add(new Token(text, key, isSpaced));
    if (closes) {
      level = outer.pop();
    } else if (endsCondition) {
      level.operands = new Series();
    } else if (key.equals("values") && !isMember && !level.isList) {
      level.inRows = true;
      level.items = new Series();
    } else {
      open(key, previous, source);
    }
  }

  private void open(String key, String previous, SqlTokens source) {
    Level inner;
    if (key.equals("(")) {
      boolean isList =
          previous.startsWith("array_construct")
              || (previous.equals("in") && !opensQuery(source.peek()));
      inner = new Level(")", isList);
    } else if (key.equals("[") || key.equals("{")) {
      inner = new Level(key.equals("[") ? "]" : "}", key.equals("["));
    } else if (key.equals("case") && !previous.equals("end")) {
      inner = new Level("end", false);
    } else {
      return;
    }
    outer.push(level);
    level = inner;
  }

  private static boolean opensQuery(SqlTokens first) {
    return first.is("select") || first.is("with") || first.is("values");
  }

  /** Ends a text that stops within a list as if the list had ended with the item before. */
  boolean dropUnfinishedItem() {
    if (level.inRows && tokens.get(tokens.size() - 1).key.equals(")")) {
      level.items.end();
      level.inRows = false;
    }
    List<Level> open = new ArrayList<>();
    for (Iterator<Level> levels = outer.descendingIterator(); levels.hasNext(); ) {
      open.add(levels.next());
    }
    open.add(level);
    for (int i = 0; i < open.size(); i++) {
      Level list = open.get(i);
      if ((list.isList || list.inRows) && list.items.dropUnfinished()) {
        for (int closing = i; closing > 0; closing--) {
          String closer = open.get(closing).closer;
          tokens.add(new Token(closer, closer, closer.equals("end")));
        }
        outer.clear();
        level = new Level("", false);
        return true;
      }
    }
    return false;
  }

  Shape shape() {
    level.operands.end();
    int end = tokens.size();
    while (end > 0 && tokens.get(end - 1).key.equals(";")) {
      end--;
    }
    StringBuilder text = new StringBuilder();
    long digest = FNV_START;
    char last = ' ';
    for (Token token : tokens.subList(0, end)) {
      text.append(token.isSpaced && text.length() > 0 ? " " : "").append(token.text);
      // A space counts only between words, since a masked name is read back as several tokens.
      if (SqlTokens.isWordPart(last) && SqlTokens.isWordPart(token.key.charAt(0))) {
        digest = (digest ^ ' ') * FNV_PRIME;
      }
      for (int i = 0; i < token.key.length(); i++) {
        last = token.key.charAt(i);
        digest = (digest ^ last) * FNV_PRIME;
      }
    }
    return new Shape(text.toString(), digest, longestList);
  }
}
