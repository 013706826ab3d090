package dev.snowtag.agent.weave;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.reflect.LoadedContexts;
import dev.snowtag.tagging.stack.StackRoom;
import java.lang.instrument.ClassFileTransformer;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Sees every class that loads, and dismisses nearly all by name, before Byte Buddy is loaded. */
public final class Transformer implements ClassFileTransformer {
  /** The build leaves this one name of {@code tags} unrelocated. */
  static final String ANNOTATION = "dev/snowtag/tags/QueryTag";

  private final Diagnostics log;
  private final Map<ClassLoader, Boolean> seesAnnotation =
      Collections.synchronizedMap(new WeakHashMap<ClassLoader, Boolean>());

  /** The last loader without the annotation. Nearly every class comes from the same as the last. */
  private volatile WeakReference<@Nullable ClassLoader> lastBlind = new WeakReference<>(null);

  private volatile boolean hasSeenTracing;

  public Transformer(Diagnostics log) {
    this.log = log;
    // Loading these while the JVM defines a class that they need would be circular.
    HookTable.in("");
    LoadedContexts.notice("");
    StackRoom.isAmple();
  }

  /**
   * Whether the application has used its OpenTelemetry context. Asking for a span any earlier would
   * fix that context's storage before the application has configured it.
   */
  public boolean hasSeenTracing() {
    return hasSeenTracing;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (name == null) {
      return null;
    }
    try {
      List<Hook> hooks = notice(name);
      // Coroutines are hooked for scopes alone, so a job without Tag does not pay for it.
      boolean isTarget =
          hooks.isEmpty()
              ? mayBeAnnotated(loader, name) && mentions(classFile, ANNOTATION)
              : !name.startsWith("kotlin") || mayBeAnnotated(loader, name);
      if (isTarget && !StackRoom.isAmple()) {
        return null;
      }
      return isTarget ? Weaver.weave(classFile, loader, hooks) : null;
    } catch (Throwable fault) {
      log.fault("weaving a class", "it runs as it is, and some tags are missing", fault);
      return null;
    }
  }

  /** Takes note of a class that is in use, and returns the hooks that its name gives it. */
  List<Hook> notice(String name) {
    if (name.equals("io/opentelemetry/context/LazyStorage")) {
      hasSeenTracing = true;
    }
    LoadedContexts.notice(name);
    return HookTable.in(name);
  }

  boolean mayBeAnnotated(@Nullable ClassLoader loader, String name) {
    if (loader == null
        || loader == lastBlind.get()
        || name.startsWith("dev/snowtag/agent/")
        || name.startsWith("net/snowflake/")
        || name.startsWith("java/")
        || name.startsWith("jdk/")
        || name.startsWith("sun/")) {
      return false;
    }
    Boolean sees = seesAnnotation.get(loader);
    if (sees == null && !StackRoom.isAmple()) {
      return false;
    } else if (sees == null) {
      // Outside the map's lock: the loader may take locks of its own.
      sees = loader.getResource(ANNOTATION + ".class") != null;
      seesAnnotation.put(loader, sees);
    }
    if (!sees) {
      lastBlind = new WeakReference<>(loader);
    }
    return sees;
  }

  static boolean mentions(byte[] classFile, String asciiName) {
    return new String(classFile, ISO_8859_1).contains(asciiName);
  }
}
