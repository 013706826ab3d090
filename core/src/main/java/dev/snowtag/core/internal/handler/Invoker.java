package dev.snowtag.core.internal.handler;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a function of any arity, through a method of its numbered interface. */
public final class Invoker implements Serializable {
  private static final long serialVersionUID = 1;

  private final Serializable function;
  private final Class<?> api;
  private final String methodName;
  private transient @Nullable MethodHandle handle;

  /** For a function that implements a numbered interface directly under this one. */
  public Invoker(Serializable function, Class<?> family, String methodName) {
    this.methodName = methodName;
    this.function = function;
    this.api =
        supertypes(function.getClass())
            .filter(type -> type.getName().matches(Pattern.quote(family.getName()) + "\\d+"))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "%s must implement a numbered interface, such as %s1."
                            .formatted(function.getClass().getName(), family.getSimpleName())));
  }

  /** The interface's method. */
  public Method method() {
    return Arrays.stream(api.getDeclaredMethods())
        .filter(method -> method.getName().equals(methodName))
        .findFirst()
        .orElseThrow();
  }

  public Serializable function() {
    return function;
  }

  public @Nullable Object invoke(@Nullable Object[] arguments) {
    try {
      if (handle == null) {
        handle =
            MethodHandles.publicLookup()
                .unreflect(method())
                .bindTo(function)
                .asType(MethodType.genericMethodType(arguments.length))
                .asSpreader(Object[].class, arguments.length);
      }
      return (Object) handle.invokeExact(arguments);
    } catch (NoClassDefFoundError e) {
      if (!(e.getCause() instanceof ClassNotFoundException)) {
        throw e;
      }
      throw new IllegalStateException(
          "The function needs %s, which was not uploaded. Add its jar with Session.addDependency."
              .formatted(e.getMessage()),
          e);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new UndeclaredThrowableException(checked, checked.toString());
    }
  }

  private static Stream<Class<?>> supertypes(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(Invoker::supertypes));
  }
}
