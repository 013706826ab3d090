package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The test, with its {@code @BeforeMethod} and {@code @AfterMethod} methods. */
final class TestNg implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign test = call.argument(0).call("getTestMethod");
    return StepNames.method(
        test.call("getTestClass").call("getName").text(), test.call("getMethodName").text());
  }
}
