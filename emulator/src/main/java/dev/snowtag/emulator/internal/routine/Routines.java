package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.PartitionedCall;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.LackingFunctions;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the statements that define routines, and the calls of them. */
public final class Routines implements CommandHandler, NameResolver, AccountListener {
  private final RoutineCatalog catalog = new RoutineCatalog();
  private final DuckCallbacks callbacks = new DuckCallbacks();

  private final ScopedUrls urls = new ScopedUrls();
  private final OwnersRights ownersRights = new OwnersRights();
  private final RoutineCommands commands;

  public Routines(Account account) {
    commands = new RoutineCommands(catalog, callbacks, new Secrets(account.catalog().kept()), urls);
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {

    return cursor.accept("CALL") ? call(cursor, execution) : commands.parse(cursor, execution);
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    if (name.equals(ObjectName.of("BUILD_SCOPED_FILE_URL"))) {
      return urls.build(arguments, execution);
    }
    return namedCall(name, arguments, Map.of(), execution);
  }

  @Override
  public @Nullable Value namedCall(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    List<Routine> overloads = functions(name, Definition.Form.SCALAR, execution);
    if (overloads.isEmpty()) {
      return null;
    }
    Invocation call = Invocation.of(overloads, arguments, named, execution);
    return call.routine() instanceof SqlRoutine sql
        ? sql.value(call.values(), execution)
        : ScalarFunction.value(call, callbacks, execution);
  }

  @Override
  public @Nullable Value aggregateFunction(
      ObjectName name, List<Value> arguments, Execution execution) {
    List<Routine> overloads = functions(name, Definition.Form.AGGREGATE, execution);
    return overloads.isEmpty()
        ? null
        : AggregateFunction.value(
            Invocation.of(overloads, arguments, Map.of(), execution), callbacks, execution);
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    List<Routine> overloads = functions(name, Definition.Form.TABLE, execution);
    if (overloads.isEmpty()) {
      if (!overloads(Family.PROCEDURE, name, execution).isEmpty()) {
        throw SqlError.unsupported("the procedure " + name + " in a FROM clause");
      }
      return null;
    }
    Invocation call = Invocation.of(overloads, arguments, named, execution);
    return call.routine() instanceof SqlRoutine sql
        ? sql.rows(call.values(), execution)
        : new TableFunctionSql(call, callbacks, execution).alone();
  }

  @Override
  public boolean isUserTableFunction(ObjectName name, Execution execution) {
    return functions(name, Definition.Form.TABLE, execution).stream()
        .anyMatch(routine -> !(routine instanceof SqlRoutine));
  }

  @Override
  public Relation partitionedCall(PartitionedCall call, Execution execution) {
    List<Routine> overloads =
        functions(call.name(), Definition.Form.TABLE, execution).stream()
            .filter(routine -> !(routine instanceof SqlRoutine))
            .toList();
    Invocation invocation = Invocation.of(overloads, call.arguments(), call.named(), execution);
    return new TableFunctionSql(invocation, callbacks, execution).joined(call);
  }

  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    return kind.equals("FUNCTION") || kind.equals("PROCEDURE")
        ? catalog.visible(execution.session(), Family.valueOf(kind), any -> true).stream()
            .map(RoutineCommands::item)
        : null;
  }

  @Override
  public void queryStarted(Query query) {
    ownersRights.check(query);
    ProcedureCall.refuseConcurrency(query);
  }

  @Override
  public void dropped(Predicate<ObjectName> inside) {
    catalog.dropNamed(inside);
  }

  @Override
  public void relocated(Relocation relocation) {
    catalog.relocate(relocation);
  }

  @Override
  public void sessionClosed(Session session) {
    catalog.dropTemporary(session);
  }

  @Override
  public void close() {
    catalog.dropNamed(name -> true);
  }

  private Command call(TokenCursor cursor, Execution execution) {
    ObjectName name = execution.name(cursor);
    if (overloads(Family.PROCEDURE, name, execution).isEmpty()) {
      throw cursor.at("!")
          ? SqlError.unsupported("methods of a class instance")
          : LackingFunctions.errorFor(name, false);
    }
    List<Value> positional = new ArrayList<>();
    Map<String, Value> named = new LinkedHashMap<>();
    cursor.expect("(");
    while (!cursor.accept(")")) {
      if (!positional.isEmpty() || !named.isEmpty()) {
        cursor.expect(",");
      }
      if (cursor.peek(1).is("=>") || !named.isEmpty()) {
        String parameter = cursor.identifier();
        cursor.expect("=>");
        named.put(parameter, Translator.expression(cursor, execution.context()));
      } else {
        positional.add(Translator.expression(cursor, execution.context()));
      }
    }
    cursor.expectEnd();
    List<Routine> overloads = overloads(Family.PROCEDURE, name, execution);

    Invocation call = Invocation.of(overloads, positional, named, execution);
    return new ProcedureCall(call, ownersRights, execution).command();
  }

  private List<Routine> functions(ObjectName name, Definition.Form form, Execution execution) {
    return overloads(Family.FUNCTION, name, execution).stream()
        .filter(routine -> routine.definition().form() == form)
        .toList();
  }

  /** A bare name is sought in the current schema and then in PUBLIC, as SEARCH_PATH has it. */
  private List<Routine> overloads(Family family, ObjectName name, Execution execution) {
    String database = execution.context().database();
    if (database == null && name.parts().size() < 3) {
      return List.of();
    }
    return Stream.of(execution.context().schema(), "PUBLIC")
        .filter(Objects::nonNull)
        .map(schema -> name.qualify(database, schema))
        .map(qualified -> catalog.visible(execution.session(), family, qualified::equals))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
