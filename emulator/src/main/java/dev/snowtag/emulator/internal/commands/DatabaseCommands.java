package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.Attachment;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** USE, and the DDL of databases and schemas. */
public final class DatabaseCommands implements CommandHandler {
  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("USE")) {
      return use(cursor, execution);
    }
    if (cursor.accept("ALTER")) {
      return cursor.at("SCHEMA") || cursor.at("DATABASE") ? alter(cursor, execution) : null;
    }
    boolean create = cursor.accept("CREATE");
    if (!create && !cursor.accept("DROP")) {
      return null;
    }
    boolean replace = create && cursor.accept("OR", "REPLACE");
    boolean orAlter = create && cursor.accept("OR", "ALTER");
    boolean isTransient = cursor.accept("TRANSIENT");
    boolean schema = cursor.accept("SCHEMA");
    if (!schema && !cursor.accept("DATABASE")) {
      return null;
    }
    boolean lenient =
        create ? orAlter || cursor.accept("IF", "NOT", "EXISTS") : cursor.accept("IF", "EXISTS");
    Statuses.requireOneOf(replace, lenient);
    ObjectName name =
        schema ? execution.schemaName(cursor) : ObjectName.of(simpleName(cursor, execution));
    String kind = schema ? "Schema" : "Database";
    List<Attachment> tags = new ArrayList<>();
    Map<String, String> settings = new HashMap<>();
    if (isTransient) {
      settings.put(StorageOptions.TRANSIENT, "true");
    }
    ObjectName original =
        create && cursor.accept("CLONE") ? original(kind, name, cursor, execution) : null;
    if (cursor.at("FROM")) {
      throw SqlError.unsupported(cursor.peek().value() + " for a " + kind.toLowerCase(Locale.ROOT));
    } else if (create) {
      options(settings, tags, cursor, execution);
    } else {
      cursor.acceptAny("CASCADE", "RESTRICT");
    }
    cursor.expectEnd();
    requireUsersOwn(name);
    return execution
        .reply()
        .status(
            StatementType.DDL,
            create ? "CREATE" : "DROP",
            () -> {
              if (!create) {
                return drop(kind, name, lenient, execution);
              }
              boolean stays = lenient && !orAlter && !isFree(name, execution);
              String status = create(kind, name, original, replace, lenient, execution);
              if (stays) {
                return status;
              }
              execution.session().catalog().optionsOf(name).putAll(settings);
              if (!tags.isEmpty()) {
                execution.session().catalog().kept().attachmentsOf(name).addAll(tags);
              }
              return status;
            });
  }

  private static void requireUsersOwn(ObjectName name) {
    if (name.database().equals("SNOWFLAKE") || name.name().equals(Account.INFORMATION_SCHEMA)) {
      throw new SqlError(
          ErrorCode.NOT_PERMITTED,
          "SQL access control error:\nInsufficient privileges to operate on '" + name + "'");
    }
  }

  private static ObjectName name(String kind, TokenCursor cursor, Execution execution) {
    ObjectName name =
        kind.equals("Schema")
            ? execution.schemaName(cursor)
            : ObjectName.of(simpleName(cursor, execution));
    requireUsersOwn(name);
    return name;
  }

  /** Takes what follows CLONE. */
  private static ObjectName original(
      String kind, ObjectName clone, TokenCursor cursor, Execution execution) {
    ObjectName original = name(kind, cursor, execution);
    cursor.accept("IGNORE", "HYBRID", "TABLES");
    cursor.accept("COPY", "GRANTS");
    if (cursor.at("AT") || cursor.at("BEFORE") || cursor.at("IGNORE")) {
      throw SqlError.unsupported("Time Travel");
    } else if (cursor.at("INCLUDE") || original.equals(clone)) {
      throw SqlError.unsupported(
          cursor.at("INCLUDE") ? "INCLUDE INTERNAL STAGES" : "a CLONE in place of its original");
    } else if (!execution.exists(original.parts())) {
      throw SqlError.doesNotExist(kind, original);
    }
    return original;
  }

  /** Whether a database or schema could take this name. A schema's database must exist. */
  private static boolean isFree(ObjectName name, Execution execution) {
    Catalog catalog = execution.session().catalog();
    return !(name.parts().size() == 1 ? catalog.databases() : catalog.schemas(name.database()))
        .contains(name.name());
  }

  private static String move(ObjectName name, ObjectName other, boolean swaps, Execution execution)
      throws SQLException, IOException {
    if (isFree(other, execution) == swaps) {
      throw swaps ? SqlError.noSuchObject() : SqlError.alreadyExists(other);
    }
    Map<ObjectName, ObjectName> places = new HashMap<>(Map.of(name, other));
    if (swaps) {
      places.put(other, name);
    }
    Relocation relocation = new Relocation(places, false);
    new Relocator(relocation, execution).run();
    execution.account().privileges().moved(relocation);
    execution
        .session()
        .changeContext(
            old -> {
              List<String> current =
                  Stream.of(old.database(), old.schema()).takeWhile(Objects::nonNull).toList();
              return swaps || !relocation.covers(new ObjectName(current))
                  ? old
                  : enter(old, relocation.of(new ObjectName(current)), execution);
            });
    return Statuses.DONE;
  }

  /** Takes the options to the statement's end. Of them, only tags can have an effect. */
  private static void options(
      Map<String, String> settings,
      List<Attachment> tags,
      TokenCursor cursor,
      Execution execution) {
    while (!cursor.atEnd()) {
      if (cursor.accept("TAG")) {
        tags.addAll(
            Attachment.take(
                ObjectKind.TAG,
                "",
                cursor,
                () -> execution.qualifiedName(cursor),
                execution.session().catalog().kept()));
      } else if (cursor.accept("MANAGED", "ACCESS")) {
        settings.put(StorageOptions.MANAGED, "true");
      } else if (!cursor.acceptAny("WITH", ",")) {
        String name = cursor.identifier();
        cursor.expect("=");
        settings.put(name, StorageOptions.check(name, cursor.value()));
      }
    }
  }

  private static Command alter(TokenCursor cursor, Execution execution) {
    String kind = cursor.next().is("SCHEMA") ? "Schema" : "Database";
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    ObjectName name = kind.equals("Schema") ? execution.schemaName(cursor) : execution.name(cursor);
    Map<String, String> settings = new HashMap<>();
    List<String> unset = cursor.accept("UNSET") ? cursor.list(cursor::identifier) : List.of();
    if (!ifPresent && !execution.exists(name.parts())) {
      throw SqlError.doesNotExist(kind, name);
    } else if (cursor.accept("RENAME", "TO") || cursor.accept("SWAP", "WITH")) {
      boolean swaps = cursor.peek(-1).is("WITH");
      ObjectName other = name(kind, cursor, execution);
      cursor.expectEnd();
      requireUsersOwn(name);
      return execution
          .reply()
          .status(
              StatementType.DDL,
              "ALTER",
              () ->
                  execution.exists(name.parts())
                      ? move(name, other, swaps, execution)
                      : Statuses.DONE);
    } else if (cursor.accept("SET")) {
      options(settings, new ArrayList<>(), cursor, execution);
    } else if (cursor.peek(1).is("MANAGED")) {
      settings.put(StorageOptions.MANAGED, Boolean.toString(cursor.at("ENABLE")));
    } else if (unset.isEmpty() && !cursor.acceptAny("ENABLE", "DISABLE")) {
      throw SqlError.unsupported(
          "ALTER " + kind.toUpperCase(Locale.ROOT) + " " + cursor.peek().value());
    }
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "ALTER",
            () -> {
              Map<String, String> options = execution.session().catalog().optionsOf(name);
              options.putAll(settings);
              unset.forEach(options::remove);
              return Statuses.DONE;
            });
  }

  static String simpleName(TokenCursor cursor, Execution execution) {
    ObjectName name = execution.name(cursor);
    if (name.parts().size() > 1) {
      throw SqlError.noSuchObject();
    }
    return name.name();
  }

  private static Command use(TokenCursor cursor, Execution execution) {
    UnaryOperator<Session.Context> change;
    if (cursor.accept("SECONDARY")) {
      cursor.next();
      cursor.list(cursor::value);
      change = UnaryOperator.identity();
    } else if (cursor.accept("WAREHOUSE")) {
      String warehouse = simpleName(cursor, execution);
      change = old -> old.on(warehouse);
    } else if (cursor.accept("ROLE")) {
      String role = simpleName(cursor, execution);
      change = old -> new Session.Context(old.database(), old.schema(), old.warehouse(), role);
    } else {
      boolean schema = cursor.accept("SCHEMA");
      cursor.accept("DATABASE");
      ObjectName name = schema ? execution.schemaName(cursor) : execution.name(cursor);
      if (name.parts().size() > 2 || !execution.exists(name.parts())) {
        throw name.database().equals("SNOWFLAKE_SAMPLE_DATA")
            ? SqlError.unsupported(name.database())
            : SqlError.noSuchObject();
      }
      change = old -> enter(old, name, execution);
    }
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.USE,
            "USE",
            () -> {
              execution.session().changeContext(change);
              return Statuses.DONE;
            });
  }

  private static Session.Context enter(Session.Context old, ObjectName name, Execution execution) {
    String schema = name.parts().size() == 2 ? name.schema() : "PUBLIC";
    boolean exists = execution.exists(List.of(name.database(), schema));
    return old.in(name.database(), exists ? schema : null);
  }

  private static String create(
      String kind,
      ObjectName name,
      @Nullable ObjectName original,
      boolean replace,
      boolean ifAbsent,
      Execution execution)
      throws SQLException, IOException {
    if (replace) {
      drop(kind, name, true, execution);
    }
    Catalog catalog = execution.session().catalog();
    boolean created;
    if (original == null) {
      created =
          name.parts().size() == 1
              ? catalog.createDatabase(name.database())
              : catalog.createSchema(name.database(), name.schema());
    } else {
      created = isFree(name, execution);
      if (created) {
        new Relocator(new Relocation(Map.of(original, name), true), execution).run();
      }
    }
    if (created) {
      catalog.optionsOf(name).put(StorageOptions.OWNER, execution.context().role());
      if (original == null && name.parts().size() == 1) {
        catalog
            .optionsOf(ObjectName.of(name.database(), "PUBLIC"))
            .put(StorageOptions.OWNER, execution.context().role());
      }
      execution.session().changeContext(old -> enter(old, name, execution));
      return kind + " " + name.name() + " successfully created.";
    }
    return Statuses.taken(name, ifAbsent);
  }

  private static String drop(String kind, ObjectName name, boolean ifPresent, Execution execution)
      throws SQLException, IOException {
    Session session = execution.session();
    boolean database = name.parts().size() == 1;
    boolean dropped =
        execution
            .storage()
            .define(
                duck ->
                    database
                        ? session.catalog().dropDatabase(name.database(), duck)
                        : session.catalog().dropSchema(name.database(), name.schema(), duck));
    if (!dropped) {
      return Statuses.missing(kind, name, ifPresent);
    }
    Predicate<ObjectName> inside = object -> object.isIn(name);
    session.stages().drop(stage -> stage.name() != null && inside.test(stage.name()));
    session.catalog().kept().removeInside(inside);
    session.catalog().optionsOf(name).clear();
    execution.account().privileges().dropped(inside);
    execution.account().tell(listener -> listener.dropped(inside));
    session.changeContext(
        old -> {
          if (!name.database().equals(old.database())) {
            return old;
          } else if (database) {
            return old.in(null, null);
          }
          return name.schema().equals(old.schema())
              ? enter(old, ObjectName.of(name.database()), execution)
              : old;
        });
    return Statuses.dropped(name);
  }
}
