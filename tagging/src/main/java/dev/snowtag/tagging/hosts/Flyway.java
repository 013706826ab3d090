package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The migration's file or class: {@code V3__orders.sql}. */
final class Flyway {
  private Flyway() {}

  static @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    Foreign executor = HostCall.on(landmark).target();
    if (landmark.getName().endsWith("SqlMigrationExecutor")) {
      return executor.field("sqlScript").call("getResource").call("getFilename").text();
    }
    Object migration = executor.field("javaMigration").value();
    return migration == null ? null : migration.getClass().getSimpleName();
  }
}
