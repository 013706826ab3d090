package dev.snowtag.tagging.config;

import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The system properties and environment variables that settings come from. */
public final class Environment {
  final Properties properties;
  final Map<String, String> variables;

  public Environment(Properties properties, Map<String, String> variables) {
    this.properties = properties;
    this.variables = variables;
  }

  public static Environment ofThisJvm() {
    return new Environment(System.getProperties(), System.getenv());
  }

  /** The property, unless it is missing or blank. */
  public @Nullable String property(String name) {
    return present(properties.getProperty(name));
  }

  /** The variable, unless it is missing or blank. */
  public @Nullable String variable(String name) {
    return present(variables.get(name));
  }

  /** The property {@code a.b}, or else the variable {@code A_B}. */
  public @Nullable String setting(String name) {
    String value = property(name);
    return value != null ? value : variable(name.toUpperCase(Locale.ROOT).replace('.', '_'));
  }

  private static @Nullable String present(@Nullable String value) {
    return value == null || value.trim().isEmpty() ? null : value.trim();
  }
}
