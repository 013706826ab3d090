package dev.snowtag.tagging.hosts;

import static dev.snowtag.tagging.hosts.Nesting.ENTRY;
import static dev.snowtag.tagging.hosts.Nesting.PART;
import static dev.snowtag.tagging.hosts.Nesting.TEST;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.stack.StackRoom;
import dev.snowtag.tags.internal.format.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * The table of hosts. A row has the name of its {@link Host} in this package, so that the class of
 * an absent framework is never loaded, and then the places where the framework works:
 *
 * <ul>
 *   <li>{@code class#methods(descriptor}, which the agent hooks. A class that starts with a slash
 *       is the end of a name, and the descriptor may be cut short.
 *   <li>{@code class} alone, a landmark. While it is on the stack, the host can tell its step from
 *       a thread-local of the framework's, even where no hooked method runs.
 * </ul>
 */
@SuppressWarnings("ImmutableEnumChecker") // No one writes to the array, and hosts have no state.
public enum HostRow {
  SERVLET(
      "Servlet",
      ENTRY,
      "org/apache/catalina/core/StandardHostValve#invoke(",
      "/ServletHandler$Chain#doFilter(Lja",
      "/ServletHandler$CachedChain#doFilter(Lja",
      "/FilterHandler$FilterChainImpl#doFilter(Lja",
      "org/springframework/mock/web/MockFilterChain#doFilter(",
      // In any other container, the request starts at its servlet.
      "javax/servlet/http/HttpServlet#service(Ljavax/servlet/ServletRequest;",
      "jakarta/servlet/http/HttpServlet#service(Ljakarta/servlet/ServletRequest;"),
  SPRING_MVC("SpringMvc", ENTRY, "org/springframework/web/servlet/DispatcherServlet"),
  JERSEY("Jersey", ENTRY, "org/glassfish/jersey/server/ServerRuntime#process("),
  RESTEASY(
      "Resteasy",
      ENTRY,
      "org/jboss/resteasy/core/SynchronousDispatcher#invoke invokePropagateNotFound("),
  HTTP_SERVER("HttpServer", ENTRY, "com/sun/net/httpserver/Filter$Chain#doFilter("),
  GRPC(
      "Grpc",
      ENTRY,
      "io/grpc/internal/ServerImpl$ServerTransportListenerImpl#startWrappedCall(",
      "io/grpc/internal/ServerCallImpl$ServerStreamListenerImpl"
          + "#messagesAvailable halfClosed onReady closed("),
  SPRING_SCHEDULED(
      "SpringScheduled",
      ENTRY,
      "org/springframework/scheduling/support/ScheduledMethodRunnable#run("),
  SPRING_KAFKA(
      "SpringKafka",
      ENTRY,
      "org/springframework/kafka/listener/KafkaMessageListenerContainer$ListenerConsumer"
          + "#doInvokeRecordListener doInvokeBatchListener("),
  SPRING_JMS(
      "SpringJms",
      ENTRY,
      "org/springframework/jms/listener/AbstractMessageListenerContainer#doExecuteListener("),
  QUARTZ("Quartz", ENTRY, "org/quartz/core/JobRunShell#run("),
  JUNIT_4("JUnit4", TEST, "org/junit/runners/ParentRunner#runLeaf("),
  JUNIT_5("JUnit5", TEST, "org/junit/jupiter/engine/descriptor/TestMethodTestDescriptor#execute("),
  TESTNG(
      "TestNg",
      TEST,
      "org/testng/internal/invokers/TestInvoker#invokeMethod(",
      "org/testng/internal/TestInvoker#invokeMethod("),
  SPRING_BATCH(
      "SpringBatch",
      PART,
      "org/springframework/batch/core/step/AbstractStep#execute(",
      "org/springframework/batch/core/step/AbstractStep",
      "org/springframework/batch/core/step/item/ChunkOrientedStep",
      "org/springframework/batch/core/scope/context/StepContextRepeatCallback"),
  LIQUIBASE(
      "Liquibase",
      PART,
      "liquibase/changelog/visitor/UpdateVisitor#visit(",
      "liquibase/changelog/ChangeSet#execute rollback(",
      "liquibase/changelog/visitor/UpdateVisitor",
      "liquibase/changelog/ChangeSet"),
  FLYWAY(
      "Flyway",
      PART,
      "org/flywaydb/core/internal/resolver/sql/SqlMigrationExecutor#execute(",
      "org/flywaydb/core/internal/resolver/java/JavaMigrationExecutor#execute("),
  CAMEL(
      "Camel",
      PART,
      "org/apache/camel/support/AsyncProcessorConverterHelper$ProcessorToAsyncProcessorBridge"
          + "#process(",
      "org/apache/camel/support/processor/DelegateSyncProcessor#process(",
      "org/apache/camel/component/bean/AbstractBeanProcessor#process(",
      "org/apache/camel/support/ScheduledPollConsumer#run("),
  /** A driver's own code runs under a group with no frame of Spark's, so it is always asked. */
  SPARK("Spark", PART);

  public final String[] places;

  final Nesting nesting;

  private final String title;
  private volatile @Nullable Host host;
  private volatile boolean isSilenced;

  HostRow(String title, Nesting nesting, String... places) {
    this.title = title;
    this.nesting = nesting;
    this.places = places;
  }

  /** Null where the host has no step, or fails. */
  @Nullable String step(HostCall call) {
    try {
      String step = isSilenced ? null : host().step(call);
      return step == null || step.isEmpty() ? null : Utf8.abbreviate(step);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
      report(fault, call.log);
      return null;
    }
  }

  @Nullable Object execution(HostCall call) {
    try {
      return isSilenced ? null : host().execution(call);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
      report(fault, call.log);
      return null;
    }
  }

  Host host() throws ReflectiveOperationException {
    Host known = host;
    if (known == null) {
      StackRoom.require();
      String name = Host.class.getName().replace(".Host", "." + title);
      known = Class.forName(name).asSubclass(Host.class).getDeclaredConstructor().newInstance();
      host = known;
    }
    return known;
  }

  private void report(Throwable fault, Diagnostics log) {
    if (fault instanceof NoSuchMethodException
        || fault instanceof NoSuchFieldException
        || fault instanceof LinkageError) {
      isSilenced = true;
      log.warn("This version of " + title + " is not known, so tags lack its step.");
    } else {
      log.fault("asking " + title + " for its step", "some tags lack it", fault);
    }
  }
}
