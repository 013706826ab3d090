package dev.snowtag.tagging.caller;

import dev.snowtag.tagging.origin.KnownLibraries;
import dev.snowtag.tagging.origin.Provenance;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What is worked out once for each class that shows up on a stack. */
final class FrameClass {
  final Origin origin;
  final boolean isLandmark;
  final boolean isReflection;
  final boolean isDriver;
  final boolean isTestCode;

  /** The tag's name for its data-access library; null for any other class. */
  final @Nullable String library;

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
    Origin judged = isProxy ? Origin.PLATFORM : origins.of(frame);
    boolean wraps =
        (isProxy || (judged == Origin.APPLICATION && !origins.isClaimed(name)))
            && Wrappers.isWrapper(frame.type());
    passingMethods = wraps ? Wrappers.passingMethods(frame.type()) : Collections.emptySet();
    if (isProxy) {
      List<Class<?>> interfaces = applicationInterfaces(wraps ? null : frame.type(), origins);
      source = null;
      methods.putAll(methodsOf(interfaces));
      origin = methods.isEmpty() ? Origin.PLATFORM : Origin.APPLICATION;
      isTestCode = !interfaces.isEmpty() && Provenance.isTestCode(interfaces.get(0));
    } else {
      origin = wraps ? Origin.LIBRARY : judged;
      source = origin == Origin.PLATFORM ? null : Languages.of(frame);
      isTestCode = origin == Origin.APPLICATION && Provenance.isTestCode(frame.type());
    }
    isDriver = origins.isDriver(name);
    library = origin == Origin.LIBRARY ? KnownLibraries.dataAccess(name) : null;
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

  private static List<Class<?>> applicationInterfaces(@Nullable Class<?> proxy, Origins origins) {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> type : proxy == null ? new Class<?>[0] : proxy.getInterfaces()) {
      if (origins.of(type) == Origin.APPLICATION) {
        found.add(type);
      }
    }
    return found;
  }

  private static Map<String, SourceMethod> methodsOf(List<Class<?>> interfaces) {
    Map<String, SourceMethod> found = new HashMap<>();
    for (Class<?> type : interfaces) {
      SourceClass source = SourceClass.proxied(type.getName());
      for (Method method : type.getMethods()) {
        SourceMethod named = source.method(method.getName());
        if (named != null) {
          found.putIfAbsent(method.getName(), named);
        }
      }
    }
    return found;
  }
}
