package dev.snowtag.tagging.hosts;

import org.jspecify.annotations.Nullable;

/**
 * The table of hosts, each with its landmarks: classes that are on the stack while it has work in
 * hand. A host that reads a {@link HostCall} also has a row in the agent's table of hooks.
 */
@SuppressWarnings("ImmutableEnumChecker") // No one writes to the array.
enum Host {
  SPRING_BATCH(
      "Spring Batch",
      "org.springframework.batch.core.step.AbstractStep",
      "org.springframework.batch.core.step.item.ChunkOrientedStep",
      "org.springframework.batch.core.scope.context.StepContextRepeatCallback"),
  LIQUIBASE(
      "Liquibase", "liquibase.changelog.ChangeSet", "liquibase.changelog.visitor.UpdateVisitor"),
  FLYWAY(
      "Flyway",
      "org.flywaydb.core.internal.resolver.sql.SqlMigrationExecutor",
      "org.flywaydb.core.internal.resolver.java.JavaMigrationExecutor"),
  CAMEL(
      "Camel",
      "org.apache.camel.support.AsyncProcessorConverterHelper$ProcessorToAsyncProcessorBridge",
      "org.apache.camel.support.processor.DelegateSyncProcessor",
      "org.apache.camel.component.bean.AbstractBeanProcessor",
      "org.apache.camel.support.ScheduledPollConsumer"),
  QUARTZ("Quartz", "org.quartz.core.JobRunShell"),
  SPRING_MVC("Spring MVC", "org.springframework.web.servlet.DispatcherServlet"),
  TOMCAT("Tomcat", "org.apache.catalina.core.StandardWrapperValve"),
  /** A driver's own code runs under a group with no frame of Spark's, so it is always asked. */
  SPARK("Spark");

  final String title;
  final String[] landmarks;

  Host(String title, String... landmarks) {
    this.title = title;
    this.landmarks = landmarks;
  }

  /** The step of this thread, or null. The class of a host that is absent is never loaded. */
  @Nullable String step(Class<?> landmark) throws ReflectiveOperationException {
    switch (this) {
      case SPRING_BATCH:
        return SpringBatch.step(landmark);
      case LIQUIBASE:
        return Liquibase.step(landmark);
      case FLYWAY:
        return Flyway.step(landmark);
      case CAMEL:
        return Camel.step(landmark);
      case QUARTZ:
        return Quartz.step(landmark);
      case SPRING_MVC:
        return SpringMvc.step(landmark);
      case TOMCAT:
        return Tomcat.step(landmark);
      case SPARK:
        return Spark.step(landmark);
    }
    return null;
  }
}
