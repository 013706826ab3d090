package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The pattern under which the request's servlet is declared. */
final class Tomcat {
  private Tomcat() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    Foreign request = HostCall.on(landmark).firstArgument();
    return request.call("getHttpServletMapping").call("getPattern").text();
  }
}
