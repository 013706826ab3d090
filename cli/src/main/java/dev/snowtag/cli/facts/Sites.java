package dev.snowtag.cli.facts;

import dev.snowtag.sqltext.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds each origin's site: the innermost frame that has a line and is not a shared SQL helper.
 *
 * <p>A helper sends what its caller gives it, so none of its callers reaches it with all of its
 * shapes. A deploy must not look like that. So callers are told apart by their lines only within
 * one run, and else by their methods, and only within one build.
 */
final class Sites {
  /** An origin's queries in one run. */
  record Use(long run, long build, long lastMs) {}

  /** An origin, with the runs and builds in which it was seen. */
  private static final class Sender {
    final Origin origin;
    final Shape shape;
    final Frame[] frames;
    final long[] runs;
    final long[] builds;

    Sender(Origin origin, List<Use> uses) {
      this.origin = origin;
      shape = origin.shape();
      frames = new Frame[origin.frames().size()];
      runs = uses.stream().mapToLong(Use::run).toArray();
      builds = uses.stream().mapToLong(Use::build).distinct().toArray();
    }

    /** A hash of the frames outside this one. */
    long callerOf(Frame frame, boolean byMethod) {
      long hash = 0;
      for (int i = 0; frames[i] != frame; i++) {
        hash = (hash + (byMethod ? frames[i].methodHash : frames[i].text.hashCode())) * HASH_FACTOR;
      }
      return hash;
    }
  }

  private static final class Frame {
    final String text;
    final int methodHash;
    final boolean isCode;
    final List<Sender> senders = new ArrayList<>();
    @Nullable Boolean isHelper;

    Frame(String text) {
      this.text = text;
      isCode = Frames.isCode(text);
      methodHash = Frames.method(text).hashCode();
    }
  }

  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  private Sites() {}

  static void place(Map<Origin, List<Use>> uses) {
    Map<@Nullable String, Map<String, Frame>> framesOfApps = new HashMap<>();
    List<Sender> senders = new ArrayList<>();
    uses.forEach(
        (origin, its) -> {
          Map<String, Frame> known =
              framesOfApps.computeIfAbsent(origin.app(), first -> new HashMap<>());
          Sender sender = new Sender(origin, its);
          for (int i = 0; i < sender.frames.length; i++) {
            sender.frames[i] = known.computeIfAbsent(origin.frames().get(i), Frame::new);
            // A hidden text is no evidence.
            if (!sender.shape.equals(Shape.UNKNOWN)) {
              sender.frames[i].senders.add(sender);
            }
          }
          senders.add(sender);
        });
    senders.forEach(sender -> sender.origin.placeSiteAt(siteIn(sender.frames)));
    MovedLines.follow(uses);
  }

  /** Where every frame is a helper, the outermost is the nearest to the truth. */
  private static int siteIn(Frame[] frames) {
    int withoutLine = -1;
    int outermost = -1;
    for (int i = frames.length - 1; i >= 0; i--) {
      if (!frames[i].isCode) {
        continue;
      }
      outermost = i;
      if (!isHelper(frames[i])) {
        if (Frames.hasLine(frames[i].text)) {
          return i;
        }
        withoutLine = Math.max(withoutLine, i);
      }
    }
    return withoutLine >= 0 ? withoutLine : outermost;
  }

  private static boolean isHelper(Frame frame) {
    if (frame.isHelper == null) {
      frame.isHelper = dependsOnCaller(frame, true) || dependsOnCaller(frame, false);
    }
    return frame.isHelper;
  }

  private static boolean dependsOnCaller(Frame frame, boolean withinBuild) {
    Map<Long, Map<Shape, List<Sender>>> groups = new HashMap<>();
    for (Sender sender : frame.senders) {
      for (long group : withinBuild ? sender.builds : sender.runs) {
        groups
            .computeIfAbsent(group, first -> new HashMap<>())
            .computeIfAbsent(sender.shape, first -> new ArrayList<>())
            .add(sender);
      }
    }
    for (Map<Shape, List<Sender>> shapes : groups.values()) {
      if (shapes.size() > 1 && !hasCallerOfAll(shapes.values(), frame, withinBuild)) {
        return true;
      }
    }
    return false;
  }

  /** Whether one caller of the frame is among the senders of each shape. */
  private static boolean hasCallerOfAll(
      Collection<List<Sender>> shapes, Frame frame, boolean byMethod) {
    Set<Long> common = null;
    for (List<Sender> senders : shapes) {
      Set<Long> callers = new HashSet<>();
      for (Sender sender : senders) {
        long caller = sender.callerOf(frame, byMethod);
        if (common == null || common.contains(caller)) {
          callers.add(caller);
        }
      }
      if (callers.isEmpty()) {
        return false;
      }
      common = callers;
    }
    return true;
  }
}
