package dev.snowtag.cli.tables;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.sqltext.SqlTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's name as Snowflake resolves it: in upper case, unless it was quoted.
 *
 * @param database null where it is not known, as with the schema
 */
public record TableName(@Nullable String database, @Nullable String schema, String table) {
  /** Reads a name that a user typed. */
  public static TableName parse(String text) {
    SqlTokens tokens = new SqlTokens(text);
    TableName name = take(tokens);
    if (name == null || tokens.start() < text.length()) {
      throw Failure.badInput(
          text + " is no table's name. Write it as in SQL: orders, sales.orders or '\"Orders\"'.");
    }
    return name;
  }

  /**
   * The table that an UPDATE, DELETE or MERGE locks, in a session with that database and schema.
   */
  public static @Nullable TableName lockedBy(
      String sql, @Nullable String database, @Nullable String schema) {
    SqlTokens tokens = new SqlTokens(sql);
    boolean locks =
        tokens.take("update")
            || (tokens.take("delete") && tokens.take("from"))
            || (tokens.take("merge") && tokens.take("into"));
    TableName name = locks ? take(tokens) : null;
    return name == null ? null : name.in(database, schema);
  }

  /** Takes the name at the cursor, if one is there. */
  static @Nullable TableName take(SqlTokens tokens) {
    List<String> parts = new ArrayList<>();
    while (tokens.isWord() || (tokens.isQuoted() && !tokens.isString())) {
      parts.add(tokens.isWord() ? tokens.word().toUpperCase(Locale.ROOT) : tokens.unquoted());
      tokens.advance();
      if (!tokens.take(".")) {
        return of(parts);
      } else if (tokens.take(".")) {
        parts.add("PUBLIC");
      }
    }
    return null;
  }

  private static @Nullable TableName of(List<String> parts) {
    return switch (parts.size()) {
      case 1 -> new TableName(null, null, parts.get(0));
      case 2 -> new TableName(null, parts.get(0), parts.get(1));
      case 3 -> new TableName(parts.get(0), parts.get(1), parts.get(2));
      default -> null;
    };
  }

  /** What this name meant in a session with that database and schema. */
  TableName in(@Nullable String sessionDatabase, @Nullable String sessionSchema) {
    return new TableName(
        database == null ? sessionDatabase : database,
        schema == null ? sessionSchema : schema,
        table);
  }

  /** Whether the two agree in every part that both have. */
  boolean mayBe(TableName other) {
    return table.equals(other.table)
        && agree(schema, other.schema)
        && agree(database, other.database);
  }

  /** Whether a name from {@code ACCESS_HISTORY} is this one. */
  public boolean mayBe(String qualified) {
    TableName other = take(new SqlTokens(qualified));
    return other != null && mayBe(other);
  }

  @Override
  public String toString() {
    return Stream.of(database, schema, table)
        .filter(Objects::nonNull)
        .collect(Collectors.joining("."));
  }

  private static boolean agree(@Nullable String one, @Nullable String other) {
    return one == null || other == null || one.equals(other);
  }
}
