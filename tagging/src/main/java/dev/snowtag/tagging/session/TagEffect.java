package dev.snowtag.tagging.session;

import static dev.snowtag.tagging.session.WordSearch.mentions;

import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.sqltext.Statements;
import java.util.ArrayList;
import java.util.List;

/** What a request's SQL does with the session's tag. */
public final class TagEffect {
  enum Change {
    NONE,
    SETS,
    UNSETS,
    /** May set it, to a value that the text does not show. */
    OBSCURES
  }

  private static final TagEffect NONE = new TagEffect();

  Change change = Change.NONE;
  String value = "";

  /** By {@code ALTER USER} or {@code ALTER ACCOUNT}. */
  boolean setsDefault;

  /** Whether it creates something through which later queries read their own tag. */
  boolean definesReader;

  /** The procedures that it creates which set the tag. */
  final List<String> definedSetters = new ArrayList<>();

  private boolean reads;
  private int statements;
  private boolean isScript;
  private boolean callsProcedure;
  private boolean buildsSql;
  private boolean quotesAlterSession;

  private TagEffect() {}

  public static TagEffect of(String sql) {
    if (!mentions(sql, "query_tag")
        && !mentions(sql, "parameters")
        && !mentions(sql, "immediate")
        && !mayUseProcedure(sql)) {
      return NONE;
    }
    TagEffect effect = new TagEffect();
    for (SqlTokens tokens = new SqlTokens(sql); !tokens.atEnd(); tokens.advance()) {
      effect.statements += tokens.atStatementEnd() ? 0 : 1;
      while (!tokens.atStatementEnd()) {
        effect.readNext(tokens, sql);
      }
    }
    // A scripting block may or may not reach its ALTER SESSION, or may build one from strings.
    if (effect.isScript
        && (effect.maySetTag() || (effect.buildsSql && effect.quotesAlterSession))) {
      effect.change = Change.OBSCURES;
    }
    return effect;
  }

  /** Whether the server runs further statements inside this request. */
  public static boolean hasChildren(String sql) {
    String verb = Statements.verb(sql);
    return verb.equals("CALL")
        || verb.equals("EXECUTE")
        || verb.equals("BLOCK")
        || Statements.split(sql).size() > 1;
  }

  /**
   * Code that saves and restores its tag must see only its own. A script that merely sets it is
   * tagged all the same, or its work would be missing from the run.
   */
  public boolean mustGoUntagged() {
    return reads || definesReader || (isAtomic() && (maySetTag() || setsDefault));
  }

  public boolean maySetTag() {
    return change != Change.NONE;
  }

  /** Whether a failure means that nothing ran. */
  boolean isAtomic() {
    return statements == 1 && !isScript && !callsProcedure;
  }

  /** "call" is too short to search long SQL for, and in a lone statement it shows at the start. */
  private static boolean mayUseProcedure(String sql) {
    if (sql.indexOf(';') >= 0) {
      return mentions(sql, "call") || mentions(sql, "procedure");
    }
    SqlTokens first = new SqlTokens(sql);
    return first.is("call")
        || ((first.is("create") || first.is("with")) && mentions(sql, "procedure"));
  }

  /** Takes at least one token. */
  private void readNext(SqlTokens tokens, String sql) {
    if (tokens.take("alter")) {
      readAlter(tokens, sql);
    } else if (tokens.take("create")) {
      readDefinition(tokens, sql);
    } else if (tokens.take("show")) {
      reads |= tokens.is("parameters");
    } else if (tokens.take("execute")) {
      if (tokens.take("immediate")) {
        readDynamic(tokens);
      }
    } else if (tokens.take("call")) {
      readCall(tokens);
    } else if (tokens.is("begin")) {
      isScript |= Statements.takeBlockStart(tokens);
    } else {
      isScript |= tokens.is("declare");
      reads |= tokens.isName("current_query_tag");
      quotesAlterSession |= isScript && tokens.isQuoted() && mayAlterTag(tokens.unquoted(), sql);
      if (tokens.is("procedure") && StoredCode.setsTag(sql)) {
        // WITH … AS PROCEDURE runs the body that it holds.
        callsProcedure = true;
        change = Change.OBSCURES;
      }
      tokens.advance();
    }
  }

  private void readAlter(SqlTokens tokens, String sql) {
    boolean session = tokens.take("session");
    if (!session && !tokens.is("user") && !tokens.is("account")) {
      readDefinition(tokens, sql);
      return;
    }
    boolean unset = tokens.is("unset");
    while (!tokens.atStatementEnd()) {
      boolean isTag = tokens.isName("query_tag");
      tokens.advance();
      if (isTag && !session) {
        setsDefault = true;
      } else if (isTag && unset) {
        change = Change.UNSETS;
      } else if (isTag && tokens.take("=")) {
        readValue(tokens);
      }
    }
  }

  private void readValue(SqlTokens tokens) {
    change = Change.OBSCURES;
    if (tokens.isQuoted()) {
      value = tokens.unquoted();
      tokens.advance();
      change = tokens.is("|") || tokens.is(":") ? Change.OBSCURES : Change.SETS;
    }
  }

  private void readDefinition(SqlTokens tokens, String sql) {
    int start = tokens.start();
    Definition definition = Definition.read(tokens);
    if (definition == null) {
      return;
    }
    definesReader |= definition.showsTagToQueries();
    if (definition.kind == Definition.Kind.PROCEDURE
        && StoredCode.setsTag(sql.substring(start, tokens.start()))) {
      definedSetters.add(definition.name);
    }
  }

  private void readCall(SqlTokens tokens) {
    String name = tokens.takeName();
    boolean definedHere = false;
    for (String setter : definedSetters) {
      definedHere |= setter.equalsIgnoreCase(name);
    }
    if (definedHere || StoredCode.maySetTag(name)) {
      callsProcedure = true;
      // Such a procedure often saves the tag first. In a script it sees the session's anyway.
      reads |= statements == 1 && !isScript;
      change = Change.OBSCURES;
    }
  }

  private void readDynamic(SqlTokens tokens) {
    buildsSql = true;
    if (tokens.isQuoted()) {
      include(of(tokens.unquoted()));
    } else if (!isScript || tokens.is("from") || tokens.word().startsWith("$")) {
      // A script's own text shows what it can execute; a session variable or a file does not.
      reads |= !isScript;
      callsProcedure = true;
      change = Change.OBSCURES;
    }
  }

  private void include(TagEffect nested) {
    statements += Math.max(nested.statements - 1, 0);
    reads |= nested.reads;
    isScript |= nested.isScript;
    callsProcedure |= nested.callsProcedure;
    setsDefault |= nested.setsDefault;
    definesReader |= nested.definesReader;
    definedSetters.addAll(nested.definedSetters);
    change = nested.maySetTag() ? Change.OBSCURES : change;
  }

  /** Whether a string is the start of an {@code ALTER SESSION} that could name the tag. */
  private static boolean mayAlterTag(String text, String sql) {
    SqlTokens tokens = new SqlTokens(text);
    if (!tokens.take("alter") || !tokens.take("session")) {
      return false;
    }
    tokens.advance();
    return tokens.atEnd() || mentions(sql, "query_tag");
  }
}
