package dev.snowtag.tagging.listeners;

import dev.snowtag.tagging.config.Diagnostics;
import java.sql.SQLException;
import java.util.Objects;

/** Writes a line for each query, under {@code log=queries}. */
public final class QueryLog implements QueryListener {
  private final Diagnostics diagnostics;

  public QueryLog(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  @Override
  public void finished(QueryEvent query) throws ReflectiveOperationException, SQLException {
    if (query.request().isDescribe()) {
      return;
    }
    diagnostics.log(
        Diagnostics.Level.QUERIES,
        "query "
            + Objects.toString(query.queryId(), "-")
            + " "
            + Objects.toString(query.draft().caller(), "-")
            + " "
            + query.elapsedNanos() / 1_000_000
            + " ms "
            + outcome(query)
            + (query.tag() == null ? ", untagged" : ""));
  }

  @Override
  public String activity() {
    return "logging a query";
  }

  private static String outcome(QueryEvent query) {
    Throwable failure = query.failure();
    if (failure == null) {
      return query.request().isAsync() ? "submitted" : "ok";
    }
    if (query.isRefused()) {
      return "refused by a limit";
    }
    return failure instanceof SQLException
        ? "failed with error " + ((SQLException) failure).getErrorCode()
        : "failed";
  }
}
