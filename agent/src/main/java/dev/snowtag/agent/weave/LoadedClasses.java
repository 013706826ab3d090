package dev.snowtag.agent.weave;

import dev.snowtag.tagging.config.Diagnostics;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import net.bytebuddy.utility.StreamDrainer;

/** Deals with the classes that were loaded before the agent, by the job or by another agent. */
public final class LoadedClasses {
  private LoadedClasses() {}

  /** Weaves those that are targets. Only an attach can find the application's own among them. */
  public static void catchUp(
      Instrumentation instrumentation, Transformer transformer, boolean attached, Diagnostics log) {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() == null || type.isArray()) {
        continue;
      }
      try {
        String name = type.getName().replace('.', '/');
        if (!transformer.notice(name).isEmpty()
            || (attached && isAnnotated(transformer, type, name))) {
          instrumentation.retransformClasses(type);
        } else if (name.endsWith("/internal/context/AgentLink") && attached) {
          type.getMethod("connect").invoke(null);
        }
      } catch (Throwable fault) {
        log.fault("weaving a loaded class", "some tags are missing", fault);
      }
    }
  }

  /** Reads the class file, as reflection would load every type that its methods name. */
  private static boolean isAnnotated(Transformer transformer, Class<?> type, String name)
      throws IOException {
    if (!transformer.mayBeAnnotated(type.getClassLoader(), name)) {
      return false;
    }
    try (InputStream classFile = type.getResourceAsStream("/" + name + ".class")) {
      return classFile != null
          && Transformer.mentions(StreamDrainer.DEFAULT.drain(classFile), Transformer.ANNOTATION);
    }
  }
}
