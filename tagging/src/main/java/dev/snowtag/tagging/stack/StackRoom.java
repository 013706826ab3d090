package dev.snowtag.tagging.stack;

/**
 * A class whose initialiser overflows the stack is unusable for the rest of the JVM's life, to the
 * job too. So code that may be the first to use a class asks here first.
 */
public final class StackRoom {
  /** About 40 KiB when compiled, and 70 in the interpreter. */
  private static final int FRAMES = 300;

  private StackRoom() {}

  /** Takes a few microseconds, which is too long for every statement. */
  public static boolean isAmple() {
    try {
      return descend(FRAMES, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1) != 0;
    } catch (StackOverflowError nearTheEnd) {
      return false;
    }
  }

  /** Fails now, where the overflow does no harm, unless there is ample room. */
  public static void require() {
    if (!isAmple()) {
      throw new StackOverflowError();
    }
  }

  /** Each argument is needed after the call, so that no compiler can make the frames small. */
  private static long descend(
      int left, long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
    return left == 0
        ? 1
        : descend(left - 1, b, c, d, e, f, g, h, i, j, a) * a * b * c * d * e * f * g * h * i * j;
  }
}
