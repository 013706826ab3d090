package dev.snowtag.tags.internal.format;

import java.util.concurrent.ThreadLocalRandom;

/** The ids of actions and steps. All have sixteen hex digits, which {@link LastTag} relies on. */
public final class Ids {
  private Ids() {}

  public static String random() {
    return of(ThreadLocalRandom.current().nextLong());
  }

  public static String of(long bits) {
    return Long.toHexString(bits | Long.MIN_VALUE);
  }
}
