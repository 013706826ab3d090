package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An object of an {@link ObjectKind}.
 *
 * @param id stays the same when it is renamed or altered
 * @param properties each option as it was written, and clauses such as {@code AS} and {@code WHEN}
 *     under their keywords; to read and to change
 */
public record Kept(
    UUID id,
    ObjectKind kind,
    ObjectName name,
    String owner,
    Instant created,
    Map<String, String> properties) {
  /** An option's value without its quotes, or null. */
  public @Nullable String option(String option) {
    String sql = properties.get(option);
    return sql == null ? null : Lexer.meaning(sql);
  }

  public boolean isTrue(String option) {
    return Boolean.parseBoolean(option(option));
  }

  /** The objects that a clause such as {@code AFTER a, b} names. */
  public List<ObjectName> named(String clause) {
    String sql = properties.getOrDefault(clause, "");
    TokenCursor cursor = new TokenCursor(sql.startsWith("'") ? new TokenCursor(sql).string() : sql);
    return cursor.atEnd()
        ? List.of()
        : cursor.list(() -> cursor.objectName().qualify(name.database(), name.schema()));
  }
}
