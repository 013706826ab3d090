package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.reflect.Foreign;
import dev.snowtag.tags.internal.context.Scope;
import dev.snowtag.tags.internal.format.Utf8;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running method of a host. It is one of its thread's scopes, so it goes wherever those are
 * carried. Nothing is read from the host unless a query is sent or work is handed over, and only on
 * the call's own thread: servers reuse their requests, and do not share them.
 */
public final class HostCall implements Consumer<@Nullable Object>, Runnable {
  private static final @Nullable Object[] NOTHING = {};

  final Diagnostics log;

  /** Null for a step that the job opened by hand. */
  private final @Nullable HostRow row;

  /** The call that began the unit. */
  private final HostCall first;

  // These four are dropped at the end, since a task may keep the call for long.
  private @Nullable Thread thread;
  private @Nullable Object[] parts = NOTHING;
  private @Nullable HostCall outer;
  private @Nullable Scope scope;

  private int targetAt;
  private @Nullable Unit unit;

  /** What the call's own thread last found, which is all that other threads get. */
  private volatile @Nullable Step last;

  private HostCall(@Nullable HostRow row, @Nullable HostCall within, Diagnostics log) {
    this.row = row;
    this.log = log;
    first = within == null ? this : within.first;
  }

  /**
   * A hooked method starts.
   *
   * @param parts has the method's object at {@code targetAt}, and then its arguments
   * @return what takes the method's outcome; null where the call adds nothing to an outer one
   */
  public static @Nullable HostCall open(
      HostRow row, @Nullable Object[] parts, int targetAt, Diagnostics log) {
    HostCall around = innermost(log);
    if (around != null && row.nesting != Nesting.PART) {
      HostRow firstRow = around.first.row;
      if (row.nesting == Nesting.TEST
          || !around.isOnThisThread()
          || firstRow == null
          || firstRow.nesting == Nesting.TEST) {
        around = null;
      } else if (firstRow == row) {
        // The next filter, or a forward to a page: the request keeps its name.
        return null;
      }
    }
    HostCall call = new HostCall(row, around, log).on(parts, targetAt);
    if (around != null && around.isOnThisThread()) {
      call.outer = around;
    } else if (around != null) {
      call.last = around.last;
    }
    call.scope = Scope.openStep(call);
    return call;
  }

  /** Stands for a host that is at work in no hooked method. Its target is the landmark's class. */
  static HostCall at(HostRow row, Class<?> landmark, @Nullable HostCall within, Diagnostics log) {
    return new HostCall(row, within, log).on(new Object[] {landmark}, 0);
  }

  /** The innermost call that is open on this thread, or was carried to it. */
  @SuppressWarnings("unchecked")
  static @Nullable HostCall innermost(Diagnostics log) {
    Object step = Scope.step();
    if (step instanceof AtomicReference) {
      AtomicReference<Object> byHand = (AtomicReference<Object>) step;
      Object name = byHand.get();
      if (name instanceof String) {
        HostCall call = new HostCall(null, null, log);
        call.last = new Step(Utf8.abbreviate((String) name), call.unit(), false);
        byHand.compareAndSet(name, call);
      }
      step = byHand.get();
    }
    return step instanceof HostCall ? (HostCall) step : null;
  }

  /** The name of this call, or else of the nearest around it that has one; and their unit. */
  Step step() {
    Step known = last;
    if (row != null && isOnThisThread()) {
      String name = row.step(this);
      if (name == null && outer != null) {
        known = outer.step();
      } else if (name != null && (known == null || !name.equals(known.name))) {
        known = new Step(name, first.unit(), row.nesting == Nesting.TEST);
      }
      last = known;
    }
    return known != null ? known : new Step(null, first.unit(), false);
  }

  /** The scopes are about to go to a thread that cannot ask the host. */
  @Override
  public void run() {
    try {
      step();
    } catch (Throwable fault) {
      log.fault("handing a step over", "some tags lack it", fault);
    }
  }

  /** The method has ended, and with it any scope that it left open. */
  @Override
  public void accept(@Nullable Object outcome) {
    if (scope != null) {
      scope.close();
    }
    thread = null;
    parts = NOTHING;
    outer = null;
    scope = null;
  }

  Foreign target() {
    return argument(-1);
  }

  /** Counted from zero. Past the last, it is null. */
  Foreign argument(int index) {
    int at = targetAt + 1 + index;
    return Foreign.of(at < parts.length ? parts[at] : null);
  }

  /** A class of the host's, from the same copy of it as the target. */
  Foreign classNamed(String name) {
    Object target = Objects.requireNonNull(target().value());
    return Foreign.classNamed(
        name, target instanceof Class ? (Class<?>) target : target.getClass());
  }

  private HostCall on(@Nullable Object[] parts, int targetAt) {
    this.parts = parts;
    this.targetAt = targetAt;
    thread = Thread.currentThread();
    return this;
  }

  private boolean isOnThisThread() {
    return thread == Thread.currentThread();
  }

  /** No lock is held while the host is asked, nor when the unit is known. */
  private Unit unit() {
    Unit known = unit;
    if (known != null) {
      return known;
    }
    Unit made = Unit.of(row != null && isOnThisThread() ? row.execution(this) : null);
    synchronized (this) {
      unit = unit != null ? unit : made;
      return unit;
    }
  }
}
