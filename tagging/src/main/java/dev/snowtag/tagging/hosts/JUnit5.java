package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The test of Jupiter, with its {@code @BeforeEach} and {@code @AfterEach} methods. */
final class JUnit5 implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign source = call.target().call("getSource").call("get");
    return StepNames.method(
        source.call("getClassName").text(), source.call("getMethodName").text());
  }
}
