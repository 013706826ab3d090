package dev.snowtag.emulator.internal.files.format;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.commands.Described;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.DropCommand;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.files.format.NamedFormats.Named;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.time.Instant;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DESCRIBE and DROP for file formats. */
public record FormatCommands(NamedFormats formats, Execution execution) {
  public @Nullable Command parse(TokenCursor cursor) {
    if (cursor.accept("DROP", "FILE", "FORMAT")) {
      return drop(cursor);
    } else if (cursor.accept("ALTER", "FILE", "FORMAT")) {
      return alter(cursor);
    } else if (cursor.accept("DESC", "FILE", "FORMAT")
        || cursor.accept("DESCRIBE", "FILE", "FORMAT")) {
      return describe(execution.qualifiedName(cursor));
    }
    return cursor.accept("CREATE") ? create(cursor) : null;
  }

  private @Nullable Command create(TokenCursor cursor) {
    boolean replace = cursor.accept("OR", "REPLACE") || cursor.accept("OR", "ALTER");
    boolean scoped = cursor.accept("SCOPED");
    boolean temporary = cursor.acceptAny("TEMPORARY", "TEMP", "VOLATILE");
    if (!cursor.accept("FILE", "FORMAT")) {
      return null;
    }
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    ObjectName name = execution.qualifiedName(cursor);
    execution.session().catalog().requireSchemaOf(name);
    Options cloned =
        cursor.accept("CLONE")
            ? formats.named(execution.qualifiedName(cursor).toString(), execution).options()
            : Options.NONE;
    FileFormat format = FileFormat.of(Options.parse(cursor).over(cloned));
    cursor.expectEnd();
    long owner = temporary ? execution.session().id() : NamedFormats.EVERYONE;
    return execution
        .reply()
        .status(
            scoped ? StatementType.SESSION : StatementType.DDL,
            "CREATE",
            () ->
                formats.add(
                        new Named(name, owner, format, Instant.now(), execution.context().role()),
                        replace)
                    ? "File format " + name.name() + " successfully created."
                    : Statuses.taken(name, ifAbsent));
  }

  private Command alter(TokenCursor cursor) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    ObjectName name = execution.qualifiedName(cursor);
    if (cursor.at("RENAME")) {
      throw SqlError.unsupported("ALTER FILE FORMAT … RENAME");
    }
    cursor.expect("SET");
    Options changes = Options.parse(cursor);
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "ALTER",
            () -> {
              Named old = formats.find(name, execution.session());
              if (old == null && !ifPresent) {
                throw SqlError.doesNotExist("File format", name);
              } else if (old != null) {
                FileFormat format = FileFormat.of(changes.over(old.format().options()));
                formats.add(new Named(name, old.owner(), format, old.created(), old.role()), true);
              }
              return Statuses.DONE;
            });
  }

  private Command drop(TokenCursor cursor) {
    return DropCommand.parse(
        "File format",
        cursor,
        execution,
        name -> {
          Named old = formats.find(name, execution.session());
          formats.drop(it -> it.equals(old));
          return old != null;
        });
  }

  private Command describe(ObjectName name) {
    Named named = formats.find(name, execution.session());
    if (named == null) {
      throw SqlError.doesNotExist("File format", name);
    }
    Options options = named.format().options();
    return Described.properties(
        "property_value",
        options.names().stream()
            .collect(Collectors.toMap(it -> it, it -> requireNonNull(options.sql(it)))),
        execution);
  }
}
