package dev.snowtag.agent;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where woven code and an application's copy of {@code tags} meet the agent.
 *
 * <p>They find this class by name in the system class loader, and its fields have JDK types alone.
 * So it works from any class loader or module, with nothing added to the boot class path.
 */
public final class Bridge {
  /** The open scopes. Released copies of {@code tags} rely on this name and on the nodes' shape. */
  public static volatile @Nullable ThreadLocal<@Nullable Object[]> scopesV1;

  /** Takes a starting method's {@code Call} or scope name, and gives a consumer of its outcome. */
  public static volatile @Nullable Function<Object, Object> hooks;

  private Bridge() {}
}
