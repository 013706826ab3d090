package dev.snowtag.agent.handoff;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What goes with each task that has not started. A task is known by its identity and that of its
 * pool, and is held weakly, since many never run.
 */
final class WaitingTasks<V> {
  /** One {@code Runnable} may be queued any number of times, and dropped without a word. */
  private static final int MAX_PER_TASK = 100_000;

  private final Map<Key, Waiting<V>> waiting = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  void add(Object task, @Nullable Object pool, V value) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      waiting.remove(gone);
    }
    Waiting<V> fresh = new Waiting<>(task, pool, value, collected);
    Waiting<V> known = waiting.putIfAbsent(fresh, fresh);
    while (known != null && !known.add(value)) {
      waiting.remove(known, known);
      known = waiting.putIfAbsent(fresh, fresh);
    }
  }

  /** The oldest value of the task, or else the newest. For an unknown task it takes no lock. */
  @Nullable V take(Object task, @Nullable Object pool, boolean oldest) {
    Waiting<V> known = waiting.get(new Probe(task, pool));
    if (known == null) {
      return null;
    }
    V value = known.take(oldest);
    if (known.isSpent) {
      waiting.remove(known, known);
    }
    return value;
  }

  /** Weak in the map, and strong for a look-up. */
  private interface Key {}

  private static int hash(Object task, @Nullable Object pool) {
    return System.identityHashCode(task) ^ System.identityHashCode(pool);
  }

  private static final class Probe implements Key {
    final Object task;
    final int hash;

    Probe(Object task, @Nullable Object pool) {
      this.task = task;
      this.hash = hash(task, pool);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Waiting && ((Waiting<?>) other).get() == task;
    }
  }

  private static final class Waiting<V> extends WeakReference<Object> implements Key {
    final int hash;
    volatile boolean isSpent;
    private @Nullable V first;
    private @Nullable ArrayDeque<V> later;

    Waiting(Object task, @Nullable Object pool, V value, ReferenceQueue<Object> queue) {
      super(task, queue);
      this.hash = hash(task, pool);
      this.first = value;
    }

    synchronized boolean add(V value) {
      if (isSpent) {
        return false;
      }
      later = later != null ? later : new ArrayDeque<>();
      later.add(value);
      if (later.size() > MAX_PER_TASK) {
        first = later.poll();
      }
      return true;
    }

    synchronized @Nullable V take(boolean oldest) {
      if (!oldest && later != null && !later.isEmpty()) {
        return later.pollLast();
      }
      V value = first;
      first = later == null ? null : later.poll();
      isSpent = first == null;
      return value;
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      Object task = get();
      return other == this
          || (task != null && other instanceof Waiting && ((Waiting<?>) other).get() == task);
    }
  }
}
