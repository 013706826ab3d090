package dev.snowtag.emulator.internal.sql.lexer;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A dotted name, with each part in the exact case in which Snowflake stores it. */
public record ObjectName(List<String> parts) {
  private static final Pattern PLAIN = Pattern.compile("[A-Z_][A-Z0-9_$]*");

  public ObjectName {
    parts = List.copyOf(parts);
  }

  public static ObjectName of(String... parts) {
    return new ObjectName(List.of(parts));
  }

  /** Reads a name as SQL spells it, such as {@code db.public."My table"}. */
  public static ObjectName parse(String text) {
    TokenCursor cursor = new TokenCursor(text);
    ObjectName name = cursor.objectName();
    cursor.expectEnd();
    return name;
  }

  /** One part as SQL spells it, in quotes only if it needs them. */
  public static String quoteIfNeeded(String part) {
    return PLAIN.matcher(part).matches() ? part : quote(part);
  }

  /** One part in quotes, which Snowflake and DuckDB read alike, even if it is a keyword. */
  public static String quote(String part) {
    return '"' + part.replace("\"", "\"\"") + '"';
  }

  /** The name that a setting's text stands for: it keeps its case only in quotes. */
  public static String exact(String text) {
    return text.startsWith("\"") ? parse(text).name() : text.toUpperCase(Locale.ROOT);
  }

  /** The last part. */
  public String name() {
    return parts.get(parts.size() - 1);
  }

  /** The schema of a {@linkplain #qualify qualified} name. */
  public String schema() {
    return parts.get(1);
  }

  /** The database of a {@linkplain #qualify qualified} name. */
  public String database() {
    return parts.get(0);
  }

  /** Whether it names a database or schema, or something that this holds. */
  public boolean isIn(ObjectName place) {
    return Collections.indexOfSubList(parts, place.parts) == 0;
  }

  /** The three-part name that this one means in a session with that database and schema. */
  public ObjectName qualify(@Nullable String database, @Nullable String schema) {
    if (parts.size() == 3) {
      return this;
    } else if (parts.size() > 3) {
      throw SqlError.doesNotExist("Object", this);
    } else if (database == null) {
      throw SqlError.noCurrent("database");
    } else if (parts.size() == 2) {
      return of(database, parts.get(0), name());
    } else if (schema == null) {
      throw SqlError.noCurrent("schema");
    }
    return of(database, schema, name());
  }

  @Override
  public String toString() {
    return parts.stream().map(ObjectName::quoteIfNeeded).collect(Collectors.joining("."));
  }
}
