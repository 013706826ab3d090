package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An object, or a column, grant or the like, as listings see it.
 *
 * @param kind such as {@code FILE_FORMAT}
 * @param id tells it from an earlier object of its name
 * @param facts each by a name in lower case; null for one that it lacks
 */
public record Item(
    String kind, ObjectName name, Object id, Function<String, @Nullable Object> facts) {
  /** One that every account has, or that a job knows from its real account. */
  public static Item assumed(String kind, ObjectName name) {
    return new Item(kind, name, List.of(kind, name), fact -> null);
  }

  public boolean isAssumed() {
    return id.equals(List.of(kind, name));
  }

  /** Reads a fact from options, where {@code is_secure} asks for the mark {@code is secure}. */
  public static @Nullable Object option(Map<String, String> options, String fact) {
    return switch (fact) {
      case "owner" -> options.get(StorageOptions.OWNER);
      case "created_on" ->
          Optional.ofNullable(options.get(StorageOptions.CREATED)).map(Instant::parse).orElse(null);
      default ->
          options.get(
              fact.startsWith("is_") ? fact.replace('_', ' ') : fact.toUpperCase(Locale.ROOT));
    };
  }

  public @Nullable Object get(String fact) {
    Object own = facts.apply(fact);
    int parts = name.parts().size();
    return own != null
        ? own
        : switch (fact) {
          case "name" -> name.name();
          case "database_name" -> parts > 1 ? name.database() : null;
          case "schema_name" -> parts > 2 ? name.schema() : null;
          case "table_name" -> parts > 3 ? name.parts().get(2) : null;
          case "kind" -> kind;
          default -> null;
        };
  }

  /** Whether a fact is true, or the text of a true option. */
  public boolean is(String fact) {
    return Boolean.parseBoolean(String.valueOf(get(fact)));
  }
}
