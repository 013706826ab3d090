package dev.snowtag.tagging.hosts;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The {@code @Scheduled} method: {@code Reports.refresh}. */
final class SpringScheduled implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Method method = (Method) call.target().call("getMethod").value();
    return method == null
        ? null
        : StepNames.method(method.getDeclaringClass().getName(), method.getName());
  }
}
