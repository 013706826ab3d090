package dev.snowtag.tagging.caller;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What is worked out once for each class that shows up on a stack. */
final class FrameClass {
  final Origin origin;
  final boolean isLandmark;
  final boolean isReflection;

  /** Empty on Java 8, whose frames give names alone. */
  final WeakReference<@Nullable Class<?>> type;

  /** Null for a JDK proxy, whose methods each belong to one of its interfaces. */
  private final @Nullable SourceNames source;

  private final Set<String> passingMethods;
  private final Map<String, SourceMethod> methods = new ConcurrentHashMap<>();

  FrameClass(Frame frame, Origins origins, boolean isLandmark) {
    String name = frame.className();
    this.isLandmark = isLandmark;
    isReflection =
        name.startsWith("jdk.internal.reflect.")
            || name.startsWith("sun.reflect.")
            || name.equals("java.lang.reflect.Method");
    type = new WeakReference<>(frame.typeAtHand());
    boolean isProxy = name.startsWith("$Proxy", name.lastIndexOf('.') + 1);
    boolean wraps =
        (isProxy || origins.isPresumedApplication(name)) && Wrappers.isWrapper(frame.type());
    passingMethods = wraps ? Wrappers.passingMethods(frame.type()) : Collections.emptySet();
    if (isProxy) {
      source = null;
      methods.putAll(applicationInterfaceMethods(wraps ? null : frame.type(), origins));
      origin = methods.isEmpty() ? Origin.PLATFORM : Origin.APPLICATION;
    } else {
      origin = wraps ? Origin.LIBRARY : origins.of(name);
      source = origin == Origin.PLATFORM ? null : Languages.of(frame);
    }
  }

  /** Null for a method that no source shows, such as a compiler's accessor. */
  @Nullable SourceMethod method(String name) {
    SourceMethod method = methods.get(name);
    if (method == null && source != null) {
      method = source.method(name);
      if (method != null) {
        methods.put(name, method);
      }
    }
    return method;
  }

  /** Whether the frame is a wrapper's, and passes a JDBC call on to the driver. */
  boolean passesJdbcCallOn(Frame frame) {
    return !passingMethods.isEmpty() && passingMethods.contains(frame.methodName());
  }

  private static Map<String, SourceMethod> applicationInterfaceMethods(
      @Nullable Class<?> proxy, Origins origins) {
    Map<String, SourceMethod> found = new HashMap<>();
    for (Class<?> type : proxy == null ? new Class<?>[0] : proxy.getInterfaces()) {
      if (origins.of(type.getName()) == Origin.APPLICATION) {
        SourceClass source = SourceClass.proxied(type.getName());
        for (Method method : type.getMethods()) {
          SourceMethod named = source.method(method.getName());
          if (named != null) {
            found.putIfAbsent(method.getName(), named);
          }
        }
      }
    }
    return found;
  }
}
