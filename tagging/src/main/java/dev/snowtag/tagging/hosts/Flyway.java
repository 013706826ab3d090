package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/** The migration's file or class: {@code V3__orders.sql}. */
final class Flyway implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign executor = call.target();
    if (executor.is("org.flywaydb.core.internal.resolver.sql.SqlMigrationExecutor")) {
      return executor.field("sqlScript").call("getResource").call("getFilename").text();
    }
    Object migration = executor.field("javaMigration").value();
    return migration == null ? null : migration.getClass().getSimpleName();
  }
}
