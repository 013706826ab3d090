package dev.snowtag.tags.internal.context;

import org.jspecify.annotations.Nullable;

/**
 * This copy's end of the bridge to the agent. A JVM may hold several copies of these classes: the
 * agent's, and one in each application class loader. They share one thread-local, which holds JDK
 * types alone and so keeps no class loader alive.
 */
public final class AgentLink {
  private static final ThreadLocal<@Nullable Object[]> OWN = new ThreadLocal<>();

  private static volatile ThreadLocal<@Nullable Object[]> scopes = OWN;

  static {
    connect();
  }

  private AgentLink() {}

  /** Looks for the agent. An agent that is attached to a running JVM calls this by name. */
  @SuppressWarnings("unchecked")
  public static void connect() {
    try {
      Object shared =
          Class.forName("dev.snowtag.agent.Bridge", true, ClassLoader.getSystemClassLoader())
              .getField("scopesV1")
              .get(null);
      if (shared != null) {
        scopes = (ThreadLocal<@Nullable Object[]>) shared;
      }
    } catch (ReflectiveOperationException | SecurityException noAgent) {
      scopes = OWN;
    }
  }

  /** Whether the agent tags this JVM's statements. */
  public static boolean isAgentPresent() {
    return !scopes.equals(OWN);
  }

  static ThreadLocal<@Nullable Object[]> scopes() {
    return scopes;
  }

  /**
   * Servers report an entry that an application's thread-local leaves behind, even an empty one.
   */
  static void clear(ThreadLocal<@Nullable Object[]> slot) {
    if (slot.equals(OWN)) {
      slot.remove();
    } else {
      slot.set(null);
    }
  }

  /** The innermost open node, which may be older than the agent. */
  static @Nullable Object @Nullable [] innermost() {
    @Nullable Object[] node = scopes.get();
    return node != null || !isAgentPresent() ? node : OWN.get();
  }
}
