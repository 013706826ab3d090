package dev.snowtag.emulator.internal.stage;

import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named stage, or that of a user or a table.
 *
 * @param name with its database and schema; null for a user's or a table's stage
 * @param options the SQL text of each option by name, such as {@code (type=csv)} for FILE_FORMAT
 */
public record Stage(
    @Nullable ObjectName name,
    Path directory,
    Map<String, String> options,
    boolean temporary,
    Instant created) {
  /** Where an external stage's files would be, ending in a slash; null for any other stage. */
  public @Nullable String url() {
    String sql = options.get("URL");
    return sql == null ? null : Lexer.meaning(sql).replaceFirst("/?$", "/");
  }
}
