package dev.snowtag.core.types;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An object of the classes that Snowflake gives to every handler, and that no client has. */
final class HandlerRuntime {
  private static final String PACKAGE = "com.snowflake.snowpark_java.types.";

  private final Class<?> api;
  private final @Nullable Object target;

  private HandlerRuntime(Class<?> api, @Nullable Object target) {
    this.api = api;
    this.target = target;
  }

  /** The result of that class's {@code newInstance}. */
  static HandlerRuntime newInstance(String simpleName, Object... arguments) {
    try {
      Class<?> api = Class.forName(PACKAGE + simpleName);
      return new HandlerRuntime(api, null).object("newInstance", arguments);
    } catch (ClassNotFoundException | UnsatisfiedLinkError outside) {
      throw new UnsupportedOperationException(
          simpleName + " works only inside a function or a procedure.", outside);
    }
  }

  /** For an object that a user constructed, as the base of a test's double. */
  static HandlerRuntime required(@Nullable HandlerRuntime runtime) {
    if (runtime == null) {
      throw new UnsupportedOperationException(
          "Get this object from newInstance, inside a function or a procedure.");
    }
    return runtime;
  }

  HandlerRuntime object(String method, Object... arguments) {
    return new HandlerRuntime(find(method, arguments).getReturnType(), call(method, arguments));
  }

  String text(String method, Object... arguments) {
    return (String) requireNonNull(call(method, arguments));
  }

  @Nullable Object call(String method, Object... arguments) {
    try {
      return find(method, arguments).invoke(target, arguments);
    } catch (InvocationTargetException | IllegalAccessException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw failure.getCause() instanceof RuntimeException own
          ? own
          : new IllegalStateException(failure);
    }
  }

  private Method find(String name, Object[] arguments) {
    return Arrays.stream(api.getMethods())
        .filter(
            method ->
                method.getName().equals(name) && method.getParameterCount() == arguments.length)
        .findFirst()
        .orElseThrow(
            () -> new UnsupportedOperationException(api.getName() + " has no " + name + " here."));
  }
}
