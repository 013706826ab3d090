package dev.snowtag.emulator.internal.engine;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The parameters set at one level, over those that it inherits. Thread-safe. */
public final class Parameters {
  private final String level;
  private final @Nullable Parameters inherited;
  private final Map<Parameter, String> values = new ConcurrentHashMap<>();

  public Parameters(String level, @Nullable Parameters inherited) {
    this.level = level;
    this.inherited = inherited;
  }

  public String get(Parameter parameter) {
    String value = values.get(parameter);
    if (value != null) {
      return value;
    }
    return inherited == null ? parameter.defaultValue() : inherited.get(parameter);
  }

  public int getInt(Parameter parameter) {
    return Integer.parseInt(get(parameter));
  }

  /** Where the value was set: ACCOUNT, USER or SESSION, or empty for the default. */
  public String level(Parameter parameter) {
    if (values.containsKey(parameter)) {
      return level;
    }
    return inherited == null ? "" : inherited.level(parameter);
  }

  /** Takes values that {@link Parameter#check} has passed. */
  public void set(Map<Parameter, String> checked) {
    values.putAll(checked);
  }

  public void unset(Collection<Parameter> parameters) {
    parameters.forEach(values::remove);
  }

  /** A copy that later changes, at any level, do not reach. */
  Parameters snapshot() {
    Parameters copy = new Parameters(level, inherited == null ? null : inherited.snapshot());
    copy.set(values);
    return copy;
  }
}
