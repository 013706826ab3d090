package dev.snowtag.tagging.caller;

import dev.snowtag.tags.internal.format.CallPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames of a path, outermost first; and the same without those of test code. Immutable. */
final class Trail {
  /** More than a tag has room for. Tasks that hand over tasks would add parts without end. */
  private static final int MAX_HANDED_PARTS = 256;

  final String path;

  /** Null where no frame is test code. */
  final @Nullable String mainPath;

  private final List<String> parts;
  private final List<String> mainParts;

  Trail(List<String> parts, List<String> mainParts) {
    boolean hasTestCode = !mainParts.equals(parts);
    this.parts = parts;
    this.mainParts = hasTestCode ? mainParts : parts;
    path = CallPath.write(parts);
    mainPath = hasTestCode ? CallPath.write(mainParts) : null;
  }

  /** This one, in a task that was handed over at the end of {@code outer}. */
  Trail after(Trail outer) {
    return new Trail(join(outer.parts, parts), join(outer.mainParts, mainParts));
  }

  /** About what it takes on the heap. */
  int bytes() {
    int bytes = 2 * path.length() + (mainPath == null ? 0 : 2 * mainPath.length());
    for (String part : parts) {
      bytes += 56 + part.length();
    }
    return bytes;
  }

  private static List<String> join(List<String> outer, List<String> inner) {
    if (outer.isEmpty() || inner.isEmpty()) {
      return outer.isEmpty() ? inner : outer;
    }
    List<String> all = new ArrayList<>(outer);
    CallPath.extend(all, CallPath.HAND_OVER);
    for (String part : inner) {
      CallPath.extend(all, part);
    }
    return all.size() > MAX_HANDED_PARTS ? CallPath.withGap(all, MAX_HANDED_PARTS) : all;
  }
}
