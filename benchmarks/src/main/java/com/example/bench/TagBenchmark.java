package com.example.bench;

import dev.snowtag.tagging.Tagger;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tags.QueryTag;
import dev.snowtag.tags.Tag;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Builds a tag, or takes a whole stack trace as Snowpark does, at the end of a deep stack. */
@State(Scope.Benchmark)
public class TagBenchmark {
  /** Tags for each descent, so that the descent itself does not count. */
  private static final int REPEATS = 100;

  /** Snowtag's and the driver's frames below the application's, in a real request. */
  private static final int DRIVER_FRAMES = 10;

  private static final SessionTag SESSION = SessionTag.of(null, "");

  private final Tagger tagger = tagger("skip=" + Library.class.getName() + ",org.openjdk");
  private final Tagger allLibraries = tagger("skip=com.example,org.openjdk");

  @Param({"100", "500"})
  public int depth;

  @Benchmark
  @OperationsPerInvocation(REPEATS)
  public void tag(Blackhole sink) {
    descend(depth - DRIVER_FRAMES, DRIVER_FRAMES, new Library(tagger, sink));
  }

  @Benchmark
  @OperationsPerInvocation(REPEATS)
  public void tagUnderFramework(Blackhole sink) {
    descend(depth - DRIVER_FRAMES - 40, DRIVER_FRAMES + 40, new Library(tagger, sink));
  }

  @Benchmark
  @OperationsPerInvocation(REPEATS)
  public void tagWithNoApplicationFrame(Blackhole sink) {
    descend(depth - DRIVER_FRAMES, DRIVER_FRAMES, new Library(allLibraries, sink));
  }

  @Benchmark
  @OperationsPerInvocation(REPEATS)
  public void stackTrace(Blackhole sink) {
    descend(depth - DRIVER_FRAMES, DRIVER_FRAMES, new Library(null, sink));
  }

  @Benchmark
  @QueryTag("step")
  public int annotatedMethod() {
    return depth;
  }

  @Benchmark
  public int explicitScope() {
    try (Tag step = Tag.open("step")) {
      return depth;
    }
  }

  private void descend(int frames, int libraryFrames, Library library) {
    if (frames > 3) {
      descend(frames - 1, libraryFrames, library);
    } else {
      load(libraryFrames, library);
    }
  }

  private void load(int libraryFrames, Library library) {
    update(libraryFrames, library);
  }

  private void update(int libraryFrames, Library library) {
    library.call(libraryFrames);
  }

  private static Tagger tagger(String options) {
    Tagger tagger =
        new Tagger(
            options,
            Environment.ofThisJvm(),
            new Diagnostics() {
              @Override
              protected void write(Level level, String line) {
                System.err.println(line);
              }
            });
    // As the agent does, but by the JVM's flag.
    tagger
        .callers()
        .rememberStacks(
            () -> {
              Field backtrace = Throwable.class.getDeclaredField("backtrace");
              backtrace.setAccessible(true);
              return backtrace;
            });
    return tagger;
  }

  /** Stands for the driver and any framework. With no tagger, it takes stack traces. */
  private record Library(@Nullable Tagger tagger, Blackhole sink) {
    void call(int frames) {
      if (frames > 1) {
        call(frames - 1);
        return;
      }
      for (int i = 0; i < REPEATS; i++) {
        if (tagger == null) {
          sink.consume(Thread.currentThread().getStackTrace());
        } else {
          sink.consume(tagger.merger().merge(tagger.draft(Library.class), null, SESSION));
        }
      }
    }
  }
}
