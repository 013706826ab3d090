package dev.snowtag.tagging.caller;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A class that was looked for on a stack, and found. It shows which copy of a host is at work. */
public final class Landmark {
  public final String className;

  private final WeakReference<@Nullable Class<?>> type;

  Landmark(Frame frame) {
    className = frame.className();
    type = new WeakReference<>(frame.type());
  }

  public @Nullable Class<?> type() {
    return type.get();
  }
}
