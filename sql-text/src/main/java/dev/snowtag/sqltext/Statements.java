package dev.snowtag.sqltext;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Where statements start and end, and what kind they are. */
public final class Statements {
  /** These end with an END of their own, which closes no block. */
  private static final List<String> CONTROL = Arrays.asList("if", "for", "loop", "while", "repeat");

  /** One statement of a script, from its first token to just before its semicolon. */
  public static final class Span {
    private final String script;
    private final int start;
    private final int end;

    private Span(String script, int start, int end) {
      this.script = script;
      this.start = start;
      this.end = end;
    }

    public int start() {
      return start;
    }

    public int end() {
      return end;
    }

    public String text() {
      return script.substring(start, end);
    }
  }

  private Statements() {}

  /**
   * The first statement's verb, in upper case, or empty where there is none. It is {@code SELECT}
   * for any query, {@code CALL} also for an anonymous procedure, {@code BLOCK} for Snowflake
   * Scripting, and {@code BEGIN} for the start of a transaction.
   */
  public static String verb(String sql) {
    SqlTokens tokens = new SqlTokens(sql);
    while (tokens.is("(") || tokens.is(";")) {
      tokens.advance();
    }
    if (tokens.take("with")) {
      tokens.advance();
      return tokens.take("as") && tokens.is("procedure") ? "CALL" : "SELECT";
    } else if (tokens.is("declare") || tokens.is("begin")) {
      return tokens.is("declare") || takeBlockStart(tokens) ? "BLOCK" : "BEGIN";
    } else if (tokens.is("start")) {
      return "BEGIN";
    }
    return tokens.isWord() ? tokens.text().toUpperCase(Locale.ROOT) : "";
  }

  /**
   * Whether SQL as it was sent has a bind variable. A mask has a {@code ?} for each literal too.
   */
  public static boolean hasBinds(String sql) {
    SqlTokens tokens = new SqlTokens(sql);
    while (!tokens.atEnd() && !tokens.isBind()) {
      tokens.advance();
    }
    return tokens.isBind();
  }

  /** The statements of a script. A block is one, with or without quotes. */
  public static List<Span> split(String script) {
    List<Span> statements = new ArrayList<>();
    for (SqlTokens tokens = new SqlTokens(script); !tokens.atEnd(); tokens.advance()) {
      int start = tokens.start();
      skip(tokens);
      if (tokens.start() > start) {
        int end = tokens.atEnd() ? script.length() : tokens.start();
        statements.add(new Span(script, start, end));
      }
    }
    return statements;
  }

  /**
   * Moves to the semicolon that ends this statement, or to the end. A body need not be quoted, and
   * then its semicolons end nothing.
   */
  public static void skip(SqlTokens tokens) {
    // In a query, BEGIN and END may be the names of columns.
    boolean mayBeScript = !isQueryOrChange(tokens);
    int blocks = 0;
    int brackets = 0;
    boolean isDeclaring = false;
    while (!tokens.atEnd() && (blocks > 0 || isDeclaring || !tokens.is(";"))) {
      if (!mayBeScript || brackets > 0 || !tokens.isWord()) {
        brackets = tokens.is(";") ? 0 : brackets + (tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0);
        tokens.advance();
      } else if (tokens.is("begin")) {
        blocks += takeBlockStart(tokens) ? 1 : 0;
        isDeclaring = false;
      } else if (tokens.take("end")) {
        blocks -= CONTROL.contains(tokens.word()) ? 0 : 1;
        tokens.take("case");
      } else {
        blocks += tokens.is("case") ? 1 : 0;
        isDeclaring |= tokens.is("declare");
        tokens.advance();
      }
    }
  }

  /** Takes a {@code BEGIN}, and says whether it opens a block, and not a transaction. */
  public static boolean takeBlockStart(SqlTokens tokens) {
    return tokens.take("begin")
        && !(tokens.atStatementEnd()
            || tokens.is("transaction")
            || tokens.is("work")
            || tokens.is("name"));
  }

  private static boolean isQueryOrChange(SqlTokens first) {
    return first.is("select")
        || first.is("insert")
        || first.is("update")
        || first.is("delete")
        || first.is("merge");
  }
}
