package dev.snowtag.tagging.caller;

import org.jspecify.annotations.Nullable;

/** A frame on Java 8, which can only take the whole stack. */
final class ThrowableFrame implements Frame {
  private final StackTraceElement element;

  ThrowableFrame(StackTraceElement element) {
    this.element = element;
  }

  static void walk(CallerSearch search) {
    for (StackTraceElement element : new Throwable().getStackTrace()) {
      if (!search.visit(new ThrowableFrame(element))) {
        return;
      }
    }
  }

  @Override
  public String className() {
    return element.getClassName();
  }

  @Override
  public String methodName() {
    return element.getMethodName();
  }

  @Override
  public @Nullable String fileName() {
    return element.getFileName();
  }

  @Override
  public int line() {
    return element.getLineNumber();
  }

  @Override
  public @Nullable Class<?> type() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      return Class.forName(
          className(), false, loader != null ? loader : ClassLoader.getSystemClassLoader());
    } catch (ClassNotFoundException | LinkageError inAnotherLoader) {
      return null;
    }
  }
}
