package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs an aggregate function over each group, which comes as a JSON array of rows of texts.
 * Snowflake may split a group between machines, so each is split here, and its states are
 * serialised and merged.
 */
record AggregateFunction(JavaRoutine routine) implements DuckCallbacks.Callback {
  static Value value(Invocation call, DuckCallbacks callbacks, Execution execution) {
    SqlType type = call.routine().definition().resultType();
    String group = "coalesce(to_json(list(" + call.textList() + "))::VARCHAR, '[]')";
    String text =
        callbacks.call(new AggregateFunction(call.javaRoutine()), List.of(group), execution);
    return new Value(DuckText.decode(text, type), type);
  }

  @Override
  public @Nullable String[] apply(List<List<@Nullable String>> groups) {
    return routine.guarded(
        () -> {
          @Nullable String[] results = new String[groups.size()];
          for (int i = 0; i < results.length; i++) {
            results[i] =
                run(
                    Arrays.asList(
                        HandlerJson.read(requireNonNull(groups.get(i).get(0)), String[][].class)));
          }
          return results;
        });
  }

  private @Nullable String run(List<String[]> rows)
      throws IOException, ReflectiveOperationException {
    Handler handler = routine.handler();
    int middle = (rows.size() + 1) / 2;
    Object instance = handler.newInstance();
    Object state = stateOf(rows.subList(0, middle));
    if (middle < rows.size()) {
      state = handler.merge(instance, state, stateOf(rows.subList(middle, rows.size())));
    }
    return handler.finish(instance, state);
  }

  private @Nullable Object stateOf(List<String[]> rows)
      throws IOException, ReflectiveOperationException {
    Handler handler = routine.handler();
    Object instance = handler.newInstance();
    Object state = handler.initialize(instance);
    for (String[] row : rows) {
      state = handler.accumulate(instance, state, Arrays.asList(row));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(state);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return Class.forName(type.getName(), false, routine.loader());
          }
        }) {
      return in.readObject();
    }
  }
}
