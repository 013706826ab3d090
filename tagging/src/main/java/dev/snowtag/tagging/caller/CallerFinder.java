package dev.snowtag.tagging.caller;

import dev.snowtag.tagging.stack.Heap;
import dev.snowtag.tagging.stack.StackRoom;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the application code that is running on this thread. Thread-safe, without locks. */
public final class CallerFinder {
  /** Some frameworks generate classes without end. Each takes up to about a kilobyte here. */
  private static final long MAX_CACHED_CLASSES = Heap.share(100) / 1024;

  /** A job of a few queries is better off without the set-up of {@link KnownStacks}. */
  private static final int WALKS_BEFORE_REMEMBERING = 8;

  private static final boolean HAS_STACK_WALKER =
      !System.getProperty("java.specification.version", "").startsWith("1.");

  private final Origins origins;
  private final Set<String> landmarks;

  /** By name, and holding no class strongly, so that it keeps no class loader alive. */
  private final Map<String, FrameClass> classes = new ConcurrentHashMap<>();

  private volatile @Nullable Callable<Field> backtraceAccess;
  private volatile @Nullable KnownStacks known;
  private int walks;

  public CallerFinder(List<String> include, List<String> skip) {
    this(include, skip, Collections.emptySet());
  }

  /** Makes a finder whose callers also say which of these classes are on their stack. */
  public CallerFinder(List<String> include, List<String> skip, Set<String> landmarks) {
    this.origins = new Origins(include, skip);
    this.landmarks = landmarks;
  }

  /** Offers {@code Throwable.backtrace}, made accessible, by which a known stack needs no walk. */
  public void rememberStacks(Callable<Field> access) {
    backtraceAccess = HAS_STACK_WALKER ? access : null;
  }

  /** Says that a driver lives under this package, as a relocated one does. */
  public void addDriver(String packageName) {
    if (origins.addDriver(packageName)) {
      classes.clear();
      KnownStacks stacks = known;
      if (stacks != null) {
        stacks.clear();
      }
    }
  }

  public boolean isIncluded(String className) {
    return origins.isIncluded(className);
  }

  /** A frame as a path has it, with its package; null unless it is the job's. */
  public @Nullable String frameOf(StackTraceElement element) {
    Frame frame = new ThrowableFrame(element);
    FrameClass type = classOf(frame);
    SourceMethod method =
        type.origin == Origin.APPLICATION ? type.method(element.getMethodName()) : null;
    return method == null ? null : method.at(frame);
  }

  /** The class, namespace or script that a frame is in, by its source; null unless the job's. */
  public @Nullable String sourceOf(StackTraceElement element) {
    String frame = frameOf(element);
    return frame == null ? null : frame.substring(0, frame.lastIndexOf('.'));
  }

  /** The caller and its path. Null on a stack of the JDK and Snowtag alone. */
  public @Nullable Caller find() {
    KnownStacks stacks = known;
    Object[] stack = stacks == null ? null : stacks.read(new Throwable());
    Caller caller = stacks == null || stack == null ? null : stacks.get(stack);
    if (caller != null) {
      return caller;
    }
    CallerSearch search = new CallerSearch(this, false);
    // From this method, so that the walk and the Throwable have the same frames.
    if (HAS_STACK_WALKER) {
      WalkerFrame.Walk.WIDE.walk(new WalkerFrame.Walk(search));
    } else {
      ThrowableFrame.walk(search);
    }
    caller = search.result();
    if (stacks == null) {
      countWalk();
    } else if (stack != null && caller != null) {
      stacks.put(stack, search.classes, caller);
    }
    return caller;
  }

  /** The caller alone, from code that it called directly. */
  public @Nullable Caller nearest() {
    CallerSearch search = new CallerSearch(this, true);
    if (HAS_STACK_WALKER) {
      WalkerFrame.Walk.NARROW.walk(new WalkerFrame.Walk(search));
    } else {
      ThrowableFrame.walk(search);
    }
    return search.result();
  }

  FrameClass classOf(Frame frame) {
    String name = frame.className();
    FrameClass type = classes.get(name);
    if (type == null || type.type.get() != frame.typeAtHand()) {
      StackRoom.require();
      if (classes.size() >= MAX_CACHED_CLASSES) {
        classes.clear();
      }
      type = new FrameClass(frame, origins, landmarks.contains(name));
      classes.put(name, type);
    }
    return type;
  }

  private void countWalk() {
    Callable<Field> access = backtraceAccess;
    if (access != null && ++walks >= WALKS_BEFORE_REMEMBERING && StackRoom.isAmple()) {
      backtraceAccess = null;
      try {
        known = KnownStacks.ifTrusted(access.call());
      } catch (Exception | LinkageError otherJvm) {
        // Walking gives the same callers.
      }
    }
  }
}
