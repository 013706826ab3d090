package dev.snowtag.tagging.session;

import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.sqltext.Statements;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code CREATE} or {@code ALTER} that stores SQL, which does not run now. */
final class Definition {
  enum Kind {
    /** A view, policy or table, whose SQL becomes part of the queries that use it. */
    PART_OF_QUERIES,
    /** The same, with a body in quotes. */
    FUNCTION,
    PROCEDURE,
    /** A task, alert or dynamic table, which Snowflake runs in a session of its own. */
    SCHEDULED
  }

  private static final List<String> MODIFIERS =
      Arrays.asList(
          ("or replace alter secure scoped temp temporary volatile local global transient recursive"
                  + " materialized semantic hybrid iceberg external event masking row access"
                  + " aggregation projection join aggregate data metric")
              .split(" ", -1));

  final Kind kind;

  /** Without its schema. */
  final String name;

  private boolean callsCurrentQueryTag;

  private Definition(Kind kind, String name) {
    this.kind = kind;
    this.name = name;
  }

  /**
   * Reads from the word after {@code CREATE} or {@code ALTER} to the end of the stored SQL. The
   * query of a {@code CREATE TABLE … AS} runs now, so it is left unread.
   *
   * @return null for an object that stores no SQL
   */
  static @Nullable Definition read(SqlTokens tokens) {
    while (MODIFIERS.contains(tokens.word())) {
      tokens.advance();
    }
    boolean isTable = tokens.is("table");
    Kind kind = kindOf(tokens.word());
    if (kind == null) {
      return null;
    }
    tokens.advance();
    if (tokens.take("if")) {
      tokens.take("not");
      tokens.take("exists");
    }
    Definition definition = new Definition(kind, tokens.takeName());
    if (kind == Kind.PROCEDURE || kind == Kind.SCHEDULED) {
      Statements.skip(tokens);
    } else {
      definition.readBody(tokens, isTable);
    }
    return definition;
  }

  /** Whether a query that uses this object would see the tag of its own request. */
  boolean showsTagToQueries() {
    return callsCurrentQueryTag;
  }

  private static @Nullable Kind kindOf(String word) {
    switch (word) {
      case "view":
      case "policy":
      case "table":
        return Kind.PART_OF_QUERIES;
      case "function":
        return Kind.FUNCTION;
      case "procedure":
        return Kind.PROCEDURE;
      case "task":
      case "alert":
      case "dynamic":
        return Kind.SCHEDULED;
      default:
        return null;
    }
  }

  private void readBody(SqlTokens tokens, boolean isTable) {
    int brackets = 0;
    for (; !tokens.atStatementEnd(); tokens.advance()) {
      brackets += tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0;
      if (isTable && brackets == 0 && tokens.is("as")) {
        return;
      }
      callsCurrentQueryTag |=
          tokens.isName("current_query_tag")
              || (kind == Kind.FUNCTION
                  && tokens.isQuoted()
                  && WordSearch.mentions(tokens.unquoted(), "current_query_tag"));
    }
  }
}
