package dev.snowtag.tagging.listeners;

import dev.snowtag.tagging.trace.CurrentSpan;
import java.sql.SQLException;

/** Links a recording span to its queries. */
public final class SpanEvents implements QueryListener {
  @Override
  public void finished(QueryEvent query) throws ReflectiveOperationException, SQLException {
    CurrentSpan span = query.draft().span();
    if (span != null && span.isRecording() && !query.request().isDescribe()) {
      String queryId = query.queryId();
      if (queryId != null) {
        span.recordQuery(queryId, query.failure() != null);
      }
    }
  }

  @Override
  public String activity() {
    return "adding a query to its span";
  }
}
