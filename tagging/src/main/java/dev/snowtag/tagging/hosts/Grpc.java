package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The method's full name: {@code shop.Orders/Find}. A stream's messages are one execution. */
final class Grpc implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    return serverCall(call).call("getMethodDescriptor").call("getFullMethodName").text();
  }

  @Override
  public @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    return serverCall(call).value();
  }

  /** Interceptors start with the call's parameters, and the rest runs in its listener. */
  private static Foreign serverCall(HostCall call) throws ReflectiveOperationException {
    return (call.argument(1).value() != null ? call.argument(1) : call.target()).field("call");
  }
}
