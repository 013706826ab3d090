package dev.snowtag.tagging.caller;

import org.jspecify.annotations.Nullable;

/** A stack frame. All but its class name cost a call into the JVM, so they are read on demand. */
interface Frame {
  String className();

  String methodName();

  @Nullable String fileName();

  /** Zero or less where the class has no line numbers. */
  int line();

  /** Null where it cannot be found from its name, which is all that Java 8 gives. */
  @Nullable Class<?> type();

  /** The class, where the frame has it without a search. */
  default @Nullable Class<?> typeAtHand() {
    return null;
  }
}
