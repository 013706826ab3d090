package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a pipe's COPY reads, and what it fills.
 *
 * @param stage its qualified name, or for a table's stage the table's
 * @param location with the stage's name qualified
 */
public record PipeSource(
    ObjectName table,
    ObjectName stage,
    String location,
    @Nullable String pattern,
    boolean hasOnError) {
  private static final Pattern LOCATION = Pattern.compile("(?s)@([^/]*?)(%?)([^/%]+)((?:/.*)?)");

  public static PipeSource of(Kept pipe) {
    ObjectName name = pipe.name();
    TokenCursor cursor = new TokenCursor(pipe.properties().getOrDefault("AS", ""));
    cursor.accept("(");
    cursor.expect("COPY", "INTO");
    ObjectName table = cursor.objectName().qualify(name.database(), name.schema());
    String location = "@%" + ObjectName.quoteIfNeeded(table.name());
    String pattern = null;
    boolean hasOnError = false;
    while (!cursor.atEnd()) {
      hasOnError |= cursor.at("ON_ERROR");
      if (cursor.accept("PATTERN", "=") || cursor.accept("PATTERN", "=>")) {
        pattern = cursor.string();
      } else if (cursor.next().is("FROM") && cursor.peek().value().startsWith("@")) {
        location = cursor.location();
      }
    }
    Matcher parts = LOCATION.matcher(location);
    if (!parts.matches()) {
      throw SqlError.unsupported("a pipe that reads " + location);
    }
    ObjectName stage =
        ObjectName.parse(parts.group(1) + parts.group(3)).qualify(name.database(), name.schema());
    String qualified =
        "@"
            + ObjectName.of(stage.database(), stage.schema())
            + "."
            + parts.group(2)
            + ObjectName.quoteIfNeeded(stage.name())
            + parts.group(4);
    return new PipeSource(table, stage, qualified, pattern, hasOnError);
  }
}
