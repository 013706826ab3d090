package dev.snowtag.tagging;

import dev.snowtag.tagging.caller.Caller;
import org.jspecify.annotations.Nullable;

/** A place in the application's code, for error messages. */
public final class CallSite {
  private final @Nullable Caller caller;

  private CallSite(@Nullable Caller caller) {
    this.caller = caller;
  }

  /** The nearest application frame. The walk stops there. */
  public static CallSite here() {
    return new CallSite(Tagger.withoutAgent().callers().nearest());
  }

  /** As a stack trace has it, so that an IDE links it: {@code com.acme.Job.load(Job.java:42)}. */
  @Override
  public String toString() {
    return caller == null ? "unknown code" : caller.toString();
  }
}
