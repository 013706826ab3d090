package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The change set, as Liquibase writes it: {@code changelog.xml::3::ana}. */
final class Liquibase {
  private Liquibase() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    // Asking creates a scope if there is none, but under a change set there is one.
    return Foreign.classNamed("liquibase.Scope", landmark)
        .call("getCurrentScope")
        .call("get", "changeSet", Object.class)
        .text();
  }
}
