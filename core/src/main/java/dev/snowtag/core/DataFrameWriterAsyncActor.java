package dev.snowtag.core;

import dev.snowtag.core.internal.loading.Unload;
import dev.snowtag.core.internal.stage.FileType;

/** The writes of a {@link DataFrameWriter}, as jobs. */
public final class DataFrameWriterAsyncActor {
  private final DataFrameWriter writer;

  DataFrameWriterAsyncActor(DataFrameWriter writer) {
    this.writer = writer;
  }

  public TypedAsyncJob<Void> saveAsTable(String tableName) {
    return TypedAsyncJob.start(writer.runner(), "saveAsTable", () -> writer.prepareSave(tableName));
  }

  public TypedAsyncJob<Void> saveAsTable(String[] multipartIdentifier) {
    return saveAsTable(String.join(".", multipartIdentifier));
  }

  public TypedAsyncJob<WriteFileResult> csv(String path) {
    return unload(FileType.CSV, path);
  }

  public TypedAsyncJob<WriteFileResult> json(String path) {
    return unload(FileType.JSON, path);
  }

  public TypedAsyncJob<WriteFileResult> parquet(String path) {
    return unload(FileType.PARQUET, path);
  }

  private TypedAsyncJob<WriteFileResult> unload(FileType type, String path) {
    Unload unload = writer.prepareUnload(type, path);
    return TypedAsyncJob.start(
        writer.runner(),
        type.action(),
        unload::statement,
        report -> unload.finish(report, WriteFileResult::new));
  }
}
