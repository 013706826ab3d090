package dev.snowtag.emulator.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.sql.DuckErrors;
import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One statement's life, as history and other threads see it. */
public final class Query {
  private static final long POLL_NANOS = Duration.ofMillis(20).toNanos();

  private final String id;
  private final Session session;
  private final Session.Context context;
  private final @Nullable String warehouseSize;
  private final Request request;
  private final @Nullable Query parent;
  private final Parameters parameters;
  private final Instant started = Instant.now();

  private final CompletableFuture<Outcome> published = new CompletableFuture<>();
  private final Queue<Access> accesses = new ConcurrentLinkedQueue<>();
  private volatile Locks.@Nullable Wait lockWait;
  private volatile long transactionId;
  private volatile Session.@Nullable Context childContext;
  private volatile Map<String, Value> arguments;
  private @Nullable Query awaited;
  private volatile String tag;
  private volatile String sql;
  private volatile String queryType = "UNKNOWN";
  private volatile @Nullable Instant compiled;

  private volatile @Nullable Outcome outcome;
  private volatile @Nullable SqlError cancellation;
  private volatile @Nullable Statement active;

  Query(String id, Session session, Request request, @Nullable Query parent) {
    this.id = id;
    this.session = session;
    Session.Context fixed =
        parent == null || parent.session != session ? null : parent.childContext;
    this.context = fixed == null ? session.context() : fixed;
    this.childContext = fixed;
    this.warehouseSize =
        context.warehouse() == null ? null : session.warehouses().get(context.warehouse()).size();
    this.request = request;
    this.sql = request.sql();
    this.parent = parent;
    this.parameters = new Parameters("SESSION", session.parameters());
    this.tag = parameters.get(Parameter.QUERY_TAG);
    this.arguments = parent == null ? Map.of() : parent.arguments;
  }

  public String id() {
    return id;
  }

  public Session session() {
    return session;
  }

  /** The session's context when the query started. */
  public Session.Context context() {
    return context;
  }

  /** As it was when the query started. */
  public @Nullable String warehouseSize() {
    return warehouseSize;
  }

  public Request request() {
    return request;
  }

  /** What runs: the request's SQL, unless a test has put other SQL in its place. */
  public String sql() {
    return sql;
  }

  public void replaceSql(String other) {
    sql = other;
  }

  /** The CALL, EXECUTE IMMEDIATE or multi-statement request that this one runs inside. */
  public @Nullable Query parent() {
    return parent;
  }

  /** This query, and those that it runs inside. */
  public List<Query> withAncestors() {
    List<Query> chain = new ArrayList<>();
    for (Query query = this; query != null; query = query.parent) {
      chain.add(query);
    }
    return chain;
  }

  /** Gives the queries inside this one, at any depth, a context in place of the session's. */
  public void runChildrenIn(Session.Context own) {
    childContext = own;
  }

  /** The variables of the block that this query runs or is part of, by name. */
  public Map<String, Value> arguments() {
    return arguments;
  }

  public void setArguments(Map<String, Value> values) {
    arguments = values;
  }

  /** The request's parameters over the session's. */
  public Parameters parameters() {
    return parameters;
  }

  /** The tag that was in force when the query started, or empty. */
  public String tag() {
    return tag;
  }

  public String queryType() {
    return queryType;
  }

  public Instant started() {
    return started;
  }

  /** When it was understood and began to run. */
  public @Nullable Instant compiled() {
    return compiled;
  }

  /** The rows that it returned or, for DML, changed. */
  public long rowsProduced() {
    Outcome ended = outcome;
    return ended == null ? 0 : ended.rowsProduced();
  }

  /** The tables and views that it uses, once it is compiled. */
  public Collection<Access> accesses() {
    return accesses;
  }

  /** Null unless it has had to wait for a lock. */
  public Locks.@Nullable Wait lockWait() {
    return lockWait;
  }

  /** Of the transaction in which it changed rows; 0 under autocommit. */
  public long transactionId() {
    return transactionId;
  }

  void setTransactionId(long transactionId) {
    this.transactionId = transactionId;
  }

  void setLockWait(Locks.Wait wait) {
    lockWait = wait;
  }

  /** Null while it runs. */
  public @Nullable Outcome outcome() {
    return outcome;
  }

  /** Waits for its end. */
  public Outcome await() {
    return published.join();
  }

