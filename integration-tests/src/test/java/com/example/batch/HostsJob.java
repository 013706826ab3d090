package com.example.batch;

import com.example.jobs.Snowflake;
import com.example.tasks.Sql;
import dev.snowtag.tags.Tag;
import io.opentracing.contrib.jdbc.ConnectionInfo;
import io.opentracing.contrib.jdbc.TracingConnection;
import io.opentracing.noop.NoopTracerFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Set;
import liquibase.Liquibase;
import liquibase.change.Change;
import liquibase.changelog.ChangeSet;
import liquibase.changelog.DatabaseChangeLog;
import liquibase.changelog.visitor.AbstractChangeExecListener;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.DirectoryResourceAccessor;
import net.snowflake.spark.snowflake.JDBCWrapper;

/** Works under each host in turn. */
public final class HostsJob {
  private HostsJob() {}

  public static void main(String[] args) throws Exception {
    Schedule.runOnce();
    Routes.run();
    migrate(() -> {});
    wrapped();
    connector();
    Sql.select("no host");
  }

  static void migrate(Runnable afterChange) throws Exception {
    try (Liquibase liquibase =
        new Liquibase(
            "changelog.sql",
            new DirectoryResourceAccessor(Path.of("src/test/resources/liquibase")),
            new JdbcConnection(Snowflake.connect()))) {
      liquibase.setChangeExecListener(
          new AbstractChangeExecListener() {
            @Override
            public void ran(
                Change change, ChangeSet set, DatabaseChangeLog log, Database database) {
              afterChange.run();
            }
          });
      liquibase.update();
    }
  }

  private static void wrapped() throws Exception {
    Connection traced =
        new TracingConnection(
            Sql.connection(),
            ConnectionInfo.UNKNOWN_CONNECTION_INFO,
            false,
            Set.of(),
            NoopTracerFactory.create());
    try (Statement statement = traced.createStatement()) {
      statement.execute("select 'wrapped'");
    }
  }

  private static void connector() throws Exception {
    try (Tag ignored = Tag.open("unload");
        Statement statement = Sql.connection().createStatement()) {
      new JDBCWrapper().executeInterruptibly(statement, "select 'connector'");
    }
  }
}
