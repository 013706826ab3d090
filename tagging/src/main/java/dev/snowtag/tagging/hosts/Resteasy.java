package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The template of the resource method that RESTEasy has matched. */
final class Resteasy implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign request = call.argument(0);
    Foreign invoker = request.call("getAttribute", "org.jboss.resteasy.core.ResourceMethodInvoker");
    if (invoker.value() == null) {
      return null;
    }
    StringBuilder route =
        Jersey.appendPath(new StringBuilder(), invoker.field("method").call("getFullpath").text());
    return StepNames.http(
        request.call("getHttpMethod").text(), route.length() == 0 ? "/" : route.toString());
  }
}
