package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.caller.Landmark;
import dev.snowtag.tagging.config.Diagnostics;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a query's step: from the thread's scopes, or else from a host's landmark on its stack. */
public final class Steps {
  private final Map<String, HostRow> landmarks = new HashMap<>();
  private final Diagnostics diagnostics;

  public Steps(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    for (HostRow row : HostRow.values()) {
      for (String place : row.places) {
        if (place.indexOf('#') < 0) {
          landmarks.put(place.replace('/', '.'), row);
        }
      }
    }
  }

  /** The classes to look for on a stack. */
  public Set<String> landmarks() {
    return landmarks.keySet();
  }

  /** The step of this thread, whose stack gave this caller. The innermost host names it. */
  public @Nullable Step of(@Nullable Caller caller) {
    HostCall call = HostCall.innermost(diagnostics);
    Step open = call == null ? null : call.step();
    Step named = open != null && open.name != null ? open : null;
    for (int i = 0; named == null && caller != null && i < caller.landmarks().size(); i++) {
      Landmark landmark = caller.landmarks().get(i);
      named = ask(landmarks.get(landmark.className), landmark.type(), call);
    }
    named = named != null ? named : ask(HostRow.SPARK, Spark.landmark(), call);
    if (named != null) {
      return named;
    }
    return open != null ? open : HandOver.handedStep();
  }

  private @Nullable Step ask(
      @Nullable HostRow row, @Nullable Class<?> landmark, @Nullable HostCall within) {
    if (row == null || landmark == null) {
      return null;
    }
    Step step = HostCall.at(row, landmark, within, diagnostics).step();
    return step.name == null ? null : step;
  }
}
