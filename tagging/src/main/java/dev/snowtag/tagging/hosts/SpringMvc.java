package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** Finds the request of Spring MVC where no agent has hooked the container. */
final class SpringMvc implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    return Servlet.of(request(call));
  }

  @Override
  public @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    return attributes(call).value();
  }

  private static Foreign request(HostCall call) throws ReflectiveOperationException {
    return attributes(call).call("resolveReference", "request");
  }

  private static Foreign attributes(HostCall call) throws ReflectiveOperationException {
    return call.classNamed("org.springframework.web.context.request.RequestContextHolder")
        .call("getRequestAttributes");
  }
}
