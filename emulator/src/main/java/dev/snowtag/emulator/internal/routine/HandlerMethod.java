package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.sql.types.Column;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A method of a handler class whose parameters suit a routine's. */
final class HandlerMethod {
  private final Method method;
  private final List<Column> parameters;
  private final List<Function<String, Object>> readers;
  private final Class<?>[] classes;

  private HandlerMethod(
      Method method, List<Column> parameters, List<Function<String, Object>> readers) {
    this.method = method;
    this.parameters = parameters;
    this.readers = readers;
    this.classes = method.getParameterTypes();
    method.setAccessible(true);
  }

  /**
   * The public method of that name for these parameters, or null.
   *
   * @param leading accepts the class of a parameter that comes before them, a session or a state
   */
  static @Nullable HandlerMethod find(
      Class<?> type, String name, @Nullable Predicate<Class<?>> leading, List<Column> parameters) {
    int first = leading == null ? 0 : 1;
    for (Method method : type.getMethods()) {
      Class<?>[] classes = method.getParameterTypes();
      if (!method.getName().equals(name)
          || method.isBridge()
          || classes.length != first + parameters.size()
          || (leading != null && !leading.test(classes[0]))) {
        continue;
      }
      List<Function<String, Object>> readers =
          IntStream.range(0, parameters.size())
              .mapToObj(i -> ArgumentReaders.reader(parameters.get(i).type(), classes[first + i]))
              .filter(Objects::nonNull)
              .toList();
      if (readers.size() == parameters.size()) {
        return new HandlerMethod(method, parameters, readers);
      }
    }
    return null;
  }

  boolean isStatic() {
    return Modifier.isStatic(method.getModifiers());
  }

  Class<?> returnType() {
    return method.getReturnType();
  }

  /** Calls it with the texts of the arguments, after the session or state if it takes one. */
  @Nullable Object invoke(
      @Nullable Object instance, @Nullable Object leading, List<@Nullable String> texts)
      throws ReflectiveOperationException {
    @Nullable Object[] arguments = new Object[classes.length];
    int first = classes.length - readers.size();
    if (first == 1) {
      arguments[0] = leading;
    }
    for (int i = 0; i < readers.size(); i++) {
      arguments[first + i] = argument(i, texts.get(i), classes[first + i]);
    }
    return method.invoke(instance, arguments);
  }

  private @Nullable Object argument(int index, @Nullable String text, Class<?> type) {
    if (text == null && type.isPrimitive()) {
      throw misfit(index, "NULL", type);
    }
    try {
      return text == null ? null : readers.get(index).apply(text);
    } catch (ArithmeticException e) {
      throw misfit(index, String.valueOf(text), type);
    }
  }

  private IllegalArgumentException misfit(int index, String value, Class<?> type) {
    return new IllegalArgumentException(
        "Argument %s is %s, which no Java %s holds"
            .formatted(parameters.get(index).name(), value, type.getSimpleName()));
  }
}
