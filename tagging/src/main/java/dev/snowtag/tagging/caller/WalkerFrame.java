package dev.snowtag.tagging.caller;

import java.util.EnumSet;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A frame on Java 9 and later, where the JVM reads only as much stack as is asked for. */
final class WalkerFrame implements Frame {
  private final StackWalker.StackFrame frame;

  private WalkerFrame(StackWalker.StackFrame frame) {
    this.frame = frame;
  }

  @Override
  public String className() {
    return frame.getClassName();
  }

  @Override
  public String methodName() {
    return frame.getMethodName();
  }

  @Override
  public @Nullable String fileName() {
    return frame.getFileName();
  }

  @Override
  public int line() {
    return frame.getLineNumber();
  }

  @Override
  public Class<?> type() {
    return frame.getDeclaringClass();
  }

  @Override
  public Class<?> typeAtHand() {
    return frame.getDeclaringClass();
  }

  /** One walk. It is no lambda, since linking each of those adds to the job's start-up. */
  static final class Walk
      implements Function<Stream<StackWalker.StackFrame>, Walk>, Consumer<StackWalker.StackFrame> {
    static final StackWalker WIDE = walker(64);

    static final StackWalker NARROW = walker(8);

    private final CallerSearch search;
    private boolean wantsMore = true;

    Walk(CallerSearch search) {
      this.search = search;
    }

    private static StackWalker walker(int firstBatch) {
      // With reflection's frames, a walk sees what a Throwable does.
      return StackWalker.getInstance(
          EnumSet.of(
              StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_REFLECT_FRAMES),
          firstBatch);
    }

    @Override
    public Walk apply(Stream<StackWalker.StackFrame> stack) {
      Spliterator<StackWalker.StackFrame> frames = stack.spliterator();
      boolean advanced = true;
      while (wantsMore && advanced) {
        advanced = frames.tryAdvance(this);
      }
      return this;
    }

    @Override
    public void accept(StackWalker.StackFrame frame) {
      wantsMore = search.visit(new WalkerFrame(frame));
    }
  }
}
