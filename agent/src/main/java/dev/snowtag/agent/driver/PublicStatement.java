package dev.snowtag.agent.driver;

import dev.snowtag.tagging.DriverInterfaces;
import dev.snowtag.tags.internal.format.PriorTag;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the job has told a statement through JDBC, which has no way to ask for it again. */
final class PublicStatement {
  private static final String NAME = "QUERY_TAG";

  final PublicSession session;

  volatile @Nullable String preparedSql;
  volatile boolean isCancelled;

  /** For a prepared statement, its SQL once. */
  private final List<String> batch = new ArrayList<>();

  private @Nullable String jobsName;
  private @Nullable String jobsTag;
  private boolean hasOurName;

  /** What the last request would have had without us. */
  private String untagged = "";

  PublicStatement(PublicSession session) {
    this.session = session;
  }

  synchronized void addBatch(@Nullable String sql) {
    if (sql != null) {
      batch.add(sql);
    } else if (batch.isEmpty() && preparedSql != null) {
      batch.add(preparedSql);
    }
  }

  /** Empties the batch, and returns it as one script; null where it was empty. */
  synchronized @Nullable String takeBatch() {
    // On a line of its own, since a statement may end in a comment.
    String script = batch.isEmpty() ? null : String.join("\n;", batch);
    batch.clear();
    return script;
  }

  synchronized void setByJob(@Nullable String name, @Nullable Object value) {
    if (NAME.equalsIgnoreCase(name)) {
      jobsName = name;
      jobsTag = value == null ? null : value.toString();
    }
  }

  synchronized @Nullable String jobsTag() {
    return jobsTag;
  }

  /**
   * Sets the tag for the next request. A parameter cannot be removed, so a request that is to go
   * untagged gets the job's own tag in place of our last, as far as that is known.
   */
  synchronized void setTag(Statement statement, @Nullable String tag) throws SQLException {
    PriorTag own = session.tag.current();
    untagged = jobsTag != null ? jobsTag : own != null ? own.text() : untagged;
    hasOurName |= tag != null && jobsName == null;
    if (jobsName != null) {
      DriverInterfaces.setParameter(statement, jobsName, tag != null ? tag : untagged);
    }
    if (hasOurName && !NAME.equals(jobsName)) {
      DriverInterfaces.setParameter(statement, NAME, tag != null ? tag : untagged);
    }
  }
}
