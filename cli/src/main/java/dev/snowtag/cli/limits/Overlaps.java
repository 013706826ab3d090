package dev.snowtag.cli.limits;

import dev.snowtag.cli.source.Row;
import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.tagging.limits.Rule;
import dev.snowtag.tagging.limits.Transaction;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/** Which queries met a rule's {@code max_concurrent}, by the times at which they really ran. */
final class Overlaps {
  private record Place(Rule rule, long jvm) {}

  private static final class Session {
    final Transaction transaction = new Transaction();
    boolean isAutoCommit = true;
  }

  /** When each of the running queries ends. */
  private final Map<Place, PriorityQueue<Long>> running = new HashMap<>();

  private final Map<Long, Session> sessions = new HashMap<>();

  /** Takes a query that fits the rule, and returns whether it would have had to wait. */
  boolean findsNoTurn(Rule rule, Row query) {
    if (rule.maxConcurrent() == 0) {
      return false;
    }
    PriorityQueue<Long> ends =
        running.computeIfAbsent(new Place(rule, query.number("jvm")), any -> new PriorityQueue<>());
    while (!ends.isEmpty() && ends.element() <= query.number("start_ms")) {
      ends.remove();
    }
    boolean isFull = ends.size() >= rule.maxConcurrent();
    ends.add(query.number("end_ms"));
    return isFull && !sessionOf(query).transaction.hasWritten();
  }

  /** Takes each query that would have been sent, whatever rules it fits. */
  void follow(Row query, String sql, boolean isNeverLimited) {
    Session session = sessionOf(query);
    session.transaction.follow(sql, session.isAutoCommit, query.flag("succeeded"));
    for (SqlTokens tokens = new SqlTokens(sql);
        isNeverLimited && !tokens.atEnd();
        tokens.advance()) {
      if (tokens.take("=")) {
        session.isAutoCommit = !tokens.is("false");
      }
    }
  }

  private Session sessionOf(Row query) {
    return sessions.computeIfAbsent(query.number("session_id"), any -> new Session());
  }
}
