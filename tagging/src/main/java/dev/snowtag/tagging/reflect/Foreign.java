package dev.snowtag.tagging.reflect;

import dev.snowtag.tagging.stack.StackRoom;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An object or class of one of the job's libraries. Calls chain, and null runs through them. */
public final class Foreign {
  private static final Foreign NULL = new Foreign(null);

  /** What was looked up from a class stays with it, so that it goes when that class does. */
  private static final ClassValue<Map<String, Object>> FOUND = new ByName();

  /** For each name that was asked, whether the class has a type of that name. */
  private static final ClassValue<Map<String, Object>> TYPES = new ByName();

  private final @Nullable Object value;

  private Foreign(@Nullable Object value) {
    this.value = value;
  }

  /** A {@code Class} stands for its static methods. */
  public static Foreign of(@Nullable Object value) {
    return value == null ? NULL : new Foreign(value);
  }

  /** The class of this name that the witness sees, if any. Finding it does not initialise it. */
  public static Foreign classNamed(String name, @Nullable Class<?> witness) {
    if (witness == null) {
      return NULL;
    }
    Map<String, Object> found = FOUND.get(witness);
    Object type = found.get(name);
    if (type == null) {
      StackRoom.require();
      type = Optional.ofNullable(load(name, witness.getClassLoader()));
      found.put(name, type);
    }
    return of(((Optional<?>) type).orElse(null));
  }

  /** Null where the loader has no such class. */
  public static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError absent) {
      return null;
    }
  }

  /** Calls a public method. One name must always get the same types of argument. */
  public Foreign call(String name, Object... arguments) throws ReflectiveOperationException {
    if (value == null) {
      return NULL;
    }
    Method method = find(value, name, arguments);
    if (method == null) {
      throw new NoSuchMethodException(name);
    }
    return of(method.invoke(value, arguments));
  }

  /** Whether it has a public method of this name that takes nothing. */
  public boolean has(String name) {
    return value != null && find(value, name) != null;
  }

  private static @Nullable Method find(Object target, String name, Object... arguments) {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    Map<String, Object> found = FOUND.get(type);
    Object method = found.get(name);
    if (method == null) {
      StackRoom.require();
      method = method(type, name, arguments);
      method = method != null ? method : Optional.empty();
      found.put(name, method);
    }
    return method instanceof Method ? (Method) method : null;
  }

  /** Reads a field, also a private one. */
  public Foreign field(String name) throws ReflectiveOperationException {
    if (value == null) {
      return NULL;
    }
    Class<?> type = value instanceof Class ? (Class<?>) value : value.getClass();
    Map<String, Object> found = FOUND.get(type);
    Field field = (Field) found.get(name);
    if (field == null) {
      field = field(type, name);
      field.setAccessible(true);
      found.put(name, field);
    }
    return of(field.get(value));
  }

  public @Nullable Object value() {
    return value;
  }

  public @Nullable String text() {
    return value == null ? null : value.toString();
  }

  /** Whether its class, or one that it extends or implements, has this name. */
  public boolean is(String typeName) {
    return value != null && hasType(value.getClass(), typeName);
  }

  private static boolean hasType(Class<?> type, String name) {
    Map<String, Object> found = TYPES.get(type);
    Object answer = found.get(name);
    if (answer == null) {
      answer = false;
      for (Class<?> supertype : withSupertypes(type)) {
        answer = (Boolean) answer || supertype.getName().equals(name);
      }
      found.put(name, answer);
    }
    return (Boolean) answer;
  }

  /**
   * Of a public type, as the object's class may be hidden; and not for any Object, if it can be.
   */
  private static @Nullable Method method(Class<?> type, String name, Object[] arguments) {
    Method found = null;
    for (Class<?> owner : withSupertypes(type)) {
      for (Method method : owner.getMethods()) {
        if (method.getName().equals(name)
            && Modifier.isPublic(method.getDeclaringClass().getModifiers())
            && takes(method.getParameterTypes(), arguments)
            && (found == null
                || !Arrays.asList(method.getParameterTypes()).contains(Object.class))) {
          found = method;
        }
      }
    }
    return found;
  }

  private static boolean takes(Class<?>[] parameters, Object[] arguments) {
    boolean takes = parameters.length == arguments.length;
    for (int i = 0; takes && i < parameters.length; i++) {
      takes =
          parameters[i].isInstance(arguments[i])
              || (parameters[i] == int.class && arguments[i] instanceof Integer);
    }
    return takes;
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    try {
      return type.getDeclaredField(name);
    } catch (NoSuchFieldException notHere) {
      Class<?> parent = type.getSuperclass();
      if (parent == null) {
        throw notHere;
      }
      return field(parent, name);
    }
  }

  private static List<Class<?>> withSupertypes(Class<?> type) {
    List<Class<?>> types = new ArrayList<>();
    types.add(type);
    for (int i = 0; i < types.size(); i++) {
      Class<?> parent = types.get(i).getSuperclass();
      if (parent != null) {
        types.add(parent);
      }
      types.addAll(Arrays.asList(types.get(i).getInterfaces()));
    }
    return types;
  }

  private static final class ByName extends ClassValue<Map<String, Object>> {
    @Override
    protected Map<String, Object> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }
}
