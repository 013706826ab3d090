package dev.snowtag.tagging.stack;

/** Sizes Snowtag's caches and queues by the heap that the job was given. */
public final class Heap {
  /** Past this, a larger cache gains nothing. It also stands in for a heap with no limit. */
  private static final long MOST_COUNTED = 2L << 30;

  private Heap() {}

  /** So many bytes are one part in {@code parts} of the heap. */
  public static long share(int parts) {
    return Math.min(Runtime.getRuntime().maxMemory(), MOST_COUNTED) / parts;
  }
}
