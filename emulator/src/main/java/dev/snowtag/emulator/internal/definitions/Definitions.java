package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.KeptObjects;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * CREATE, ALTER and DROP for every {@link ObjectKind}, and the refusal of those that a query could
 * use.
 */
public final class Definitions implements CommandHandler, NameResolver {
  private final Streams streams;

  public Definitions(Streams streams) {
    this.streams = streams;
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    String verb = cursor.peek().value();
    if (!cursor.acceptAny("CREATE", "ALTER", "DROP")) {
      return null;
    }
    boolean replace = cursor.accept("OR", "REPLACE");
    boolean orAlter = cursor.accept("OR", "ALTER");
    cursor.accept("SECURE");
    ObjectKind kind = kind(cursor, execution);
    if (kind == null) {
      return null;
    }
    boolean lenient = cursor.accept("IF", "NOT", "EXISTS") || cursor.accept("IF", "EXISTS");
    Statuses.requireOneOf(replace, lenient);
    boolean own = kind == ObjectKind.USER && (cursor.at("SET") || cursor.at("UNSET"));
    ObjectName name =
        own ? ObjectName.of(execution.session().user()) : execution.name(cursor, kind.parts);
    KeptObjects kept = execution.session().catalog().kept();
    String queryType =
        kind == ObjectKind.USER || kind == ObjectKind.ROLE || kind == ObjectKind.TASK
            ? verb + "_" + kind
            : verb;
    return execution
        .reply()
        .status(
            StatementType.DDL,
            queryType,
            () -> {
              Kept old = kept.find(kind, name);
              if (verb.equals("DROP")) {
                return kept.remove(kind, name)
                    ? Statuses.dropped(name)
                    : Statuses.missing(kind.label(), name, lenient);
              } else if (verb.equals("CREATE")) {
                return old == null || replace || orAlter
                    ? create(kind, name, orAlter ? old : null, cursor, execution)
                    : Statuses.taken(name, lenient);
              } else if (old != null || kind.parts == 1) {
                // A job may alter a role, user or integration that only its real account has.
                alter(old != null ? old : fresh(kind, name, execution), cursor, execution);
              } else if (!lenient) {
                throw SqlError.doesNotExist(kind.label(), name);
              }
              return Statuses.DONE;
            });
  }

  @Override
  public @Nullable Relation systemView(ObjectName name, Execution execution) {
    refuse(
        name,
        execution,
        ObjectKind.EXTERNAL_TABLE,
        ObjectKind.EVENT_TABLE,
        ObjectKind.SEMANTIC_VIEW);
    return null;
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    if (name.equals(ObjectName.of("SYSTEM$SEND_EMAIL"))) {
      return email(new Arguments(name.name(), arguments), execution);
    }
    SqlContext context = execution.context();
    if (name.parts().size() == 3 || context.schema() != null) {
      refuse(
          name.qualify(context.database(), context.schema()),
          execution,
          ObjectKind.EXTERNAL_FUNCTION,
          ObjectKind.DATA_METRIC_FUNCTION);
    }
    return null;
  }

  /**
   * Takes a kind's keywords. The bare word INTEGRATION stands for the kind of the one that is
   * named.
   */
  static @Nullable ObjectKind kind(TokenCursor cursor, Execution execution) {
    if (!cursor.accept("INTEGRATION")) {
      return ObjectKind.accept(cursor);
    }
    String name = cursor.peek(cursor.at("IF", "EXISTS") ? 2 : 0).value();
    return execution
        .session()
        .catalog()
        .kept()
        .all(it -> KeptItems.isIntegration(it) && it.name().name().equals(name))
        .stream()
        .map(Kept::kind)
        .findFirst()
        .orElse(ObjectKind.STORAGE_INTEGRATION);
  }

  /** Sends nothing, as no statement could tell. */
  private static Value email(Arguments call, Execution execution) {
    call.requireCount(4, 5);
    call.values().forEach(execution.storage()::evaluate);
    Kept integration =
        execution
            .session()
            .catalog()
            .kept()
            .require(
                ObjectKind.NOTIFICATION_INTEGRATION,
                ObjectName.parse(String.valueOf(execution.storage().evaluate(call.get(0)))));
    if (!integration.isTrue("ENABLED")) {
      throw SqlError.unsupported(call.function() + " by an integration that is not enabled");
    }
    return Value.of(true);
  }

  private static void refuse(ObjectName name, Execution execution, ObjectKind... kinds) {
    for (ObjectKind kind : kinds) {
      if (execution.session().catalog().kept().find(kind, name) != null) {
        throw SqlError.unsupported("the " + kind.label().toLowerCase(Locale.ROOT) + " " + name);
      }
    }
  }

