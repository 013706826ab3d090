package dev.snowtag.agent.handoff;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What goes with each task that has not started. A task is known by its identity and that of its
 * pool, and is held weakly, since many never run.
 */
final class WaitingTasks<V> {
  private final Map<Key, Waiting<V>> waiting = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  void add(Object task, @Nullable Object pool, V value) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      waiting.remove(gone);
    }
    Waiting<V> fresh = new Waiting<>(task, pool, value, collected);
    Waiting<V> known = waiting.putIfAbsent(fresh, fresh);
    // Without a pool it is a future, which waits only once: an earlier offer was taken back.
    while (known != null && (pool == null || !known.turns.add(value))) {
      waiting.remove(known, known);
      known = waiting.putIfAbsent(fresh, fresh);
    }
  }

  void accepted(Object task, Object pool) {
    Waiting<V> known = waiting.get(new Probe(task, pool));
    if (known != null) {
      known.turns.accepted();
    }
  }

  void withdraw(Object task, Object pool) {
    Waiting<V> known = waiting.get(new Probe(task, pool));
    if (known != null) {
      known.turns.withdraw();
      dropIfSpent(known);
    }
  }

  /** The value for the run that starts now. For an unknown task it takes no lock. */
  @Nullable V take(Object task, @Nullable Object pool) {
    Waiting<V> known = waiting.get(new Probe(task, pool));
    if (known == null) {
      return null;
    }
    V value = known.turns.take(task, pool);
    dropIfSpent(known);
    return value;
  }

  private void dropIfSpent(Waiting<V> known) {
    if (known.turns.isSpent()) {
      waiting.remove(known, known);
    }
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
    final Turns<V> turns;

    Waiting(Object task, @Nullable Object pool, V value, ReferenceQueue<Object> queue) {
      super(task, queue);
      this.hash = hash(task, pool);
      turns = new Turns<>(value);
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
