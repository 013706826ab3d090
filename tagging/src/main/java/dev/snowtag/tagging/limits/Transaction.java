package dev.snowtag.tagging.limits;

import dev.snowtag.sqltext.Statements;
import java.util.Arrays;
import java.util.List;

/** Whether a session may hold locks. In doubt it may: a needless wait can become a deadlock. */
public final class Transaction {
  /** DDL ends a transaction, but the driver's own {@code CREATE TEMPORARY STAGE} may not. */
  private static final List<String> TAKE_NO_LOCK =
      Arrays.asList(
          "SELECT",
          "SHOW",
          "DESC",
          "DESCRIBE",
          "EXPLAIN",
          "USE",
          "SET",
          "UNSET",
          "LIST",
          "LS",
          "GET",
          "PUT",
          "CREATE",
          "ALTER",
          "DROP");

  private volatile boolean isExplicit;
  private volatile boolean hasWritten;

  public boolean hasWritten() {
    return hasWritten;
  }

  /** Follows a request that reached Snowflake. One that failed may have run in part. */
  public void follow(String sql, boolean isAutoCommit, boolean succeeded) {
    if (sql.indexOf(';') < 0) {
      followOne(sql, isAutoCommit, succeeded);
      return;
    }
    for (Statements.Span statement : Statements.split(sql)) {
      followOne(statement.text(), isAutoCommit, succeeded);
    }
  }

  private void followOne(String sql, boolean isAutoCommit, boolean succeeded) {
    String verb = Statements.verb(sql);
    if (verb.equals("BEGIN")) {
      isExplicit = true;
    } else if (!verb.equals("SELECT") && Rules.isNeverLimited(sql)) {
      isExplicit &= !succeeded;
      hasWritten &= !succeeded;
    } else if ((isExplicit || !isAutoCommit) && !TAKE_NO_LOCK.contains(verb)) {
      hasWritten = true;
    }
  }
}
