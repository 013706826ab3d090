package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tags.internal.context.Scope;
import org.jspecify.annotations.Nullable;

/** The path, step and scopes of a thread that hands work to another. It holds no class strongly. */
public final class HandOver {
  private static final ThreadLocal<@Nullable HandOver> IN_FORCE = new ThreadLocal<>();

  private final @Nullable Caller caller;
  private final @Nullable Step step;
  private final Scope.Snapshot scopes = Scope.snapshot();

  private HandOver(@Nullable Caller caller, @Nullable Step step) {
    this.caller = caller;
    this.step = step;
  }

  /** What a query of this thread would say now. */
  public static HandOver here(CallerFinder callers, Steps steps) {
    Caller caller = callers.find();
    return new HandOver(wholeCaller(caller), steps.of(caller));
  }

  /** This thread's scopes, with the path and step that it was handed itself. No stack is read. */
  public static HandOver passedOn() {
    return new HandOver(wholeCaller(null), handedStep());
  }

  public static HandOver scopesAlone() {
    return new HandOver(null, null);
  }

  /** A caller of this thread, after the path that handed its work over. */
  public static @Nullable Caller wholeCaller(@Nullable Caller own) {
    HandOver handed = IN_FORCE.get();
    if (handed == null || handed.caller == null) {
      return own;
    }
    return own == null ? handed.caller : own.after(handed.caller);
  }

  /** It counts where the scopes have none, as with a step that was found by a landmark. */
  static @Nullable Step handedStep() {
    HandOver handed = IN_FORCE.get();
    return handed == null ? null : handed.step;
  }

  /** Puts this in force on this thread, until the result is closed. */
  public Resumed resume() {
    return new Resumed(this);
  }

  /** A hand-over that is in force. */
  public static final class Resumed implements AutoCloseable {
    private final @Nullable HandOver previous = IN_FORCE.get();
    private final Scope scope;

    private Resumed(HandOver handOver) {
      scope = handOver.scopes.resume();
      IN_FORCE.set(handOver);
    }

    @Override
    public void close() {
      IN_FORCE.set(previous);
      scope.close();
    }
  }
}
