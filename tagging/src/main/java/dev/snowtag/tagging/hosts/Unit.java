package dev.snowtag.tagging.hosts;

import dev.snowtag.tags.internal.format.Ids;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One execution of a step. Its queries all find the same object, so it can key their counts. */
public final class Unit {
  /** Goes into the name of an execution that is unique only within this JVM. */
  static final String THIS_JVM = Ids.random();

  private static final long FNV_START = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  /** Each has one place, and a newcomer takes it. One that comes back has the same id again. */
  private static final @Nullable Unit[] NAMED = new Unit[256];

  private static final Map<Owner, Unit> OWNED = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();

  public final String id;

  private Unit(String id) {
    this.id = id;
  }

  /** Takes what {@link Host#execution} gave. */
  static Unit of(@Nullable Object execution) {
    if (execution == null) {
      return new Unit(Ids.random());
    }
    return execution instanceof String ? named((String) execution) : owned(execution);
  }

  private static Unit named(String name) {
    long hash = FNV_START;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * FNV_PRIME;
    }
    // Else names that differ in their last letter would have ids that look alike.
    hash = new SplittableRandom(hash).nextLong();
    String id = Ids.of(hash);
    int place = (int) hash & (NAMED.length - 1);
    Unit unit = NAMED[place];
    if (unit == null || !unit.id.equals(id)) {
      unit = new Unit(id);
      NAMED[place] = unit;
    }
    return unit;
  }

  private static Unit owned(Object owner) {
    for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
      OWNED.remove(gone);
    }
    Unit fresh = new Unit(Ids.random());
    Unit known = OWNED.putIfAbsent(new Owner(owner), fresh);
    return known != null ? known : fresh;
  }

  /** By identity: Spring Batch's executions are equal where its repository reuses their ids. */
  private static final class Owner extends WeakReference<Object> {
    private final int hash;

    Owner(Object owner) {
      super(owner, COLLECTED);
      hash = System.identityHashCode(owner);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      Object owner = get();
      return other == this
          || (owner != null && other instanceof Owner && ((Owner) other).get() == owner);
    }
  }
}
