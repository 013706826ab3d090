package dev.snowtag.emulator.internal.definitions;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.KeptObjects;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The values that the tasks of one run of a graph return, and the functions that set and get them.
 */
public final class TaskValues implements NameResolver {
  /** A task that is running, with the values of its graph's tasks so far, by their names. */
  record Running(Kept task, Map<String, String> values) {}

  /** By the task's session. */
  final Map<Session, Running> running = new ConcurrentHashMap<>();

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    boolean sets = name.equals(ObjectName.of("SYSTEM$SET_RETURN_VALUE"));
    if (!sets && !name.equals(ObjectName.of("SYSTEM$GET_PREDECESSOR_RETURN_VALUE"))) {
      return null;
    }
    new Arguments(name.name(), arguments).requireCount(sets ? 1 : 0, 1);
    Running own = running.get(execution.session());
    if (own == null) {
      throw SqlError.unsupported(name + " outside a task");
    }
    String text =
        arguments.isEmpty()
            ? null
            : (String) execution.storage().evaluate(Casts.cast(arguments.get(0), SqlType.VARCHAR));
    if (sets) {
      own.values().compute(own.task().name().name(), (unused, old) -> text);
      return Casts.cast(Value.of(text), SqlType.VARCHAR);
    }
    KeptObjects kept = execution.session().catalog().kept();
    List<ObjectName> candidates = new ArrayList<>(own.task().named("AFTER"));
    // By its name, a task further back may be asked too.
    for (int i = 0; text != null && i < candidates.size(); i++) {
      kept.require(ObjectKind.TASK, candidates.get(i)).named("AFTER").stream()
          .filter(it -> !candidates.contains(it))
          .forEach(candidates::add);
    }
    candidates.removeIf(it -> text != null && !it.name().equals(text));
    if (candidates.size() != 1) {
      throw SqlError.compilation(
          ErrorCode.INVALID_ARGUMENT, name + " needs the exact name of one predecessor.");
    }
    return Casts.cast(Value.of(own.values().get(candidates.get(0).name())), SqlType.VARCHAR);
  }
}
