package dev.snowtag.agent.weave;

import dev.snowtag.tagging.hosts.HostRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Every method that is hooked by its name: its class, and what it feeds. The hosts bring their own
 * rows.
 */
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
    // Whatever its insides are, a later driver logs in through this.
    new Hook("/client/api/driver/SnowflakeDriver", "connect", "(Ljava/lang/String;", Feed.CONNECT),
    // The first two, before driver 3.13.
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

  private static final Hook[] ALL = withHosts();

  private HookTable() {}

  /** The hooks of a class, by its name alone. Nearly every class has none. */
  static List<Hook> in(String internalName) {
    List<Hook> found = null;
    for (Hook hook : ALL) {
      if (hook.isIn(internalName)) {
        found = found == null ? new ArrayList<>() : found;
        found.add(hook);
      }
    }
    return found == null ? Collections.emptyList() : found;
  }

  private static Hook[] withHosts() {
    List<Hook> hooks = new ArrayList<>(Arrays.asList(ROWS));
    for (HostRow row : HostRow.values()) {
      for (String place : row.places) {
        if (place.indexOf('#') > 0) {
          hooks.add(Hook.ofHost(row, place));
        }
      }
    }
    return hooks.toArray(new Hook[0]);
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
