package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The queue or topic that the container listens to: {@code jms invoices}. */
final class SpringJms implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    // Not the message's own destination, which may be temporary or name a customer.
    Foreign container = call.target();
    Foreign destination = container.call("getDestination");
    String name =
        destination.value() == null
            ? container.call("getDestinationName").text()
            : destination
                .call(destination.has("getQueueName") ? "getQueueName" : "getTopicName")
                .text();
    return "jms " + name;
  }
}
