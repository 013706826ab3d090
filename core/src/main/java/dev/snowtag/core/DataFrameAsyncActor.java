package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.RowCursor;
import java.util.Iterator;
import java.util.function.Function;

/** The actions of a {@link DataFrame}, as jobs. */
public class DataFrameAsyncActor {
  private final DataFrame frame;

  DataFrameAsyncActor(DataFrame frame) {
    this.frame = frame;
  }

  public TypedAsyncJob<Row[]> collect() {
    return start("collect", frame, Row::readAll);
  }

  public TypedAsyncJob<Iterator<Row>> toLocalIterator() {
    return start("toLocalIterator", frame, Row::iterator);
  }

  public TypedAsyncJob<Long> count() {
    return start("count", frame.counted(), rows -> Row.readAll(rows)[0].getLong(0));
  }

  private static <T> TypedAsyncJob<T> start(
      String action, DataFrame rows, Function<RowCursor, T> read) {
    return TypedAsyncJob.start(rows.session().runner(), action, rows::toStatement, read);
  }
}
