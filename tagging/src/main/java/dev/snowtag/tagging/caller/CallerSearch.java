package dev.snowtag.tagging.caller;

import dev.snowtag.tags.internal.format.CallPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass up a stack, innermost frame first. */
final class CallerSearch {
  private static final int MAX_FRAMES = 2048;

  /** Frames above the caller that {@code via} comes from: enough to cross a framework's proxy. */
  private static final int MAX_VIA_FRAMES = 32;

  /** The class of each frame so far. */
  final List<FrameClass> classes = new ArrayList<>();

  private final CallerFinder finder;
  private final boolean stopsAtCaller;
  private final List<String> path = new ArrayList<>();
  private final List<String> mainPath = new ArrayList<>();
  private final WayToDriver way = new WayToDriver();
  private final List<Landmark> landmarks = new ArrayList<>();
  private final List<String> via = new ArrayList<>();
  private @Nullable Frame callerFrame;
  private @Nullable SourceMethod caller;
  private @Nullable Frame outermostLibraryFrame;
  private int framesAboveCaller;
  private String previous = "";

  CallerSearch(CallerFinder finder, boolean stopsAtCaller) {
    this.finder = finder;
    this.stopsAtCaller = stopsAtCaller;
  }

  /** Takes the next frame, and says whether to go on. */
  boolean visit(Frame frame) {
    if (classes.size() == MAX_FRAMES) {
      if (caller != null) {
        path.add(CallPath.GAP);
        if (!mainPath.isEmpty()) {
          mainPath.add(CallPath.GAP);
        }
      }
      return false;
    }
    FrameClass type = finder.classOf(frame);
    classes.add(type);
    framesAboveCaller += type.isReflection ? 0 : 1;
    if (caller == null) {
      way.visit(frame, type);
    }
    if (type.isLandmark) {
      landmarks.add(new Landmark(frame));
    }
    if (type.origin == Origin.LIBRARY) {
      outermostLibraryFrame = frame;
    } else if (type.origin == Origin.APPLICATION) {
      SourceMethod method = type.method(frame.methodName());
      // A lambda and its method, a proxy and its target, and overloads each count once.
      if (method != null && !method.qualifiedName.equals(previous)) {
        add(method, frame, type.isTestCode);
      }
    }
    if (caller != null && type.passesJdbcCallOn(frame)) {
      // What looked like the application was a wrapper's helper.
      caller = null;
      previous = "";
      path.clear();
      mainPath.clear();
      via.clear();
    }
    return caller == null || !stopsAtCaller;
  }

  private void add(SourceMethod method, Frame frame, boolean isTestCode) {
    previous = method.qualifiedName;
    String part = method.at(frame);
    CallPath.extend(path, part);
    if (!isTestCode) {
      CallPath.extend(mainPath, part);
    }
    if (caller == null) {
      caller = method;
      callerFrame = frame;
      framesAboveCaller = 0;
    } else if (via.size() < 2
        && framesAboveCaller <= MAX_VIA_FRAMES
        && !previous.equals(caller.qualifiedName)
        && !via.contains(method.shortName)) {
      via.add(method.shortName);
    }
  }

  /** To be called once. */
  @Nullable Caller result() {
    Frame frame = caller != null ? callerFrame : outermostLibraryFrame;
    SourceMethod method = frame == null ? null : finder.classOf(frame).method(frame.methodName());
    if (frame == null || method == null) {
      return null;
    }
    Collections.reverse(path);
    Collections.reverse(mainPath);
    Trail trail = new Trail(path, mainPath);
    return new Caller(method, frame, String.join(" < ", via), trail, way, landmarks);
  }
}
