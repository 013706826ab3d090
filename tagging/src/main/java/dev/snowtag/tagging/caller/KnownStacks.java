package dev.snowtag.tagging.caller;

import dev.snowtag.tagging.stack.Heap;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The callers of the stacks that have been walked. Having the JVM note a stack costs a fraction of
 * reading its frames. Bounded, and thread-safe without locks: a lost entry only costs a walk.
 */
final class KnownStacks {
  private static final int SLOTS = 4096;

  private static final long MAX_BYTES = Heap.share(50);

  /** Its method, offset and class, with a share of the arrays' headers and empty ends. */
  private static final int BYTES_PER_FRAME = 16;

  private static final int MAX_PER_SLOT = 8;

  private final Field backtrace;
  private @Nullable Entry[] slots = new Entry[SLOTS];
  private long bytes;

  private KnownStacks(Field backtrace) {
    this.backtrace = backtrace;
  }

  /** Null unless this JVM's field holds what {@link Throwable#getStackTrace} reads from it. */
  static @Nullable KnownStacks ifTrusted(Field backtrace) {
    try {
      KnownStacks stacks = new KnownStacks(backtrace);
      Throwable sample = sample(40);
      return Backtrace.agreesWith(stacks.read(sample), sample.getStackTrace()) ? stacks : null;
    } catch (RuntimeException otherLayout) {
      return null;
    }
  }

  /** Deeper than a chunk, with frames that differ in their line alone and in their method alone. */
  private static Throwable sample(int depth) {
    if (depth % 3 == 0) {
      return depth == 0 ? new Throwable() : first(depth - 1);
    }
    return depth % 3 == 1 ? sample(depth - 1) : second(depth - 1);
  }

  private static Throwable first(int depth) {
    return sample(depth);
  }

  private static Throwable second(int depth) {
    return sample(depth);
  }

  Object[] read(Throwable here) {
    try {
      return (Object[]) backtrace.get(here);
    } catch (IllegalAccessException closed) {
      throw new IllegalStateException(closed);
    }
  }

  @Nullable Caller get(Object[] stack) {
    int hash = Backtrace.hash(stack);
    for (Entry entry = slots[hash & (SLOTS - 1)]; entry != null; entry = entry.next) {
      if (entry.hash == hash && entry.stack.matches(stack)) {
        return entry.caller;
      }
    }
    return null;
  }

  /** Remembers a stack, if it is the one whose frames have these classes. */
  void put(Object[] stack, List<FrameClass> walked, Caller caller) {
    Backtrace key = Backtrace.of(stack, walked);
    if (key == null) {
      return;
    }
    if (bytes > MAX_BYTES) {
      clear();
    }
    bytes += caller.bytes() + (long) BYTES_PER_FRAME * walked.size();
    int hash = Backtrace.hash(stack);
    int slot = hash & (SLOTS - 1);
    slots[slot] = new Entry(hash, key, caller, slots[slot]);
  }

  void clear() {
    slots = new Entry[SLOTS];
    bytes = 0;
  }

  /** Its fields are final, so that any thread that finds it sees it whole. */
  private static final class Entry {
    final int hash;
    final Backtrace stack;
    final Caller caller;
    final @Nullable Entry next;
    final int count;

    Entry(int hash, Backtrace stack, Caller caller, @Nullable Entry older) {
      this.hash = hash;
      this.stack = stack;
      this.caller = caller;
      next = older == null || older.count == MAX_PER_SLOT ? null : older;
      count = next == null ? 1 : next.count + 1;
    }
  }
}
