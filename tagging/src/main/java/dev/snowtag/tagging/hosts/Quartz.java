package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The job's key: {@code reports.daily}, or its name alone in the default group. */
final class Quartz {
  private Quartz() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    Foreign key = HostCall.on(landmark).target().field("jec").call("getJobDetail").call("getKey");
    return ("DEFAULT".equals(key.call("getGroup").text()) ? key.call("getName") : key).text();
  }
}