  private static Kept fresh(ObjectKind kind, ObjectName name, Execution execution) {
    return new Kept(
        UUID.randomUUID(),
        kind,
        name,
        execution.context().role(),
        execution.query().started(),
        new ConcurrentHashMap<>());
  }

  private String create(
      ObjectKind kind,
      ObjectName name,
      @Nullable Kept altered,
      TokenCursor cursor,
      Execution execution) {
    Catalog catalog = execution.session().catalog();
    if (kind.parts == 3) {
      catalog.requireSchemaOf(name);
    }
    Kept created = requireNonNullElse(altered, fresh(kind, name, execution));
    Map<String, String> clauses = new HashMap<>();
    if (cursor.accept("CLONE")) {
      clauses.putAll(catalog.kept().require(kind, execution.name(cursor, kind.parts)).properties());
      clauses.remove(Kept.STARTED);
      clauses.put(Kept.CLONED, "true");
    }
    clauses.putAll(Clauses.take(kind, cursor, execution));
    if ((kind == ObjectKind.TASK || kind == ObjectKind.ALERT)
        ? !clauses.containsKey("AS")
        : kind == ObjectKind.STREAM && !clauses.containsKey("ON")) {
      throw cursor.unexpected();
    }
    created.properties().clear();
    set(created, clauses, execution);
    if (kind == ObjectKind.STREAM && altered == null) {
      streams.create(created, execution);
    } else {
      catalog.kept().put(created);
    }
    return altered != null
        ? Statuses.DONE
        : kind.label() + " " + name.name() + " successfully created.";
  }

  private static void alter(Kept object, TokenCursor cursor, Execution execution) {
    KeptObjects kept = execution.session().catalog().kept();
    Map<String, String> properties = object.properties();
    if (cursor.accept("RENAME", "TO")) {
      ObjectName name = execution.name(cursor, object.kind().parts);
      if (kept.find(object.kind(), name) != null) {
        throw SqlError.alreadyExists(name);
      }
      kept.remove(object.kind(), object.name());
      kept.put(
          new Kept(object.id(), object.kind(), name, object.owner(), object.created(), properties));
    } else if (cursor.at("RESUME") || cursor.at("SUSPEND")) {
      properties.put(Kept.STARTED, Boolean.toString(cursor.at("RESUME")));

    } else if (cursor.accept("UNSET") || cursor.at("REMOVE", "WHEN")) {
      cursor.accept("REMOVE");
      List<String> names = cursor.list(cursor::identifier);
      names.forEach(properties::remove);
      if (object.kind() == ObjectKind.USER) {
        execution
            .account()
            .userParameters(object.name().name())
            .unset(names.stream().map(Parameter::find).filter(Objects::nonNull).toList());
      }
    } else if (cursor.peek(1).is("ALLOWED_VALUES") && !cursor.at("SET")) {
      boolean adds = cursor.next().is("ADD");
      cursor.next();
      List<String> named = cursor.list(cursor::string);
      List<String> values = new ArrayList<>(Clauses.allowedValues(object));
      values.removeAll(named);
      values.addAll(adds ? named : List.of());
      properties.put("ALLOWED_VALUES", Clauses.literals(values));
    } else if (object.kind() == ObjectKind.TASK && cursor.peek(1).is("AFTER")) {
      boolean adds = cursor.next().is("ADD");
      cursor.next();
      List<ObjectName> named =
          cursor.list(
              () ->
                  execution.name(cursor).qualify(object.name().database(), object.name().schema()));
      List<ObjectName> after = new ArrayList<>(object.named("AFTER"));
      after.removeAll(named);
      after.addAll(adds ? named : List.of());
      properties.put("AFTER", Clauses.names(after));
    } else {
      set(object, Clauses.take(object.kind(), cursor, execution), execution);
    }
  }

  private static void set(Kept object, Map<String, String> clauses, Execution execution) {
    Kept given =
        new Kept(
            object.id(), object.kind(), object.name(), object.owner(), object.created(), clauses);
    if (object.kind() == ObjectKind.USER) {
      execution.account().userParameters(object.name().name()).set(parametersOf(given));
    } else if (object.kind() == ObjectKind.TASK) {
      given
          .named("AFTER")
          .forEach(name -> execution.session().catalog().kept().require(ObjectKind.TASK, name));
    }
    object.properties().putAll(clauses);
  }

  /** The options of a user or a task that are session parameters. */
  static Map<Parameter, String> parametersOf(Kept object) {
    Map<String, String> values = new HashMap<>();
    object.properties().keySet().stream()
        .filter(name -> Parameter.find(name) != null && object.option(name) != null)
        .forEach(name -> values.put(name, requireNonNull(object.option(name))));
    return Parameter.known(values);
  }
}
