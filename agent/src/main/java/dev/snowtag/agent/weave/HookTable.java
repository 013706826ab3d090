package dev.snowtag.agent.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Every method that is hooked by its name: its class, and what it feeds. */
final class HookTable {
  /** Every statement of snowflake-jdbc goes through this method. */
  static final Hook REQUEST =
      new Hook(
          "/core/SFStatement",
          "executeHelper",
          "(Ljava/lang/String;Ljava/lang/String;Ljava/util/Map;ZZZ",
          Feed.REQUEST);

  private static final String NAME_AND_VALUE = "(Ljava/lang/String;Ljava/lang/Object;)";

  private static final Hook[] ROWS = {
    REQUEST,
    // Not SFSession.open: that holds the session's lock, and also runs in the middle of a job.
    new Hook("/jdbc/DefaultSFConnectionHandler", "initialize", "(L", Feed.LOGIN),
    new Hook("/core/SFBaseStatement", "addProperty", NAME_AND_VALUE, Feed.PARAMETER),
    // The same two, before driver 3.13.
    new Hook("/jdbc/SnowflakeConnectionV1", "initialize", "(L", Feed.LOGIN),
    new Hook("/core/SFStatement", "addProperty", NAME_AND_VALUE, Feed.PARAMETER),
    new Hook(
        "kotlin/coroutines/jvm/internal/BaseContinuationImpl",
        "resumeWith",
        "(",
        Feed.COROUTINE_RESUME),
    new Hook(
        "kotlinx/coroutines/intrinsics/UndispatchedKt",
        "startCoroutineUndispatched",
        "(",
        Feed.COROUTINE_START),
    host("org/flywaydb/core/internal/resolver/sql/SqlMigrationExecutor", "execute"),
    host("org/flywaydb/core/internal/resolver/java/JavaMigrationExecutor", "execute"),
    host(
        "org/apache/camel/support/AsyncProcessorConverterHelper$ProcessorToAsyncProcessorBridge",
        "process"),
    host("org/apache/camel/support/processor/DelegateSyncProcessor", "process"),
    host("org/apache/camel/component/bean/AbstractBeanProcessor", "process"),
    host("org/apache/camel/support/ScheduledPollConsumer", "run"),
    host("org/quartz/core/JobRunShell", "run"),
    host("org/apache/catalina/core/StandardWrapperValve", "invoke"),
    new Hook(
        "org/springframework/boot/context/ContextIdApplicationContextInitializer",
        "initialize",
        "(L",
        Feed.SPRING_CONTEXT),
    new Hook(
        "/spark/snowflake/JDBCWrapper",
        "executeInterruptibly",
        "(Ljava/sql/Statement;Lscala/",
        Feed.DELEGATION),
    new Hook(
        "io/opentelemetry/javaagent/instrumentation/jdbc/JdbcAdviceScope",
        "start",
        "(",
        Feed.STATEMENT_SPAN),
    // Snowpark's Java API only forwards to these Scala classes.
    snowpark("DataFrame"),
    snowpark("DataFrameAsyncActor"),
    snowpark("DataFrameWriter"),
    snowpark("DataFrameWriterAsyncActor"),
    snowpark("DataFrameStatFunctions"),
    snowpark("CopyableDataFrame"),
    snowpark("CopyableDataFrameAsyncActor"),
    snowpark("Updatable"),
    snowpark("UpdatableAsyncActor"),
    snowpark("MergeBuilder"),
    snowpark("MergeBuilderAsyncActor"),
    snowpark("FileOperation"),
  };

  private HookTable() {}

  /** The hooks of a class, by its name alone. Nearly every class has none. */
  static List<Hook> in(String internalName) {
    List<Hook> found = null;
    for (Hook hook : ROWS) {
      if (hook.isIn(internalName)) {
        found = found == null ? new ArrayList<>() : found;
        found.add(hook);
      }
    }
    return found == null ? Collections.emptyList() : found;
  }

  private static Hook host(String className, String method) {
    return new Hook(className, method, "(", Feed.HOST);
  }

  private static Hook snowpark(String className) {
    return new Hook(
        "com/snowflake/snowpark/" + className,
        "collect count first show explain toLocalIterator cacheResult randomSplit"
            + " createOrReplaceView createOrReplaceTempView saveAsTable csv json parquet"
            + " update delete copyInto corr cov approxQuantile crosstab"
            + " put get uploadStream downloadStream",
        "(",
        Feed.ACTION);
  }
}
