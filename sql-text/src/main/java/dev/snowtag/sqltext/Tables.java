package dev.snowtag.sqltext;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables in SQL by the keywords around them, so that a column, an alias, a string or a
 * common table expression is not taken for one.
 */
public final class Tables {
  private static final Set<String> AFTER_TABLES =
      words(
          "where group having qualify order limit union intersect except minus set when start"
              + " connect window values");
  private static final Set<String> DEFINITIONS = words("create alter drop undrop");
  private static final Set<String> MODIFIERS = words("if not exists recursive lateral");
  private static final Set<String> NOT_NAMES = words("select with set values");
  private static final int MAX_NESTING = 8;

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
    boolean isRecursive;

    /** The common table expression that is being defined. It hides no table until it ends. */
    @Nullable String defining;

    /** The common table expressions that it added to those in scope. */
    final List<String> defined = new ArrayList<>();
  }

  private final SqlTokens tokens;
  private final List<TableUse> found;
  private final int nesting;
  private final Deque<Level> outer = new ArrayDeque<>();
  private final Set<String> commonTables = new HashSet<>();
  private Level level = new Level();
  private Place place = Place.OTHER;
  private String previous = "";

  private Tables(String sql, List<TableUse> found, int nesting) {
    this.tokens = new SqlTokens(sql);
    this.found = found;
    this.nesting = nesting;
  }

  /** Each use, in order, also within the string of an {@code EXECUTE IMMEDIATE}. */
  public static List<TableUse> in(String sql) {
    List<TableUse> found = new ArrayList<>();
    new Tables(sql, found, 0).read();
    return found;
  }

  /** The table that an UPDATE, DELETE or MERGE locks. */
  public static @Nullable TableName lockedBy(String sql) {
    SqlTokens tokens = new SqlTokens(sql);
    boolean locks =
        tokens.take("update")
            || (tokens.take("delete") && tokens.take("from"))
            || (tokens.take("merge") && tokens.take("into"));
    return locks ? TableName.take(tokens) : null;
  }

  private void read() {
    while (!tokens.atEnd()) {
      String word = tokens.word();
      if (place != Place.OTHER && isModifier(word)) {
        level.isRecursive |= word.equals("recursive");
        tokens.advance();
      } else if (place != Place.OTHER
          && (tokens.isWord() || tokens.isQuotedName())
          && !NOT_NAMES.contains(word)) {
        name();
      } else {
        if (tokens.isString() && previous.equals("immediate") && nesting < MAX_NESTING) {
          new Tables(tokens.unquoted(), found, nesting + 1).read();
        }
        place = word.isEmpty() ? symbol() : previous.equals(".") ? Place.OTHER : keyword(word);
        previous = tokens.is(".") || tokens.is(":") ? "." : word;
        tokens.advance();
      }
    }
  }

  private boolean isModifier(String word) {
    return MODIFIERS.contains(word) || (word.equals("table") && level.verb.equals("truncate"));
  }

  private void name() {
    Place was = place;
    place = Place.OTHER;
    previous = "";
    boolean wraps = tokens.is("identifier") || tokens.is("table");
    TableName name = TableName.take(tokens);
    if (wraps && tokens.take("(")) {
      open();
      name = tokens.isString() ? TableName.parse(tokens.unquoted()) : null;
    } else if (was == Place.SOURCE && tokens.is("(")) {
      return; // A table function.
    }
    if (name == null) {
      return;
    } else if (was == Place.COMMON_TABLE) {
      level.defining = name.table();
      if (level.isRecursive) {
        endDefinition();
      }
    } else if (was == Place.TARGET
        || name.schema() != null
        || !commonTables.contains(name.table())) {
      found.add(new TableUse(name, was == Place.TARGET));
    }
  }

  private Place symbol() {
    if (tokens.is("(") || tokens.is("[") || tokens.is("{")) {
      boolean groupsTables = place == Place.SOURCE && !previous.equals("using");
      open();
      level.inTableList = groupsTables;
      return groupsTables ? Place.SOURCE : Place.OTHER;
    } else if ((tokens.is(")") || tokens.is("]") || tokens.is("}")) && !outer.isEmpty()) {
      level.defined.forEach(commonTables::remove);
      level = outer.pop();
    } else if (tokens.is(";")) {
      outer.clear();
      commonTables.clear();
      level = new Level();
    } else if (tokens.is(",")) {
      endDefinition();
      return level.inWith ? Place.COMMON_TABLE : level.inTableList ? Place.SOURCE : Place.OTHER;
    }
    return Place.OTHER;
  }

  private void open() {
    outer.push(level);
    level = new Level();
  }

  private void endDefinition() {
    if (level.defining != null && commonTables.add(level.defining)) {
      level.defined.add(level.defining);
    }
    level.defining = null;
  }

  private Place keyword(String word) {
    boolean defining = DEFINITIONS.contains(level.verb);
    level.inTableList &= !AFTER_TABLES.contains(word);
    switch (word) {
      case "select":
      case "insert":
      case "merge":
      case "delete":
      case "copy":
        return verb(word, Place.OTHER);
      case "update":
        return previous.equals("for") || defining ? Place.OTHER : verb(word, Place.TARGET);
      case "truncate":
        return level.verb.isEmpty() && outer.isEmpty() ? verb(word, Place.TARGET) : Place.OTHER;
      case "create":
      case "alter":
      case "drop":
      case "undrop":
      case "desc":
      case "describe":
        return level.verb.isEmpty() ? verb(word, Place.OTHER) : Place.OTHER;
      case "with":
        return with();
      case "from":
        return from();
      case "join":
        return Place.SOURCE;
      case "using":
        return level.verb.equals("merge") || level.verb.equals("delete") ? sources() : Place.OTHER;
      case "into":
        return Place.TARGET;
      case "table":
      case "view":
        boolean reads = level.verb.startsWith("desc") || (defining && previous.equals("on"));
        return reads ? Place.SOURCE : defining ? Place.TARGET : Place.OTHER;
      case "clone":
      case "like":
        return level.verb.equals("create") ? Place.SOURCE : Place.OTHER;
      case "to":
        return previous.equals("rename") ? Place.TARGET : Place.OTHER;
      default:
        return Place.OTHER;
    }
  }

  private Place verb(String verb, Place next) {
    level.verb = verb;
    level.inTableList = false;
    level.inWith = false;
    endDefinition();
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

  private static Set<String> words(String spaced) {
    return new HashSet<>(Arrays.asList(spaced.split(" ", -1)));
  }
}
