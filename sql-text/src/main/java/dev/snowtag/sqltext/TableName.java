package dev.snowtag.sqltext;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's name as Snowflake resolves it: in upper case, unless it was quoted. */
public final class TableName {
  private final @Nullable String database;
  private final @Nullable String schema;
  private final String table;

  private TableName(@Nullable String database, @Nullable String schema, String table) {
    this.database = database;
    this.schema = schema;
    this.table = table;
  }

  /** Null unless the whole text is one name, of up to three parts. */
  public static @Nullable TableName parse(String text) {
    SqlTokens tokens = new SqlTokens(text);
    TableName name = take(tokens);
    return tokens.start() < text.length() ? null : name;
  }

  /** Takes the name at the cursor, if one is there. */
  public static @Nullable TableName take(SqlTokens tokens) {
    List<String> parts = new ArrayList<>();
    while (tokens.isWord() || tokens.isQuotedName()) {
      parts.add(tokens.isWord() ? tokens.text().toUpperCase(Locale.ROOT) : tokens.unquoted());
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
    int count = parts.size();
    return count > 3
        ? null
        : new TableName(
            count == 3 ? parts.get(0) : null,
            count >= 2 ? parts.get(count - 2) : null,
            parts.get(count - 1));
  }

  /** Null where it is not known, as with the schema. */
  public @Nullable String database() {
    return database;
  }

  public @Nullable String schema() {
    return schema;
  }

  public String table() {
    return table;
  }

  /** What this name meant in a session with that database and schema. */
  public TableName in(@Nullable String sessionDatabase, @Nullable String sessionSchema) {
    return new TableName(
        database == null ? sessionDatabase : database,
        schema == null ? sessionSchema : schema,
        table);
  }

  /** Whether the two agree in every part that both have. */
  public boolean mayBe(TableName other) {
    return table.equals(other.table)
        && agree(schema, other.schema)
        && agree(database, other.database);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof TableName)) {
      return false;
    }
    TableName name = (TableName) other;
    return table.equals(name.table)
        && Objects.equals(schema, name.schema)
        && Objects.equals(database, name.database);
  }

  @Override
  public int hashCode() {
    return Objects.hash(database, schema, table);
  }

  @Override
  public String toString() {
    return (database == null ? "" : database + ".") + (schema == null ? "" : schema + ".") + table;
  }

  private static boolean agree(@Nullable String one, @Nullable String other) {
    return one == null || other == null || one.equals(other);
  }
}
