package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The test, with its rules and its {@code @Before} and {@code @After} methods. */
final class JUnit4 implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign description = call.argument(1);
    String method = description.call("getMethodName").text();
    // Runners add a test's parameters to its name, and those may be any data.
    return StepNames.method(
        description.call("getClassName").text(),
        method == null ? null : method.replaceFirst("(?s)[\\[(].*", ""));
  }
}
