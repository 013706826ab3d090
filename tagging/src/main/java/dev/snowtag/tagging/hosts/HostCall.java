package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/**
 * A running method of a host that keeps its context in no thread-local. The agent opens and closes
 * it, and nothing is read from it unless a query is sent meanwhile.
 */
public final class HostCall implements AutoCloseable {
  private static final ThreadLocal<@Nullable HostCall> INNERMOST = new ThreadLocal<>();
  private static final HostCall NONE = new HostCall(null, null, null);

  private final @Nullable Object target;
  private final @Nullable Object argument;
  private final @Nullable HostCall outer;

  private HostCall(@Nullable Object target, @Nullable Object argument, @Nullable HostCall outer) {
    this.target = target;
    this.argument = argument;
    this.outer = outer;
  }

  public static HostCall open(Object target, @Nullable Object firstArgument) {
    HostCall call = new HostCall(target, firstArgument, INNERMOST.get());
    INNERMOST.set(call);
    return call;
  }

  /** The innermost call on an object of this class; without one, a call on null. */
  static HostCall on(Class<?> type) {
    HostCall call = INNERMOST.get();
    while (call != null && !type.isInstance(call.target)) {
      call = call.outer;
    }
    return call == null ? NONE : call;
  }

  Foreign target() {
    return Foreign.of(target);
  }

  Foreign firstArgument() {
    return Foreign.of(argument);
  }

  @Override
  public void close() {
    INNERMOST.set(outer);
  }
}