  public void cancel() {
    cancel(cancelledError());
  }

  /** Throws if this query, or one that it runs inside, was cancelled. Long loops call it. */
  public void checkCancelled() {
    SqlError reason = cancellation();
    // A change that is redone for the sake of a later statement belongs to a finished query.
    if (reason != null && outcome == null) {
      throw reason;
    }
  }

  /** Waits that long, or until cancelled. */
  public void sleep(Duration duration) {
    long end = System.nanoTime() + duration.toNanos();
    for (long left = duration.toNanos(); left > 0; left = end - System.nanoTime()) {
      checkCancelled();
      LockSupport.parkNanos(Math.min(left, POLL_NANOS));
    }
  }

  static SqlError cancelledError() {
    return new SqlError(ErrorCode.CANCELLED, "SQL execution canceled");
  }

  @Nullable SqlError cancellation() {
    return cancellation != null || parent == null ? cancellation : parent.cancellation();
  }

  void applyRequestParameters() {
    parameters.set(Parameter.known(request.parameters()));
    tag = parameters.get(Parameter.QUERY_TAG);
  }

  void compiledAs(String type) {
    queryType = type;
    compiled = Instant.now();
  }

  void end(Outcome result) {
    outcome = result;
  }

  void publish(Outcome result) {
    published.complete(result);
  }

  <T> T run(Duck.Link link, Duck.Work<T> work) throws SQLException, IOException {
    checkCancelled();
    try (Statement duck = link.statement(parameters.get(Parameter.TIMEZONE), work)) {
      active = duck;
      return work.run(duck);
    } finally {
      // Not while an interrupt is under way: it would hit the connection's next user.
      synchronized (this) {
        active = null;
      }
    }
  }

  /** Called often, because DuckDB misses an interrupt that falls between two steps. */
  void enforceLimits(Instant now) {
    int timeout = timeout();
    if (timeout > 0 && now.isAfter(started.plusSeconds(timeout))) {
      cancel(
          new SqlError(
              ErrorCode.TIMED_OUT,
              "Statement reached its statement or warehouse timeout of %s second(s) and was canceled."
                  .formatted(timeout)));
    } else if (cancellation() != null) {
      interrupt();
    }
  }

  /** The lower of the session's limit and its warehouse's, in seconds, where 0 is none. */
  private int timeout() {
    Parameter limit = Parameter.STATEMENT_TIMEOUT_IN_SECONDS;
    Parameters warehouse =
        session.warehouses().parameters(requireNonNullElse(context.warehouse(), ""));
    return IntStream.of(
            parameters.getInt(limit),
            warehouse.level(limit).equals("WAREHOUSE") ? warehouse.getInt(limit) : 0)
        .filter(seconds -> seconds > 0)
        .min()
        .orElse(0);
  }

  /** Fails the query for this reason, unless it has one already. */
  public synchronized void cancel(SqlError reason) {
    if (cancellation == null) {
      cancellation = reason;
    }
    interrupt();
  }

  private synchronized void interrupt() {
    Statement duck = active;
    try {
      if (duck != null) {
        duck.cancel();
      }
    } catch (SQLException closedMeanwhile) {
      active = null;
    }
  }

  /** Any failure of this query as the error that its client hears. */
  SqlError explain(Throwable failure) {
    SqlError reason = cancellation();
    if (reason != null) {
      return reason;
    } else if (failure instanceof SqlError error) {
      return error;
    } else if (failure instanceof SQLException duckError) {
      SqlError error = DuckErrors.translate(duckError);
      boolean allowed =
          error.code() == ErrorCode.DUPLICATE_ROW
              && parameters.get(Parameter.ERROR_ON_NONDETERMINISTIC_MERGE).equals("false");
      return allowed ? SqlError.unsupported("a MERGE that matches a row twice") : error;
    }
    StackTraceElement[] frames = failure.getStackTrace();
    String place = frames.length == 0 ? "" : " at " + frames[0];
    return new SqlError(ErrorCode.INTERNAL, "SQL execution internal error:\n" + failure + place);
  }

  /** Notes the inner query that this one now waits for; false while it waits for another. */
  public synchronized boolean awaitAlone(Query inner) {
    if (awaited != null && awaited.outcome == null) {
      return false;
    }
    awaited = inner;
    return true;
  }
}
