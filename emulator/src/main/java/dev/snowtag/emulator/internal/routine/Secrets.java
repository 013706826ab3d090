package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.DropCommand;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An account's secrets, with their CREATE and DROP. */
final class Secrets {
  /** The other types get their values from a server outside. */
  private static final Map<String, List<String>> NEEDED =
      Map.of(
          "GENERIC_STRING", List.of("SECRET_STRING"), "PASSWORD", List.of("USERNAME", "PASSWORD"));

  private final Map<ObjectName, Map<String, String>> byName = new ConcurrentHashMap<>();

  @Nullable Command parse(TokenCursor cursor, Execution execution) {
    boolean replace = cursor.accept("CREATE", "OR", "REPLACE", "SECRET");
    if (replace || cursor.accept("CREATE", "SECRET")) {

      return create(replace, cursor, execution);
    } else if (!cursor.accept("DROP", "SECRET")) {
      return null;
    }
    return DropCommand.parse("Secret", cursor, execution, name -> byName.remove(name) != null);
  }

  /** Its TYPE and values, by the names that CREATE SECRET has for them. */
  Map<String, String> propertiesOf(ObjectName name) {
    Map<String, String> properties = byName.get(name);
    if (properties == null) {
      throw SqlError.doesNotExist("Secret", name);
    }
    return properties;
  }

  void dropNamed(Predicate<ObjectName> doomed) {
    byName.keySet().removeIf(doomed);
  }

  private Command create(boolean replace, TokenCursor cursor, Execution execution) {
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    ObjectName name = execution.qualifiedName(cursor);
    execution.session().catalog().requireSchemaOf(name);
    Map<String, String> properties = new HashMap<>();
    while (!cursor.atEnd()) {
      String property = cursor.identifier();
      cursor.expect("=");
      properties.put(property, cursor.next().value());
    }
    properties.remove("COMMENT");
    List<String> needed = NEEDED.get(properties.getOrDefault("TYPE", ""));
    if (needed == null) {
      throw SqlError.unsupported("a secret whose TYPE is neither GENERIC_STRING nor PASSWORD");
    } else if (properties.size() != needed.size() + 1 || !properties.keySet().containsAll(needed)) {
      throw SqlError.compilation(
          ErrorCode.INVALID_DEFINITION, "A secret of this TYPE takes " + needed + ".");
    }
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "CREATE",
            () -> {
              if (!replace && byName.containsKey(name)) {
                return Statuses.taken(name, ifAbsent);
              }
              byName.put(name, Map.copyOf(properties));
              return "Secret " + name.name() + " successfully created.";
            });
  }
}
