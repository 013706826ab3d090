package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The template of the route that Spring has matched. */
final class SpringMvc {
  private SpringMvc() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    Foreign request =
        Foreign.classNamed("org.springframework.web.context.request.RequestContextHolder", landmark)
            .call("getRequestAttributes");
    int requestScope = 0;
    Foreign handler =
        request.call(
            "getAttribute",
            "org.springframework.web.servlet.HandlerMapping.bestMatchingHandler",
            requestScope);
    // For a default handler, Spring gives the request's own path as the pattern.
    if (!handler.is("org.springframework.web.method.HandlerMethod")
        && !handler.is("org.springframework.web.servlet.function.HandlerFunction")) {
      return null;
    }
    return request
        .call(
            "getAttribute",
            "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern",
            requestScope)
        .text();
  }
}
