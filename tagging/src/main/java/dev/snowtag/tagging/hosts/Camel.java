package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The id of the route that an exchange is in, or that a consumer polls for. */
final class Camel {
  private Camel() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    HostCall call = HostCall.on(landmark);
    Object exchange = call.firstArgument().value();
    return exchange == null
        ? call.target().call("getRouteId").text()
        : Foreign.classNamed("org.apache.camel.support.ExchangeHelper", landmark)
            .call("getRouteId", exchange)
            .text();
  }
}
