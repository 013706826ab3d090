package dev.snowtag.agent;

import dev.snowtag.tags.internal.context.Scope;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A Kotlin coroutine's time on a thread, until it suspends. The scopes that it opened end there, or
 * the thread's next coroutine would get them.
 */
final class CoroutineSlice implements Consumer<@Nullable Object> {
  private static final ThreadLocal<@Nullable Object> RUNNING = new ThreadLocal<>();

  private final @Nullable Object interrupted = RUNNING.get();
  private final Scope scope;

  /** Takes the continuation that is resumed; null for a coroutine that starts in place. */
  CoroutineSlice(@Nullable Object continuation) throws ReflectiveOperationException {
    boolean isGuest =
        continuation == null
            || (interrupted != null
                && Scope.isAnyOpen()
                && !isSequence(continuation)
                && outermostFrame(continuation) != outermostFrame(interrupted));
    scope = isGuest ? Scope.hideAll() : Scope.open();
    RUNNING.set(continuation == null ? this : continuation);
  }

  @Override
  public void accept(@Nullable Object outcome) {
    scope.close();
    RUNNING.set(interrupted);
  }

  /** The body of a {@code sequence {}} works for the code that iterates over it. */
  private static boolean isSequence(Object continuation) {
    Class<?> parent = continuation.getClass().getSuperclass();
    return parent != null && parent.getSimpleName().startsWith("Restricted");
  }

  /** It stays the same through a coroutine's life, as its context and its job do not. */
  private static Object outermostFrame(Object continuation) throws ReflectiveOperationException {
    Method callerFrame = null;
    for (Class<?> type = continuation.getClass(); type != null; type = type.getSuperclass()) {
      for (Class<?> api : type.getInterfaces()) {
        if (api.getSimpleName().equals("CoroutineStackFrame")) {
          callerFrame = api.getMethod("getCallerFrame");
        }
      }
    }
    Object frame = continuation;
    while (callerFrame != null) {
      Object caller = callerFrame.invoke(frame);
      if (caller == null) {
        break;
      }
      frame = caller;
    }
    return frame;
  }
}
