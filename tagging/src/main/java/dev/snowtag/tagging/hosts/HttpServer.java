package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The path under which the JDK's server has the request's handler. */
final class HttpServer implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign exchange = call.argument(0);
    String path = exchange.call("getHttpContext").call("getPath").text();
    return path == null ? null : StepNames.http(exchange.call("getRequestMethod").text(), path);
  }
}
