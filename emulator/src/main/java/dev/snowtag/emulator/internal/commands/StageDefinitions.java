package dev.snowtag.emulator.internal.commands;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.DropCommand;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.stage.Stage;
import dev.snowtag.emulator.internal.stage.Stages;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DESCRIBE and DROP for stages, internal and external. */
public final class StageDefinitions implements CommandHandler {
  private static final Set<String> OPTIONS =
      Set.of(
          "FILE_FORMAT",
          "COPY_OPTIONS",
          "ENCRYPTION",
          "DIRECTORY",
          "COMMENT",
          "TAG",
          "URL",
          "STORAGE_INTEGRATION",
          "CREDENTIALS",
          "ENDPOINT",
          "AWS_ACCESS_POINT_ARN",
          "USE_PRIVATELINK_ENDPOINT");

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("DROP", "STAGE")) {
      return drop(cursor, execution);
    } else if (cursor.accept("DESC", "STAGE") || cursor.accept("DESCRIBE", "STAGE")) {
      ObjectName name = execution.qualifiedName(cursor);
      Stage stage = execution.session().stages().find(name);
      if (stage == null) {
        throw SqlError.doesNotExist("Stage", name);
      }
      return Described.properties("property_value", stage.options(), execution);
    } else if (cursor.accept("ALTER", "STAGE")) {
      return alter(cursor, execution);
    }
    return cursor.accept("CREATE") ? create(cursor, execution) : null;
  }

  private static @Nullable Command create(TokenCursor cursor, Execution execution) {
    boolean replace = cursor.accept("OR", "REPLACE");
    boolean orAlter = cursor.accept("OR", "ALTER");
    boolean scoped = cursor.accept("SCOPED");
    boolean temporary = cursor.acceptAny("TEMPORARY", "TEMP");
    if (!cursor.accept("STAGE")) {
      return null;
    }
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    ObjectName name = execution.qualifiedName(cursor);
    execution.session().catalog().requireSchemaOf(name);
    Map<String, String> options = options(cursor);
    options.put(StorageOptions.OWNER, execution.context().role());
    Stages stages = execution.session().stages();
    // The driver makes its bind stage in the middle of the user's transaction.
    boolean commits = !scoped && !name.name().equals("SYSTEM$BIND");
    return execution
        .reply()
        .status(
            commits ? StatementType.DDL : StatementType.SESSION,
            "CREATE",
            () -> {
              if (stages.create(name, options, temporary, replace)) {
                return "Stage area " + name.name() + " successfully created.";
              } else if (!orAlter) {
                return Statuses.taken(name, ifAbsent);
              }
              stages.alter(requireNonNull(stages.find(name)), name, options);
              return Statuses.DONE;
            });
  }

  private static Command alter(TokenCursor cursor, Execution execution) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    ObjectName name = execution.qualifiedName(cursor);
    ObjectName newName = cursor.accept("RENAME", "TO") ? execution.qualifiedName(cursor) : name;

    Map<String, String> changes = cursor.accept("SET") ? options(cursor) : Map.of();
    Stages stages = execution.session().stages();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "ALTER",
            () -> {
              Stage old = stages.find(name);
              if (old == null && !ifPresent) {
                throw SqlError.doesNotExist("Stage", name);
              } else if (!newName.equals(name) && stages.find(newName) != null) {
                throw SqlError.alreadyExists(newName);
              } else if (old != null) {
                Map<String, String> options = new HashMap<>(old.options());
                options.putAll(changes);
                stages.alter(old, newName, options);
              }
              return Statuses.DONE;
            });
  }

  private static Command drop(TokenCursor cursor, Execution execution) {
    Stages stages = execution.session().stages();
    return DropCommand.parse(
        "Stage",
        cursor,
        execution,
        name -> {
          Stage stage = stages.find(name);
          stages.drop(it -> it.equals(stage));
          return stage != null;
        });
  }

  private static Map<String, String> options(TokenCursor cursor) {
    if (cursor.at("CLONE")) {
      throw SqlError.unsupported("CLONE of a stage");
    }
    Map<String, String> options = StageCommands.options(cursor);
    for (String option : options.keySet()) {
      if (!OPTIONS.contains(option)) {
        throw SqlError.unknownParameter(option);
      }
    }
    return options;
  }
}
