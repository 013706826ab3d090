package dev.snowtag.agent;

import dev.snowtag.agent.log.AgentLog;
import dev.snowtag.agent.weave.LoadedClasses;
import dev.snowtag.agent.weave.Transformer;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.config.Options;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent. This runs in every JVM that has the flag, so it only checks the options and
 * registers a transformer; the rest loads when a job needs it.
 */
public final class SnowtagAgent {
  private static final Diagnostics LOG = new AgentLog();
  private static final Flags FLAGS = new Flags();

  private static @Nullable Hooks hooks;

  private SnowtagAgent() {}

  /** Called by the JVM for {@code -javaagent}. */
  public static void premain(@Nullable String flag, Instrumentation instrumentation) {
    start(flag, instrumentation, false);
  }

  /** Called by the JVM when the agent is attached to it. */
  public static void agentmain(@Nullable String flag, Instrumentation instrumentation) {
    start(flag, instrumentation, true);
  }

  /** A second start only adds its options, so a job's own flag can refine a fleet's. */
  private static synchronized void start(
      @Nullable String flag, Instrumentation instrumentation, boolean attached) {
    try {
      FLAGS.add(flag == null ? "" : flag);
      Environment environment = Environment.ofThisJvm();
      Options options = new Options(FLAGS.undamaged(), environment, LOG);
      if (hooks != null) {
        hooks.readOptionsAgain();
      } else if (options.enabled()) {
        Transformer transformer = new Transformer(LOG);
        hooks = new Hooks(FLAGS, transformer, instrumentation, LOG);
        Bridge.hooks = hooks;
        Bridge.scopesV1 = new ThreadLocal<>();
        instrumentation.addTransformer(transformer, true);
        LoadedClasses.catchUp(instrumentation, transformer, attached, LOG);
      }
      if (hooks != null) {
        // Not left to the first query: a job that dies before it is a failed run too.
        hooks.journalUnder(options, environment);
      }
      if (hooks != null && options.enabled() && options.followsHandOffs()) {
        hooks.followHandOffs(options);
      }
    } catch (Throwable fault) {
      LOG.fault("starting", "the job runs untagged", fault);
    }
  }
}
