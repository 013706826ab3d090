package dev.snowtag.agent.weave;

import dev.snowtag.tagging.config.Diagnostics;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hooks the driver's JDBC methods. Only a driver whose insides are unknown has it installed. */
public final class PublicApiTransformer implements ClassFileTransformer {
  private static final String STATEMENT_METHODS =
      "execute executeQuery executeUpdate executeLargeUpdate executeAsyncQuery executeBatch"
          + " executeLargeBatch addBatch clearBatch cancel";

  private static final Hook[] HOOKS = {
    hook("connection/SnowflakeConnectionImpl", "prepareStatement prepareCall"),
    // A prepared statement may have a setParameter of its own, for a bind variable.
    hook("statement/SnowflakeStatementImpl", STATEMENT_METHODS + " setParameter"),
    hook("statement/SnowflakePreparedStatementImpl", STATEMENT_METHODS),
    hook("statement/SnowflakeCallableStatementImpl", STATEMENT_METHODS)
  };

  private static boolean isInstalled;

  private final Diagnostics log;

  private PublicApiTransformer(Diagnostics log) {
    this.log = log;
  }

  public static synchronized void install(Instrumentation instrumentation, Diagnostics log)
      throws UnmodifiableClassException {
    if (isInstalled) {
      return;
    }
    isInstalled = true;
    instrumentation.addTransformer(new PublicApiTransformer(log), true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (!hooksIn(type.getName().replace('.', '/')).isEmpty()) {
        instrumentation.retransformClasses(type);
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    try {
      List<Hook> hooks = hooksIn(name == null ? "" : name);
      return hooks.isEmpty() ? null : Weaver.weave(classFile, loader, hooks);
    } catch (Throwable fault) {
      log.fault("weaving the driver", "its queries go untagged", fault);
      return null;
    }
  }

  private static List<Hook> hooksIn(String internalName) {
    for (Hook hook : HOOKS) {
      if (hook.isIn(internalName)) {
        return Collections.singletonList(hook);
      }
    }
    return Collections.emptyList();
  }

  private static Hook hook(String className, String methods) {
    return new Hook("/internal/api/implementation/" + className, methods, "(", Feed.JDBC_CALL);
  }
}
