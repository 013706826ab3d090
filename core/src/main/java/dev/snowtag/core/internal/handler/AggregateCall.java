package dev.snowtag.core.internal.handler;

import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An aggregate function as the generated handler sees it: it applies a step, given by its name. */
public record AggregateCall(
    Invoker initialize,
    Invoker accumulate,
    Invoker merge,
    Invoker terminate,
    List<Codec> inputs,
    Codec output)
    implements BiFunction<String, @Nullable Object[], @Nullable Object>, Serializable {
  @Override
  public @Nullable Object apply(String step, @Nullable Object[] arguments) {
    return switch (step) {
      case "initialize" -> state(initialize.invoke(arguments));
      case "accumulate" -> state(accumulate.invoke(ScalarCall.toFunction(arguments, inputs)));
      case "merge" -> state(merge.invoke(arguments));
      default -> {
        Object result = terminate.invoke(arguments);
        yield result == null ? null : output.toHandler(result);
      }
    };
  }

  private static @Nullable Object state(@Nullable Object state) {
    if (state != null && !(state instanceof Serializable)) {
      throw new IllegalStateException(
          "The state of an aggregate travels between machines, so "
              + state.getClass().getName()
              + " must implement Serializable.");
    }
    return state;
  }
}
