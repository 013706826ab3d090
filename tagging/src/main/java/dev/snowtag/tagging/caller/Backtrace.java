package dev.snowtag.tagging.caller;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stack as HotSpot keeps it in a {@code Throwable}, but with its classes held weakly.
 *
 * <p>HotSpot's form is a chain of chunks. Each is an array that starts with its frames' method
 * numbers, their bytecode offsets merged with the class's version, and their classes. Those three
 * name a place in the code exactly, also where a class has been redefined.
 */
final class Backtrace {
  private static final int METHODS = 0;
  private static final int OFFSETS = 1;
  private static final int CLASSES = 2;

  private final short[] methods;
  private final int[] offsets;
  private final WeakReference<?>[] classes;
  private final @Nullable Backtrace next;

  private Backtrace(Object[] chunk, WeakReference<?>[] classes, @Nullable Backtrace next) {
    this.methods = (short[]) chunk[METHODS];
    this.offsets = (int[]) chunk[OFFSETS];
    this.classes = classes;
    this.next = next;
  }

  /**
   * Null unless the chunks have just the frames that a walk has found: the JVM may cut them off.
   */
  static @Nullable Backtrace of(Object[] chunk, List<FrameClass> walked) {
    Object[] found = (Object[]) chunk[CLASSES];
    WeakReference<?>[] classes = new WeakReference<?>[Math.min(found.length, walked.size())];
    for (int i = 0; i < classes.length; i++) {
      classes[i] = walked.get(i).type;
    }
    Object[] rest = next(chunk);
    boolean goesOn = rest != null && classes.length < walked.size();
    Backtrace next =
        rest != null && goesOn ? of(rest, walked.subList(classes.length, walked.size())) : null;
    Backtrace trace = new Backtrace(chunk, classes, next);
    return (next != null || classes.length == walked.size()) && trace.matches(chunk) ? trace : null;
  }

  static int hash(Object[] first) {
    int hash = 0;
    for (Object[] chunk = first; chunk != null; chunk = next(chunk)) {
      short[] methods = (short[]) chunk[METHODS];
      int[] offsets = (int[]) chunk[OFFSETS];
      for (int i = 0; i < offsets.length; i++) {
        hash = 31 * hash + (offsets[i] ^ (methods[i] << 7));
      }
    }
    return hash ^ (hash >>> 16);
  }

  boolean matches(Object[] first) {
    Object[] chunk = first;
    Backtrace known = this;
    while (chunk != null && known != null && known.matchesChunk(chunk)) {
      chunk = next(chunk);
      known = known.next;
    }
    return chunk == null && known == null;
  }

  private boolean matchesChunk(Object[] chunk) {
    if (!Arrays.equals(offsets, (int[]) chunk[OFFSETS])
        || !Arrays.equals(methods, (short[]) chunk[METHODS])) {
      return false;
    }
    Object[] found = (Object[]) chunk[CLASSES];
    for (int i = 0; i < classes.length; i++) {
      if (found[i] == null || found[i] != classes[i].get()) {
        return false;
      }
    }
    return classes.length == found.length || found[classes.length] == null;
  }

  /** Whether the chunks have these frames' classes, and tell apart what their elements do. */
  static boolean agreesWith(Object[] first, StackTraceElement[] elements) {
    String[] keys = new String[elements.length];
    int depth = 0;
    for (Object[] chunk = first; chunk != null; chunk = next(chunk)) {
      Object[] classes = (Object[]) chunk[CLASSES];
      for (int i = 0; i < classes.length && classes[i] != null; i++, depth++) {
        String name = ((Class<?>) classes[i]).getName();
        if (depth == keys.length || !name.equals(elements[depth].getClassName())) {
          return false;
        }
        keys[depth] =
            name + " " + ((short[]) chunk[METHODS])[i] + " " + ((int[]) chunk[OFFSETS])[i];
        if (!elements[Arrays.asList(keys).indexOf(keys[depth])].equals(elements[depth])) {
          return false;
        }
      }
    }
    return depth == keys.length && depth > 0;
  }

  /** Its place differs between releases. */
  private static Object @Nullable [] next(Object[] chunk) {
    for (int i = chunk.length - 1; i > CLASSES; i--) {
      if (chunk[i] instanceof Object[] && ((Object[]) chunk[i])[METHODS] instanceof short[]) {
        return (Object[]) chunk[i];
      }
    }
    return null;
  }
}
