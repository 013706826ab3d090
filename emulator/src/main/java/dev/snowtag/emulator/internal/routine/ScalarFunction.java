package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Runs a scalar function for one statement. No handler instance is on two threads at once. */
final class ScalarFunction implements DuckCallbacks.Callback {
  private final JavaRoutine routine;

  /** A pool, because DuckDB's threads are new Java threads at nearly every call. */
  private final Queue<Object> idle = new ConcurrentLinkedQueue<>();

  private ScalarFunction(JavaRoutine routine) {
    this.routine = routine;
  }

  static Value value(Invocation call, DuckCallbacks callbacks, Execution execution) {
    SqlType type = call.routine().definition().resultType();
    String text = callbacks.call(new ScalarFunction(call.javaRoutine()), call.texts(), execution);
    return new Value(DuckText.decode(text, type), type);
  }

  @Override
  public JavaRoutine routine() {
    return routine;
  }

  @Override
  public @Nullable String[] apply(List<List<@Nullable String>> rows) {
    Handler handler = routine.handler();
    return routine.guarded(
        () -> {
          Object pooled = idle.poll();
          Object instance = pooled != null ? pooled : handler.newInstance();
          @Nullable String[] results = new String[rows.size()];
          for (int i = 0; i < results.length; i++) {
            results[i] = handler.call(instance, null, rows.get(i));
          }
          idle.add(instance);
          return results;
        });
  }
}
