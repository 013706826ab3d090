package dev.snowtag.core;

import dev.snowtag.core.internal.loading.CopyInto;
import java.util.Map;

/**
 * Starts the loads of {@link CopyableDataFrame} without waiting for them. As in Snowpark, a job has
 * no result; rejected rows are logged when it is asked for one.
 */
public final class CopyableDataFrameAsyncActor extends DataFrameAsyncActor {
  private final CopyableDataFrame frame;

  CopyableDataFrameAsyncActor(CopyableDataFrame frame) {
    super(frame);
    this.frame = frame;
  }

  public TypedAsyncJob<Void> copyInto(String tableName) {
    return copyInto(tableName, new Column[0]);
  }

  public TypedAsyncJob<Void> copyInto(String tableName, Column[] transformations) {
    return copyInto(tableName, transformations, Map.of());
  }

  public TypedAsyncJob<Void> copyInto(
      String tableName, Column[] transformations, Map<String, ?> options) {
    return copyInto(tableName, new String[0], transformations, options);
  }

  public TypedAsyncJob<Void> copyInto(
      String tableName,
      String[] targetColumnNames,
      Column[] transformations,
      Map<String, ?> options) {
    return TypedAsyncJob.start(
        frame.session().runner(),
        "copyInto",
        () -> frame.prepare(tableName, targetColumnNames, transformations, options),
        report -> {
          CopyInto.report(report);
          return null;
        });
  }
}
