package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.DropCommand;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.StorageOptions;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Grants and object tags, which change no data. Tags are kept by name, and grants not at all. */
public final class GovernanceCommands implements CommandHandler, AccountListener {
  private final Set<ObjectName> tags = ConcurrentHashMap.newKeySet();

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    boolean replace = cursor.accept("CREATE", "OR", "REPLACE", "TAG");
    if (replace || cursor.accept("CREATE", "TAG")) {
      return createTag(replace, cursor, execution);
    } else if (cursor.accept("DROP", "TAG")) {
      return DropCommand.parse("Tag", cursor, execution, tags::remove);
    } else if (cursor.at("GRANT") || cursor.at("REVOKE")) {
      return grant(cursor, execution);
    }
    return cursor.accept("ALTER") ? tagging(cursor, execution) : null;
  }

  @Override
  public void dropped(Predicate<ObjectName> inside) {
    tags.removeIf(inside);
  }

  private Command createTag(boolean replace, TokenCursor cursor, Execution execution) {
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    ObjectName name = execution.qualifiedName(cursor);
    execution.session().catalog().requireSchemaOf(name);
    if (cursor.at("ALLOWED_VALUES")) {
      throw SqlError.unsupported("ALLOWED_VALUES");
    }
    StageCommands.options(cursor).forEach(StorageOptions::check);
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "CREATE",
            () ->
                tags.add(name) || replace
                    ? "Tag " + name.name() + " successfully created."
                    : Statuses.taken(name, ifAbsent));
  }

  private static Command grant(TokenCursor cursor, Execution execution) {
    String verb = cursor.next().value();
    if (cursor.at("OWNERSHIP")) {
      throw SqlError.unsupported(verb + " OWNERSHIP");
    }
    while (!cursor.accept(verb.equals("GRANT") ? "TO" : "FROM")) {
      if (cursor.accept("ON", "TABLE") || cursor.accept("ON", "VIEW")) {
        requireExisting("Table", execution.qualifiedName(cursor), execution);
      } else {
        cursor.skip();
      }
    }
    return execution.reply().status(StatementType.DDL, verb, () -> Statuses.DONE);
  }

  /** Null for any ALTER but one that sets or unsets tags. */
  private @Nullable Command tagging(TokenCursor cursor, Execution execution) {
    String kind = cursor.peek().value();
    if (!cursor.acceptAny("TABLE", "VIEW", "SCHEMA", "DATABASE", "WAREHOUSE")
        || !cursor.sql().toUpperCase(Locale.ROOT).contains("TAG")) {
      return null;
    }
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    if (cursor.at("SET")) {
      return null;
    }
    ObjectName name =
        switch (kind) {
          case "TABLE", "VIEW" -> execution.qualifiedName(cursor);
          case "SCHEMA" -> DatabaseCommands.schemaName(cursor, execution);
          default -> execution.name(cursor);
        };
    if (cursor.acceptAny("ALTER", "MODIFY")) {
      cursor.accept("COLUMN");
      cursor.skip();
    }
    boolean sets = cursor.accept("SET", "TAG");
    if (!sets && !cursor.accept("UNSET", "TAG")) {
      return null;
    } else if (!ifPresent && !kind.equals("WAREHOUSE")) {
      requireExisting("Object", name, execution);
    }
    do {
      ObjectName tag = execution.qualifiedName(cursor);
      if (!tags.contains(tag)) {
        throw SqlError.doesNotExist("Tag", tag);
      } else if (sets) {
        cursor.expect("=");
        cursor.string();
      }
    } while (cursor.accept(","));
    cursor.expectEnd();
    return execution
        .reply()
        .status(StatementType.DDL, sets ? "ALTER_SET_TAG" : "ALTER_UNSET_TAG", () -> Statuses.DONE);
  }

  private static void requireExisting(String kind, ObjectName name, Execution execution) {
    if (!DatabaseCommands.exists(name.parts(), execution)) {
      throw SqlError.doesNotExist(kind, name);
    }
  }
}
