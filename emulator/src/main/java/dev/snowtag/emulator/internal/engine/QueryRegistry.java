package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The queries that are running, and the outcomes of the latest. Thread-safe. */
public final class QueryRegistry {
  private final long idPrefix = System.currentTimeMillis() << 16;
  private final AtomicLong idCounter = new AtomicLong();
  private final Map<String, Query> running = new ConcurrentHashMap<>();
  private final Map<String, Outcome> finished = new ConcurrentHashMap<>();

  // Two shelves, so that a flood of small queries cannot push out a result that is being fetched.
  private final Shelf inMemory = new Shelf(10_000, 16L << 20);
  private final Shelf onDisk = new Shelf(1_000, 4L << 30);

  QueryRegistry() {}

  public Collection<Query> running() {
    return Collections.unmodifiableCollection(running.values());
  }

  public @Nullable Query running(String id) {
    return running.get(id);
  }

  public @Nullable Outcome finished(String id) {
    return finished.get(id);
  }

  /** A query's outcome, once it has one. Fails if it is unknown or no longer kept. */
  public Outcome await(String id) {
    Query query = running.get(id);
    Outcome outcome = query != null ? query.await() : finished.get(id);
    if (outcome == null) {
      throw new SqlError(ErrorCode.STATEMENT_NOT_FOUND, "Statement " + id + " not found");
    }
    return outcome;
  }

  /** The id of the query that a session's request started. */
  public Optional<String> idOfRequest(Session session, String requestId) {
    return running.values().stream()
        .filter(query -> query.session() == session && query.request().id().equals(requestId))
        .map(Query::id)
        .findAny()
        .or(
            () ->
                finished.values().stream()
                    .filter(
                        it -> it.sessionId() == session.id() && it.requestId().equals(requestId))
                    .map(Outcome::queryId)
                    .findAny());
  }

  Query start(Session session, Request request, @Nullable Query parent) {
    String id = new UUID(idPrefix, idCounter.incrementAndGet()).toString();
    Query query = new Query(id, session, request, parent);
    running.put(id, query);
    return query;
  }

  void finish(Outcome outcome) {
    StoredResult rows = outcome.rows();
    finished.put(outcome.queryId(), outcome);
    running.remove(outcome.queryId());
    (rows == null || rows.chunks().isEmpty() ? inMemory : onDisk).add(outcome);
  }

  private final class Shelf {
    private final int maxCount;
    private final long maxBytes;
    private final Deque<Outcome> outcomes = new ArrayDeque<>();
    private long bytes;

    Shelf(int maxCount, long maxBytes) {
      this.maxCount = maxCount;
      this.maxBytes = maxBytes;
    }

    synchronized void add(Outcome outcome) {
      outcomes.addLast(outcome);
      bytes += size(outcome);
      while (outcomes.size() > maxCount || (bytes > maxBytes && outcomes.size() > 1)) {
        Outcome oldest = outcomes.removeFirst();
        bytes -= size(oldest);
        finished.remove(oldest.queryId());
        if (oldest.rows() != null) {
          oldest.rows().discard();
        }
      }
    }

    private static long size(Outcome outcome) {
      StoredResult rows = outcome.rows();
      return rows == null
          ? String.valueOf(outcome.error()).length()
          : rows.bytes() + 100L * rows.columns().size();
    }
  }
}
