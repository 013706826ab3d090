package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.caller.Landmark;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tags.internal.format.Utf8;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds a query's step. A host is asked only while one of its classes is on the stack. */
public final class Steps {
  private final Map<String, Host> hosts = new HashMap<>();
  private final Set<Host> silenced = ConcurrentHashMap.newKeySet();
  private final Diagnostics diagnostics;

  public Steps(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    for (Host host : Host.values()) {
      for (String landmark : host.landmarks) {
        hosts.put(landmark, host);
      }
    }
  }

  /** The classes to look for on a stack. */
  public Set<String> landmarks() {
    return hosts.keySet();
  }

  /** The step of the innermost host that has one, on the caller's own thread. */
  public @Nullable String of(@Nullable Caller caller) {
    String step = null;
    for (int i = 0; step == null && caller != null && i < caller.landmarks().size(); i++) {
      Landmark landmark = caller.landmarks().get(i);
      step = ask(hosts.get(landmark.className), landmark.type());
    }
    return step != null ? step : ask(Host.SPARK, Spark.landmark());
  }

  private @Nullable String ask(@Nullable Host host, @Nullable Class<?> landmark) {
    if (host == null || landmark == null || silenced.contains(host)) {
      return null;
    }
    try {
      String step = host.step(landmark);
      return step == null || step.isEmpty() ? null : Utf8.abbreviate(step);
    } catch (NoSuchMethodException | NoSuchFieldException | LinkageError changed) {
      silenced.add(host);
      diagnostics.warn("This version of " + host.title + " is not known, so tags lack its step.");
    } catch (ReflectiveOperationException | RuntimeException fault) {
      diagnostics.fault("asking " + host.title + " for its step", "some tags lack it", fault);
    }
    return null;
  }
}
