package dev.snowtag.tagging.hosts;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms of step that several hosts share. */
final class StepNames {
  private static final List<String> HTTP_METHODS =
      Arrays.asList("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT");

  private StepNames() {}

  /** {@code GET /owners/{id}}. A client may send any word as its method, so no other is kept. */
  static String http(@Nullable String method, String template) {
    return (HTTP_METHODS.contains(method) ? method : "HTTP") + " " + template;
  }

  /** {@code Class.method}, without the package. */
  static @Nullable String method(@Nullable String className, @Nullable String method) {
    return className == null || method == null
        ? null
        : className.substring(className.lastIndexOf('.') + 1).replace('$', '.') + "." + method;
  }
}
