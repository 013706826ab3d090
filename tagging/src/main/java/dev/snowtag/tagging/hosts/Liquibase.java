package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The change set, as Liquibase writes it: {@code changelog.xml::3::ana}. */
final class Liquibase implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    return changeSet(call).text();
  }

  @Override
  public @Nullable Object execution(HostCall call) throws ReflectiveOperationException {
    return changeSet(call).value();
  }

  private static Foreign changeSet(HostCall call) throws ReflectiveOperationException {
    if (call.target().value() instanceof Class) {
      // Asking creates a scope if there is none, but under a change set there is one.
      return call.classNamed("liquibase.Scope")
          .call("getCurrentScope")
          .call("get", "changeSet", Object.class);
    }
    return call.target().is("liquibase.changelog.ChangeSet") ? call.target() : call.argument(0);
  }
}
