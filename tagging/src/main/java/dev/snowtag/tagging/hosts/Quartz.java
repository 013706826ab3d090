package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The job's key: {@code reports.daily}, or its name alone in the default group. */
final class Quartz implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign key = call.target().field("jec").call("getJobDetail").call("getKey");
    return ("DEFAULT".equals(key.call("getGroup").text()) ? key.call("getName") : key).text();
  }
}
