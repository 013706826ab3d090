package dev.snowtag.tagging.contributors;

import dev.snowtag.tagging.caller.Caller;
import dev.snowtag.tagging.hosts.Step;
import dev.snowtag.tagging.trace.CurrentSpan;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the contributors have found out about one query. */
public final class Draft {
  /** A class that may see the application's OpenTelemetry API; null to leave that API be. */
  final @Nullable Class<?> tracingWitness;

  /** As this thread's stack has it; {@code caller} also has the path that handed its work over. */
  @Nullable Caller ownCaller;

  @Nullable Caller caller;
  @Nullable CurrentSpan span;
  @Nullable Step step;
  Map<String, String> scoped = Collections.emptyMap();

  private final Map<String, String> values = new LinkedHashMap<>(32);

  public Draft(@Nullable Class<?> tracingWitness) {
    this.tracingWitness = tracingWitness;
  }

  /** The tag's keys, in the order to write them. No value is empty. */
  public Map<String, String> values() {
    return values;
  }

  public @Nullable Caller caller() {
    return caller;
  }

  public @Nullable CurrentSpan span() {
    return span;
  }

  /** One object for each {@code step_id}; null where the query has none. */
  public @Nullable Object unit() {
    return step == null ? null : step.unit;
  }

  /** The path without test code, which may leave it empty; null where it has no test code. */
  public @Nullable String mainPath() {
    return caller == null ? null : caller.mainPath();
  }

  /** Whether the step is the name of a test. */
  public boolean isTestStep() {
    return step != null && step.isTest;
  }

  /** A class whose loader sees the job's libraries. */
  @Nullable Class<?> callerType() {
    return caller == null ? null : caller.type();
  }

  /** A key that is there keeps its place. No value, or an empty one, takes it out. */
  public void put(String key, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      values.remove(key);
    } else {
      values.put(key, value);
    }
  }
}
