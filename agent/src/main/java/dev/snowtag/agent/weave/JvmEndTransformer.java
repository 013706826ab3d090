package dev.snowtag.agent.weave;

import dev.snowtag.tagging.config.Diagnostics;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Hooks the JDK's methods that run as a thread or the JVM dies. Only a journal installs it. */
public final class JvmEndTransformer implements ClassFileTransformer {
  private final Hook[] hooks = {
    new Hook("java/lang/Thread", "dispatchUncaughtException", "(", Feed.JVM_END),
    new Hook("java/lang/Shutdown", "exit halt runHooks", "(", Feed.JVM_END)
  };
  private final Diagnostics log;

  private JvmEndTransformer(Diagnostics log) {
    this.log = log;
  }

  public static void install(Instrumentation instrumentation, Diagnostics log)
      throws ClassNotFoundException, UnmodifiableClassException {
    Class<?> shutdown = Class.forName("java.lang.Shutdown", false, null);
    // It stays, or another agent that weaves these classes again would undo its work.
    instrumentation.addTransformer(new JvmEndTransformer(log), true);
    instrumentation.retransformClasses(Thread.class, shutdown);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (redefined == null || name == null) {
      return null;
    }
    try {
      for (Hook hook : hooks) {
        if (hook.isIn(name)) {
          return Weaver.weave(classFile, loader, Collections.singletonList(hook));
        }
      }
    } catch (Throwable fault) {
      log.fault("watching for the JVM's end", "the journal is left unfinished", fault);
    }
    return null;
  }
}
