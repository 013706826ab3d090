package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The route that Spring has matched, or else the pattern of the request's servlet. */
final class Servlet implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    return of(call.argument(0));
  }

  @Override
  public @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    // An error page and an asynchronous result are dispatched anew. Servlet 6 tells whose they are.
    Foreign request = call.argument(0);
    String id = request.has("getRequestId") ? request.call("getRequestId").text() : null;
    return id == null || id.isEmpty() ? null : Unit.THIS_JVM + id;
  }

  static @Nullable String of(Foreign request) throws ReflectiveOperationException {
    if (!request.has("getMethod")) {
      return null;
    }
    String route = springRoute(request);
    return StepNames.http(
        request.call("getMethod").text(), route != null ? route : pattern(request));
  }

  private static @Nullable String springRoute(Foreign request) throws ReflectiveOperationException {
    Foreign handler =
        request.call(
            "getAttribute", "org.springframework.web.servlet.HandlerMapping.bestMatchingHandler");
    // For a default handler, Spring gives the request's own path as the pattern.
    if (!handler.is("org.springframework.web.method.HandlerMethod")
        && !handler.is("org.springframework.web.servlet.function.HandlerFunction")) {
      return null;
    }
    String route =
        request
            .call(
                "getAttribute",
                "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern")
            .text();
    return route != null && route.isEmpty() ? "/" : route;
  }

  /** The default servlet's own pattern, a slash alone, would read as the home page. */
  private static String pattern(Foreign request) throws ReflectiveOperationException {
    if (!request.has("getHttpServletMapping")) {
      // Before Servlet 4, only a pattern of a prefix can be told from the request's own path.
      boolean isPrefix = request.call("getPathInfo").value() != null;
      return (isPrefix ? request.call("getServletPath").text() : "") + "/*";
    }
    String pattern = request.call("getHttpServletMapping").call("getPattern").text();
    return pattern == null || pattern.length() < 2 ? "/*" : pattern;
  }
}
