package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.commands.Row;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.engine.StatementType;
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
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a task and those that follow it, when a statement asks for that. No schedule ever fires. */
public final class Tasks implements CommandHandler, NameResolver {

  private static final List<Column> AWAITED = Columns.of("MESSAGE GRAPH_RUN_GROUP_ID STATUS");
  private static final List<Column> HISTORY =
      Columns.of(
          """
      QUERY_ID NAME DATABASE_NAME SCHEMA_NAME QUERY_TEXT CONDITION_TEXT STATE ERROR_CODE:NUMBER ERROR_MESSAGE
      SCHEDULED_TIME:TIMESTAMP_LTZ QUERY_START_TIME:TIMESTAMP_LTZ NEXT_SCHEDULED_TIME:TIMESTAMP_LTZ COMPLETED_TIME:TIMESTAMP_LTZ
      ROOT_TASK_ID RUN_ID:NUMBER RETURN_VALUE SCHEDULED_FROM ATTEMPT_NUMBER:NUMBER GRAPH_RUN_GROUP_ID
      """);

  /** One run of one task. It has no outcome if its WHEN did not hold. */
  private record Run(Kept task, Kept root, Query trigger, @Nullable Outcome outcome) {
    String state() {
      return outcome == null ? "SKIPPED" : outcome.error() == null ? "SUCCEEDED" : "FAILED";
    }

    @Nullable SqlError error() {
      return outcome == null ? null : outcome.error();
    }
  }

  private record Entry(Instant time, String task, boolean failed, List<@Nullable Object> row) {}

  private final Deque<Entry> history = new ConcurrentLinkedDeque<>();
  private final TaskValues values;

  public Tasks(TaskValues values) {
    this.values = values;
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.accept("EXECUTE", "TASK")) {
      return null;
    }
    Kept root =
        execution
            .session()
            .catalog()
            .kept()
            .require(ObjectKind.TASK, execution.qualifiedName(cursor));
    boolean awaits = cursor.accept("AWAIT");
    if (!cursor.atEnd()) {
      throw SqlError.unsupported("EXECUTE TASK with " + cursor.peek().value());
    } else if (!root.named("AFTER").isEmpty()) {
      throw SqlError.compilation(
          ErrorCode.WRONG_OBJECT_KIND,
          "Execute task cannot be called on non-root task " + root.name() + ".");
    }
    List<Column> columns = awaits ? AWAITED : Columns.STATUS;
    return new Command(
        StatementType.CALL,
        "EXECUTE_TASK",
        columns,
        () -> {
          List<Run> runs = runGraph(root, execution);
          for (Run run : runs) {
            SqlError error = run.error();
            // Snowflake does not wait for the run, so only TASK_HISTORY tells of a failure.
            if (error != null && (awaits || error.code() == ErrorCode.UNSUPPORTED)) {
              throw error.withMessage(
                  "Task " + run.task().name() + " failed: " + error.getMessage());
            }
          }
          List<String> row =
              awaits
                  ? List.of(
                      "Task graph '" + root.name() + "' completed.",
                      execution.query().id(),
                      runs.get(0).state())
                  : List.of("Task " + root.name().name() + " is scheduled to run immediately.");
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
    } else if (!name.name().equals("TASK_HISTORY")) {
      return name.name().equals("TASK_DEPENDENTS") ? dependents(named, execution) : null;
    }
    Stream<Entry> entries = history.stream();
    long limit = 100;
    for (Map.Entry<String, Value> argument : named.entrySet()) {
      boolean isTime = argument.getKey().startsWith("SCHEDULED_TIME_RANGE_");
      Object value =
          execution
              .storage()
              .evaluate(
                  isTime
                      ? Casts.coerce(argument.getValue(), SqlType.TIMESTAMP_LTZ)
                      : argument.getValue());
      switch (argument.getKey()) {
        case "SCHEDULED_TIME_RANGE_START" ->
            entries =
                entries.filter(
                    it -> !(value instanceof Instant start && it.time().isBefore(start)));
        case "SCHEDULED_TIME_RANGE_END" ->
            entries =
                entries.filter(it -> !(value instanceof Instant end && it.time().isAfter(end)));
        case "TASK_NAME" ->
            entries = entries.filter(it -> it.task().equalsIgnoreCase(String.valueOf(value)));
        case "ERROR_ONLY" ->
            entries = entries.filter(it -> it.failed() || !Boolean.TRUE.equals(value));
        case "RESULT_LIMIT" -> limit = value instanceof Number number ? number.longValue() : limit;
        default -> throw SqlError.unsupported(argument.getKey() + " for TASK_HISTORY");
      }
    }
    return execution.relation(
        execution.reply().rows(HISTORY, entries.limit(limit).map(Entry::row).toList()));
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
    return Listings.relation(ObjectKind.TASK, tasks, execution);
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
    for (Kept task : graphOf(root, execution.session().catalog().kept())) {
      if (!passed.containsAll(task.named("AFTER"))
          || (!runs.isEmpty() && runs.get(0).outcome() == null)) {
        continue;
      } else if (runs.isEmpty() || task.isTrue(Kept.STARTED)) {
        Run run = new Run(task, root, execution.query(), run(task, returned, execution));
        runs.add(run);
        history.addFirst(entry(run, returned.get(task.name().name())));
        if (!run.state().equals("SUCCEEDED")) {
          continue;
        }
      }
      passed.add(task.name());
    }
    return runs;
  }

  /** Each task has a session of its own, in its own schema. */
  private @Nullable Outcome run(Kept task, Map<String, String> returned, Execution execution)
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
      if (condition != null) {
        Outcome test = execution.runIn(session, "SELECT 1 WHERE " + condition);
        if (test.rowsProduced() == 0) {
          return test.error() == null ? null : test;
        }
      }
      String body = requireNonNull(task.properties().get("AS"));
      return execution.runIn(
          session,
          new TokenCursor(body).peek().kind() == Token.Kind.STRING
              ? "EXECUTE IMMEDIATE " + body
              : body);
    } finally {
      values.running.remove(session);
      execution.account().closeSession(session);
    }
  }

  private static Entry entry(Run run, @Nullable String returned) {
    Outcome outcome = run.outcome();
    SqlError error = run.error();
    ObjectName name = run.task().name();
    Instant time = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Instant scheduled = outcome == null ? time : outcome.started().truncatedTo(ChronoUnit.MILLIS);
    return new Entry(
        scheduled,
        name.name(),
        error != null,
        Row.of(
            outcome == null ? null : outcome.queryId(),
            name.name(),
            name.database(),
            name.schema(),
            run.task().properties().get("AS"),
            run.task().properties().get("WHEN"),
            run.state(),
            error == null ? null : error.number(),
            error == null ? null : error.getMessage(),
            scheduled,
            outcome == null ? null : scheduled,
            null,
            time,
            run.root().id().toString(),
            run.trigger().started().toEpochMilli(),
            returned,
            "EXECUTE TASK",
            1,
            run.trigger().id()));
  }
}
