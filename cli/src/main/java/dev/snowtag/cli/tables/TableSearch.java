package dev.snowtag.cli.tables;

import dev.snowtag.sqltext.SqlTokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table in a statement by the keywords around it, so that a column, an alias, a string or a
 * common table expression of the same name is not taken for it.
 */
public final class TableSearch {
  private static final Set<String> AFTER_TABLES =
      Set.of(
          "where",
          "group",
          "having",
          "qualify",
          "order",
          "limit",
          "union",
          "intersect",
          "except",
          "minus",
          "set",
          "when",
          "start",
          "connect",
          "window");
  private static final Set<String> DEFINITIONS = Set.of("create", "alter", "drop", "undrop");

  /** What a name at the cursor would be. */
  private enum Place {
    OTHER,
    SOURCE,
    TARGET,
    COMMON_TABLE
  }

  /** A statement, or what stands between brackets in it. */
  private static final class Level {
    /** Its latest SELECT, DELETE and so on. In EXTRACT(year FROM day) there is none. */
    String verb = "";

    boolean inTableList;
    boolean inWith;

    /** Whether a common table expression is being defined with the table's name. */
    boolean defines;

    boolean hides;
  }

  private final TableName wanted;
  private final @Nullable String database;
  private final @Nullable String schema;
  private final SqlTokens tokens;
  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level();
  private Place place = Place.OTHER;
  private String previous = "";
  private Access found = Access.NONE;

  private TableSearch(
      TableName wanted, String sql, @Nullable String database, @Nullable String schema) {
    this.wanted = wanted;
    this.database = database;
    this.schema = schema;
    tokens = new SqlTokens(sql);
  }

  /** What the SQL does with the table, in a session with that database and schema. */
  public static Access in(
      String sql, TableName table, @Nullable String database, @Nullable String schema) {
    TableSearch search = new TableSearch(table, sql, database, schema);
    while (!search.tokens.atEnd()) {
      search.step();
    }
    return search.found;
  }

  private void step() {
    String word = tokens.word();
    boolean isMember = previous.equals(".");
    if (place != Place.OTHER && isModifier(word)) {
      tokens.advance();
    } else if (place != Place.OTHER
        && (tokens.isWord() || tokens.isQuoted())
        && !opensQuery(word)) {
      name();
    } else {
      String token = tokens.is(".") || tokens.is(":") ? "." : word;
      place = word.isEmpty() ? symbol() : isMember ? Place.OTHER : keyword(word);
      previous = token;
      tokens.advance();
    }
  }

  private boolean isModifier(String word) {
    return switch (word) {
      case "if", "not", "exists", "recursive" -> true;
      case "table" -> level.verb.equals("truncate");
      default -> false;
    };
  }

  private static boolean opensQuery(String word) {
    return word.equals("select") || word.equals("with") || word.equals("set");
  }

  private void name() {
    Place was = place;
    place = Place.OTHER;
    previous = "";
    boolean wraps = tokens.is("identifier") || tokens.is("table");
    if (tokens.isString()) {
      tokens.advance();
      return;
    }
    TableName name = TableName.take(tokens);
    if (wraps && tokens.take("(")) {
      open();
      name = tokens.isString() ? TableName.take(new SqlTokens(tokens.unquoted())) : null;
    } else if (was == Place.SOURCE && tokens.is("(")) {
      return; // A table function.
    }
    if (name == null || !wanted.mayBe(name.in(database, schema))) {
      return;
    } else if (was == Place.COMMON_TABLE) {
      level.defines = true;
    } else if (was == Place.TARGET || name.schema() != null || !level.hides) {
      found = found.and(new Access(was == Place.SOURCE, was == Place.TARGET));
    }
  }

  private Place symbol() {
    if (tokens.is("(") || tokens.is("[") || tokens.is("{")) {
      boolean groupsTables = place == Place.SOURCE && !previous.equals("using");
      open();
      level.inTableList = groupsTables;
      return groupsTables ? Place.SOURCE : Place.OTHER;
    } else if ((tokens.is(")") || tokens.is("]") || tokens.is("}")) && !outer.isEmpty()) {
      level = outer.pop();
    } else if (tokens.is(";")) {
      outer.clear();
      level = new Level();
    } else if (tokens.is(",")) {
      level.hides |= level.defines;
      return level.inWith ? Place.COMMON_TABLE : level.inTableList ? Place.SOURCE : Place.OTHER;
    }
    return Place.OTHER;
  }

  private void open() {
    Level inner = new Level();
    inner.hides = level.hides;
    outer.push(level);
    level = inner;
  }

  private Place keyword(String word) {
    boolean defining = DEFINITIONS.contains(level.verb);
    level.inTableList &= !AFTER_TABLES.contains(word);
    return switch (word) {
      case "select", "insert", "merge", "delete", "copy" -> verb(word, Place.OTHER);
      case "update" -> previous.equals("for") || defining ? Place.OTHER : verb(word, Place.TARGET);
      case "truncate" ->
          level.verb.isEmpty() && outer.isEmpty() ? verb(word, Place.TARGET) : Place.OTHER;
      case "create", "alter", "drop", "undrop", "desc", "describe" ->
          level.verb.isEmpty() ? verb(word, Place.OTHER) : Place.OTHER;
      case "with" -> with();
      case "from" -> from();
      case "join" -> Place.SOURCE;
      case "using" ->
          level.verb.equals("merge") || level.verb.equals("delete") ? sources() : Place.OTHER;
      case "into" -> Place.TARGET;
      case "table", "view" ->
          defining ? Place.TARGET : level.verb.startsWith("desc") ? Place.SOURCE : Place.OTHER;
      case "clone", "like" -> level.verb.equals("create") ? Place.SOURCE : Place.OTHER;
      case "to" -> previous.equals("rename") ? Place.TARGET : Place.OTHER;
      default -> Place.OTHER;
    };
  }

  private Place verb(String verb, Place next) {
    level.verb = verb;
    level.inTableList = false;
    level.inWith = false;
    level.hides |= level.defines;
    return next;
  }

  private Place with() {
    if (previous.equals("swap")) {
      return Place.TARGET;
    } else if (previous.equals("start")) {
      return Place.OTHER;
    }
    level.inWith = true;
    return Place.COMMON_TABLE;
  }

  private Place from() {
    if (level.verb.isEmpty() || previous.equals("distinct")) {
      return Place.OTHER;
    }
    return previous.equals("delete") ? Place.TARGET : sources();
  }

  private Place sources() {
    level.inTableList = true;
    return Place.SOURCE;
  }
}
