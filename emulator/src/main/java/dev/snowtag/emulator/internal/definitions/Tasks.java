package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.listing.Listing;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.KeptObjects;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs an alert, or a task and those that follow it, when a statement asks for that. No schedule
 * ever fires.
 */
public final class Tasks implements CommandHandler, NameResolver {

  private static final List<Column> AWAITED = Columns.of("MESSAGE GRAPH_RUN_GROUP_ID STATUS");

  private final RunHistory history = new RunHistory();
  private final TaskValues values;

  public Tasks(TaskValues values) {
    this.values = values;
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.accept("EXECUTE", "TASK") && !cursor.accept("EXECUTE", "ALERT")) {
      return null;
    }
    ObjectKind kind = ObjectKind.valueOf(cursor.peek(-1).value());
    Kept root = execution.session().catalog().kept().require(kind, execution.qualifiedName(cursor));
    boolean awaits = cursor.accept("AWAIT");
    if (!cursor.atEnd()) {
      throw SqlError.unsupported("EXECUTE " + kind + " with " + cursor.peek().value());
    } else if (!root.named("AFTER").isEmpty()) {
      throw SqlError.compilation(
          ErrorCode.WRONG_OBJECT_KIND,
          "Execute task cannot be called on non-root task " + root.name() + ".");
    }
    List<Column> columns = awaits ? AWAITED : Columns.STATUS;
    return new Command(
        StatementType.CALL,
        "EXECUTE_" + kind,
        columns,
        () -> {
          List<Run> runs = runGraph(root, execution);
          for (Run run : runs) {
            SqlError error = run.error();
            // Snowflake does not wait for the run, so only TASK_HISTORY tells of a failure.
            if (error != null && (awaits || error.code() == ErrorCode.UNSUPPORTED)) {
              throw error.withMessage(
                  kind.label() + " " + run.task().name() + " failed: " + error.getMessage());
            }
          }
          List<String> row =
              awaits
                  ? List.of(
                      "Task graph '" + root.name() + "' completed.",
                      execution.query().id(),
                      runs.get(0).state())
                  : List.of(
                      kind.label()
                          + " "
                          + root.name().name()
                          + " is scheduled to run immediately.");
          return execution.reply().rows(columns, List.of(row));
        });
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    if (!name.equals(ObjectName.of("SYSTEM$TASK_DEPENDENTS_ENABLE"))) {
      return null;
    }
    new Arguments(name.name(), arguments).requireCount(1, 1);
    KeptObjects kept = execution.session().catalog().kept();
    if (!execution.query().request().describeOnly()) {
      String text = String.valueOf(execution.storage().evaluate(arguments.get(0)));
      graphOf(kept.require(ObjectKind.TASK, execution.qualifiedName(new TokenCursor(text))), kept)
          .forEach(task -> task.properties().put(Kept.STARTED, "true"));
    }
    return Value.of(Statuses.DONE);
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    if (!name.parts().contains(Account.INFORMATION_SCHEMA)) {
      return null;
    }
    return switch (name.name()) {
      case "TASK_HISTORY" -> history.read(ObjectKind.TASK, named, execution);
      case "ALERT_HISTORY" -> history.read(ObjectKind.ALERT, named, execution);
      case "TASK_DEPENDENTS" -> dependents(named, execution);
      default -> null;
    };
  }

  private static Relation dependents(Map<String, Value> named, Execution execution) {
    KeptObjects kept = execution.session().catalog().kept();
    Value name = named.get("TASK_NAME");
    if (name == null) {
      throw SqlError.unsupported("TASK_DEPENDENTS without TASK_NAME =>");
    }
    boolean recursive =
        !Boolean.FALSE.equals(
            execution
                .storage()
                .evaluate(
                    Casts.cast(named.getOrDefault("RECURSIVE", Value.NULL), SqlType.BOOLEAN)));
    TokenCursor text = new TokenCursor(String.valueOf(execution.storage().evaluate(name)));
    List<Kept> tasks =
        new ArrayList<>(List.of(kept.require(ObjectKind.TASK, execution.qualifiedName(text))));
    for (int i = 0; i < (recursive ? tasks.size() : 1); i++) {
      ObjectName parent = tasks.get(i).name();
      tasks.addAll(
          kept.all(
              it ->
                  it.kind() == ObjectKind.TASK
                      && it.named("AFTER").contains(parent)
                      && !tasks.contains(it)));
    }
    return Listing.of(ObjectKind.TASK)
        .relation(tasks.stream().map(it -> KeptItems.of(it, execution)), execution);
  }

  /** A task and all that follow it, each after its predecessors, and last its finalizer. */
  private static List<Kept> graphOf(Kept root, KeptObjects kept) {
    List<Kept> graph = new ArrayList<>(List.of(root));
    List<Kept> tasks = kept.all(it -> it.kind() == ObjectKind.TASK && !it.id().equals(root.id()));
    for (int i = 0; i < graph.size(); i++) {
      List<ObjectName> placed = graph.stream().map(Kept::name).toList();
      tasks.stream()
          .filter(
              it ->
                  !placed.contains(it.name())
                      && !it.named("AFTER").isEmpty()
                      && placed.containsAll(it.named("AFTER")))
          .forEach(graph::add);
    }
    tasks.stream().filter(it -> it.named("FINALIZE").contains(root.name())).forEach(graph::add);
    return graph;
  }

  private List<Run> runGraph(Kept root, Execution execution) throws SQLException, IOException {
    List<Run> runs = new ArrayList<>();
    // A suspended task counts as one that succeeded.
    Set<ObjectName> passed = new HashSet<>();
    Map<String, String> returned = new ConcurrentHashMap<>();
    for (Kept task :
        root.kind() == ObjectKind.ALERT
            ? List.of(root)
            : graphOf(root, execution.session().catalog().kept())) {
      if (!passed.containsAll(task.named("AFTER"))
          || (!runs.isEmpty() && runs.get(0).state().equals("SKIPPED"))) {
        continue;
      } else if (runs.isEmpty() || task.isTrue(Kept.STARTED)) {
        Run run = run(task, root, returned, execution);
        runs.add(run);
        history.add(run, returned.get(task.name().name()));
        if (!run.state().equals("SUCCEEDED")) {
          continue;
        }
      }
      passed.add(task.name());
    }
    return runs;
  }

  /** Each task has a session of its own, in its own schema. */
  private Run run(Kept task, Kept root, Map<String, String> returned, Execution execution)
      throws SQLException, IOException {
    Session.Context context =
        new Session.Context(
            task.name().database(), task.name().schema(), task.option("WAREHOUSE"), task.owner());
    Session session =
        execution
            .account()
            .logins()
            .open(requireNonNullElse(task.option("USER"), "SYSTEM"), context);
    try {
      values.running.put(session, new TaskValues.Running(task, returned));
      session.parameters().set(Definitions.parametersOf(task));
      String condition = task.properties().get("WHEN");
      Outcome test =
          condition == null
              ? null
              : execution.runIn(
                  session, (task.kind() == ObjectKind.TASK ? "SELECT 1 WHERE " : "") + condition);
      if (test != null && test.rowsProduced() == 0) {
        return new Run(task, root, execution.query(), test, null);
      }
      String body = requireNonNull(task.properties().get("AS"));
      return new Run(
          task,
          root,
          execution.query(),
          test,
          execution.runIn(
              session,
              new TokenCursor(body).peek().kind() == Token.Kind.STRING
                  ? "EXECUTE IMMEDIATE " + body
                  : body));
    } finally {
      values.running.remove(session);
      execution.account().closeSession(session);
    }
  }
}
