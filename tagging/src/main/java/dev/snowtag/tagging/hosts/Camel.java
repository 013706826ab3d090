package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The id of the route that an exchange is in, or that a consumer polls for. */
final class Camel implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Object exchange = call.argument(0).value();
    return exchange == null
        ? call.target().call("getRouteId").text()
        : call.classNamed("org.apache.camel.support.ExchangeHelper")
            .call("getRouteId", exchange)
            .text();
  }

  @Override
  public @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    // Each processor is a call of its own. A part of a split has the id of the whole.
    Foreign exchange = call.argument(0);
    String id = exchange.call("getProperty", "CamelCorrelationId").text();
    id = id != null ? id : exchange.call("getExchangeId").text();
    return id == null ? null : Unit.THIS_JVM + id;
  }
}
