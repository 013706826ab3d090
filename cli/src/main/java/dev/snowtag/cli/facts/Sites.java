package dev.snowtag.cli.facts;

import dev.snowtag.sqltext.Shape;
import java.util.ArrayList;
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

  private record Sender(Origin origin, List<Frame> frames, List<Use> uses) {}

  private static final class Frame {
    final String text;
    final int methodHash;
    final List<Sender> senders = new ArrayList<>();
    @Nullable Boolean isHelper;

    Frame(String text) {
      this.text = text;
      methodHash = Frames.method(text).hashCode();
    }
  }

  /** The shapes with which a frame was reached in one run or build, in all and by each caller. */
  private static final class Reached {
    final Set<Shape> shapes = new HashSet<>();
    final Map<Long, Set<Shape>> byCaller = new HashMap<>();

    void add(long caller, Shape shape) {
      shapes.add(shape);
      byCaller.computeIfAbsent(caller, first -> new HashSet<>(2)).add(shape);
    }

    boolean dependsOnCaller() {
      return byCaller.values().stream().allMatch(own -> own.size() < shapes.size());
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
          Sender sender = new Sender(origin, new ArrayList<>(origin.frames().size()), its);
          for (String text : origin.frames()) {
            Frame frame = known.computeIfAbsent(text, Frame::new);
            sender.frames.add(frame);
            frame.senders.add(sender);
          }
          senders.add(sender);
        });
    senders.forEach(sender -> sender.origin.placeSiteAt(siteIn(sender.frames)));
    MovedLines.follow(uses);
  }

  /** Where every frame is a helper, the outermost is the nearest to the truth. */
  private static int siteIn(List<Frame> frames) {
    int withoutLine = -1;
    int outermost = -1;
    for (int i = frames.size() - 1; i >= 0; i--) {
      if (!Frames.isCode(frames.get(i).text)) {
        continue;
      }
      outermost = i;
      if (!isHelper(frames.get(i))) {
        if (Frames.hasLine(frames.get(i).text)) {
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
    Map<Long, Reached> groups = new HashMap<>();
    for (Sender sender : frame.senders) {
      if (sender.origin.shape().equals(Shape.UNKNOWN)) {
        continue;
      }
      long caller = 0;
      for (Frame outer : sender.frames.subList(0, sender.frames.indexOf(frame))) {
        caller = (caller + (withinBuild ? outer.methodHash : outer.text.hashCode())) * HASH_FACTOR;
      }
      for (Use use : sender.uses) {
        groups
            .computeIfAbsent(withinBuild ? use.build : use.run, first -> new Reached())
            .add(caller, sender.origin.shape());
      }
    }
    return groups.values().stream().anyMatch(Reached::dependsOnCaller);
  }
}
