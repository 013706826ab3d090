package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A routine's Java class, checked against its definition. Values go in and out as text. */
final class Handler {
  private final Definition definition;
  private final Class<?> type;
  private final HandlerMethod method;
  private final @Nullable HandlerMethod endPartition;
  private final Map<String, Method> stateSteps = new HashMap<>();
  private final @Nullable Constructor<?> constructor;
  private final List<Field> outputFields = new ArrayList<>();
  private final List<Function<Object, String>> writers = new ArrayList<>();

  Handler(Definition definition, ClassLoader loader) throws ReflectiveOperationException {
    this.definition = definition;
    String name = definition.code().handler();
    boolean table = definition.returnsTable();
    boolean scalar = definition.form() == Definition.Form.SCALAR;
    int dot = name.lastIndexOf('.');
    if (scalar && dot < 0) {
      throw new IllegalArgumentException("HANDLER must name a class and a method");
    }
    type = Class.forName(scalar ? name.substring(0, dot) : name, false, loader);
    method = mainMethod(scalar ? name.substring(dot + 1) : table ? "process" : "accumulate");
    endPartition = table ? HandlerMethod.find(type, "endPartition", null, List.of()) : null;
    constructor = method.isStatic() && scalar ? null : accessible(type.getDeclaredConstructor());
    if (table) {
      Class<?> output = (Class<?>) accessible(type.getMethod("getOutputClass")).invoke(null);
      for (Column column : definition.results()) {
        Field field = outputField(output, column);
        outputFields.add(field);
        writers.add(writer(column, field.getType()));
      }
    } else if (scalar) {
      writers.add(writer(definition.results().get(0), method.returnType()));
    } else {
      stateStep("initialize", 0);
      stateStep("merge", 2);
      writers.add(writer(definition.results().get(0), stateStep("finish", 1).getReturnType()));
    }
  }

  /** What a handler's calls share; for a static method, an object that it never sees. */
  Object newInstance() throws ReflectiveOperationException {
    return constructor == null ? this : constructor.newInstance();
  }

  /** Calls a scalar function or a procedure. */
  @Nullable String call(Object instance, @Nullable Object session, List<@Nullable String> arguments)
      throws ReflectiveOperationException {
    return skips(arguments) ? null : text(0, method.invoke(instance, session, arguments));
  }

  /** The output objects for one input row. */
  Stream<?> process(Object instance, List<@Nullable String> arguments)
      throws ReflectiveOperationException {
    return stream(skips(arguments) ? null : method.invoke(instance, null, arguments));
  }

  Stream<?> endPartition(Object instance) throws ReflectiveOperationException {
    return stream(endPartition == null ? null : endPartition.invoke(instance, null, List.of()));
  }

  @Nullable Object initialize(Object instance) throws ReflectiveOperationException {
    return requireNonNull(stateSteps.get("initialize")).invoke(instance);
  }

  @Nullable Object accumulate(
      Object instance, @Nullable Object state, List<@Nullable String> arguments)
      throws ReflectiveOperationException {
    return skips(arguments) ? state : method.invoke(instance, state, arguments);
  }

  @Nullable Object merge(Object instance, @Nullable Object one, @Nullable Object other)
      throws ReflectiveOperationException {
    return requireNonNull(stateSteps.get("merge")).invoke(instance, one, other);
  }

  @Nullable String finish(Object instance, @Nullable Object state)
      throws ReflectiveOperationException {
    return text(0, requireNonNull(stateSteps.get("finish")).invoke(instance, state));
  }

  /** A column of an output object. */
  @Nullable String cell(Object output, int column) throws ReflectiveOperationException {
    return text(column, outputFields.get(column).get(output));
  }

  private boolean skips(List<@Nullable String> arguments) {
    return definition.strict() && arguments.stream().anyMatch(Objects::isNull);
  }

  private @Nullable String text(int column, @Nullable Object value) {
    if (value == null && !definition.results().get(column).nullable()) {
      throw new IllegalStateException("The handler returned null, but the result is NOT NULL");
    }
    return value == null ? null : writers.get(column).apply(value);
  }

  private static Stream<?> stream(@Nullable Object rows) {
    return rows == null ? Stream.empty() : (Stream<?>) rows;
  }

  private HandlerMethod mainMethod(String name) throws NoSuchMethodException {
    boolean procedure = definition.family() == Family.PROCEDURE;
    boolean aggregate = definition.form() == Definition.Form.AGGREGATE;
    Predicate<Class<?>> leading =
        first -> aggregate || first.getName().equals(InlineCompiler.SESSION_CLASS);
    HandlerMethod found =
        HandlerMethod.find(
            type, name, procedure || aggregate ? leading : null, definition.parameters());
    if (found == null) {
      throw new NoSuchMethodException(
          "%s has no public method %s whose parameters suit %s%s"
              .formatted(
                  type.getName(),
                  name,
                  procedure ? "a Session and " : aggregate ? "a state and " : "",
                  definition.signature()));
    }
    return found;
  }

  /** Finds and keeps a method of an aggregate whose parameters are all states. */
  private Method stateStep(String name, int states) throws NoSuchMethodException {
    for (Method step : type.getMethods()) {
      if (step.getName().equals(name) && step.getParameterCount() == states && !step.isBridge()) {
        stateSteps.put(name, accessible(step));
        return step;
      }
    }
    throw new NoSuchMethodException(
        "%s has no public method %s of %s states".formatted(type.getName(), name, states));
  }

  private static Field outputField(Class<?> output, Column column) throws NoSuchFieldException {
    for (Field field : output.getFields()) {
      if (field.getName().equalsIgnoreCase(column.name())) {
        return accessible(field);
      }
    }
    throw new NoSuchFieldException(output.getName() + " has no public field " + column.name());
  }

  private static Function<Object, String> writer(Column column, Class<?> declared) {
    Function<Object, String> writer = ResultWriters.writer(column.type(), declared);
    if (writer == null) {
      throw new IllegalArgumentException(
          "%s is %s, which cannot be made from the Java type %s"
              .formatted(column.name(), column.type(), declared.getSimpleName()));
    }
    return writer;
  }

  private static <T extends AccessibleObject> T accessible(T member) {
    member.setAccessible(true);
    return member;
  }
}
