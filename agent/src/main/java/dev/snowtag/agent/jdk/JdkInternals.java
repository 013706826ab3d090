package dev.snowtag.agent.jdk;

import static java.util.Collections.emptyMap;
import static java.util.Collections.emptySet;
import static java.util.Collections.singleton;
import static java.util.Collections.singletonMap;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import net.bytebuddy.utility.StreamDrainer;

/**
 * Reaches into the JDK. The agent shares its module with the job's class path, so a package is
 * opened to a loader of its own, which is then dropped: the job gains no access.
 */
public final class JdkInternals {
  private static final boolean HAS_MODULES =
      !System.getProperty("java.specification.version", "").startsWith("1.");

  private JdkInternals() {}

  /** Gives the field in which HotSpot keeps a {@code Throwable}'s stack. */
  public static final class Backtrace implements Callable<Field> {
    private final Instrumentation instrumentation;

    public Backtrace(Instrumentation instrumentation) {
      this.instrumentation = instrumentation;
    }

    @Override
    public Field call() throws IOException, ReflectiveOperationException {
      return opened(Throwable.class.getDeclaredField("backtrace"), instrumentation);
    }
  }

  /**
   * Defines one of the agent's classes where the JDK's see it. Appending to the boot class path
   * would need a file, and make the JVM print a warning.
   */
  public static void defineInBootLoader(String className, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Class<?> unsafe = Class.forName(HAS_MODULES ? "jdk.internal.misc.Unsafe" : "sun.misc.Unsafe");
    Method define =
        unsafe.getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class);
    Object instance = opened(unsafe.getDeclaredField("theUnsafe"), instrumentation).get(null);
    byte[] bytes = classFile(className);
    opened(define, instrumentation).invoke(instance, className, bytes, 0, bytes.length, null, null);
  }

  @SuppressWarnings("unchecked")
  private static <T extends AccessibleObject & Member> T opened(
      T member, Instrumentation instrumentation) throws IOException, ReflectiveOperationException {
    Class<?> opener = new PrivateLoader().define(classFile(Opener.class.getName()));
    if (HAS_MODULES) {
      Method moduleOf = Class.class.getMethod("getModule");
      Class<?> owner = member.getDeclaringClass();
      Map<String, Set<Object>> opens =
          singletonMap(owner.getPackage().getName(), singleton(moduleOf.invoke(opener)));
      Instrumentation.class
          .getMethod(
              "redefineModule",
              moduleOf.getReturnType(),
              Set.class,
              Map.class,
              Map.class,
              Set.class,
              Map.class)
          .invoke(
              instrumentation,
              moduleOf.invoke(owner),
              emptySet(),
              emptyMap(),
              opens,
              emptySet(),
              emptyMap());
    }
    ((Consumer<AccessibleObject>) opener.getConstructor().newInstance()).accept(member);
    return member;
  }

  private static byte[] classFile(String className) throws IOException {
    String path = "/" + className.replace('.', '/') + ".class";
    try (InputStream in = Objects.requireNonNull(JdkInternals.class.getResourceAsStream(path))) {
      return StreamDrainer.DEFAULT.drain(in);
    }
  }

  private static final class PrivateLoader extends ClassLoader {
    PrivateLoader() {
      super(null);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length, getClass().getProtectionDomain());
    }
  }
}
