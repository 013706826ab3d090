package dev.snowtag.emulator.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A session's transaction, open or not. DuckDB's begins only with the first change, so until then
 * each statement sees what others have committed, and statements run side by side.
 */
public final class Transaction {
  private static final Duration CONFLICT_PAUSE = Duration.ofMillis(25);
  private static final Set<String> LOCKING = Set.of("UPDATE", "DELETE", "MERGE");

  private final Duck duck;
  private final Locks locks;
  private final ReentrantLock lock = new ReentrantLock();
  private final List<Runnable> cleanups = new ArrayList<>();
  private RedoLog redoLog = new RedoLog();
  private volatile Locks.@Nullable Owner owner;
  private volatile Duck.@Nullable Link link;

  /**
   * An idle transaction on the same snapshot, where the changes would read what they first read.
   */
  private Duck.@Nullable Link spare;

  private long snapshot;

  /** Whether changes were lost that the client believes to be pending. */
  private volatile boolean lost;

  Transaction(Duck duck, Locks locks) {
    this.duck = duck;
    this.locks = locks;
  }

  /** Opens a transaction, unless one is open. */
  public void begin() {
    opened();
  }

  /** Null when none is open. */
  public Locks.@Nullable Owner owner() {
    return owner;
  }

  /** Null when none is open. */
  public @Nullable String id() {
    Locks.Owner open = owner;
    return open == null ? null : Long.toString(open.id);
  }

  /** Whether statements now see a snapshot, which lacks what others have committed since. */
  public boolean hasChanges() {
    return link != null;
  }

  public void commit() throws SQLException {
    end(true);
  }

  public void rollback() throws SQLException {
    end(false);
  }

  /** Frees something that a change may need again, as soon as no transaction can redo it. */
  void afterwards(Runnable cleanup) {
    synchronized (cleanups) {
      if (link != null) {
        cleanups.add(cleanup);
        return;
      }
    }
    cleanup.run();
  }

  /**
   * Reads in the transaction's snapshot only if it must, to see the pending changes.
   *
   * @param sql all that the work runs, where that is known
   */
  <T> T read(Query query, @Nullable String sql, Duck.Work<T> work)
      throws SQLException, IOException {
    if (link != null || lost) {
      acquire(query);
      try {
        requireIntact();
        Duck.Link open = link;
        if (open != null && (sql == null || redoLog.footprint().mayAffect(sql))) {
          return inside(query, work);
        }
      } finally {
        lock.unlock();
      }
    }
    return outside(query, work);
  }

  /** Changes rows, after any wait for the table's lock. */
  <T> T write(Query query, Duck.Work<T> work) throws SQLException, IOException {
    boolean autocommit =
        owner == null && query.parameters().get(Parameter.AUTOCOMMIT).equals("true");
    Locks.Owner locker = autocommit ? new Locks.Owner() : opened();
    query.setTransactionId(autocommit ? 0 : locker.id);
    try {
      for (Access access : query.accesses()) {
        if (access.kind() == Access.Kind.WRITE && LOCKING.contains(query.queryType())) {
          locks.acquire(access.table(), locker, query);
        }
      }
      return writeDespiteConflicts(query, work);
    } finally {
      if (autocommit) {
        locks.release(locker);
      }
    }
  }

  private synchronized Locks.Owner opened() {
    Locks.Owner open = owner;
    if (open == null) {
      open = new Locks.Owner();
      owner = open;
    }
    return open;
  }

  /** DuckDB fails a writer whose snapshot is older than a rival's change, so it is tried again. */
  private <T> T writeDespiteConflicts(Query query, Duck.Work<T> work)
      throws SQLException, IOException {
    long started = System.nanoTime();
    int patience = query.parameters().getInt(Parameter.LOCK_TIMEOUT);
    while (true) {
      try {
        boolean autocommit = query.parameters().get(Parameter.AUTOCOMMIT).equals("true");
        Footprint footprint = new Footprint();
        return autocommit && owner == null
            ? duck.inTransaction(
                footprint.changed, own -> query.run(own, footprint.changesOf(work)))
            : writePending(query, work);
      } catch (SQLException e) {
        String message = String.valueOf(e.getMessage());
        if (lost
            || !message.startsWith("TransactionContext Error")
            || !message.contains("onflict")) {
          throw e;
        } else if (Duration.ofNanos(System.nanoTime() - started).toSeconds() >= patience) {
          throw Locks.timeout(query);
        }
        query.sleep(CONFLICT_PAUSE);
      }
    }
  }

  <T> T outside(Query query, Duck.Work<T> work) throws SQLException, IOException {
    Duck.Link borrowed = duck.borrow();
    try {
      return query.run(borrowed, work);
    } finally {
      duck.giveBack(borrowed);
    }
  }

  private <T> T writePending(Query query, Duck.Work<T> work) throws SQLException, IOException {
    acquire(query);
    try {
      requireIntact();
      Duck.Link open = link;
      if (open == null) {
        open = duck.borrow();
        spare = duck.borrow();
        snapshot = duck.commits.begin(open, spare);
        link = open;
        begin();
      }
      String zone = query.parameters().get(Parameter.TIMEZONE);
      return inside(query, statement -> redoLog.record(zone, statement, work));
    } finally {
      lock.unlock();
    }
  }

  private <T> T inside(Query query, Duck.Work<T> work) throws SQLException, IOException {
    catchUp(query);
    Duck.Link open = requireNonNull(link);
    boolean succeeded = false;
    try {
      T result = query.run(open, work);
      succeeded = true;
      return result;
    } finally {
      if (!succeeded) {
        lost = true;
        lost = !recover(open);
      }
    }
  }

  /**
   * Moves to a new snapshot if the query would miss a commit, and the changes would come out alike.
   */
  private void catchUp(Query query) throws SQLException {
    boolean onlyAdds = query.queryType().equals("INSERT") || query.queryType().equals("COPY");
    Set<String> read =
        query.accesses().stream()
            .filter(access -> !onlyAdds || access.kind() != Access.Kind.WRITE)
            .map(access -> access.table().storage())
            .collect(Collectors.toSet());
    Footprint done = redoLog.footprint();
    if (duck.commits.changedSince(snapshot, read)
        && !done.drewValues
        && !duck.commits.changedSince(snapshot, done.read)) {
      lost = true;
      lost = !recover(requireNonNull(link));
      requireIntact();
    }
  }

  /** Makes the earlier changes again, on what they read then; false if that cannot be done. */
  private boolean recover(Duck.Link failed) throws SQLException {
    failed.rollback();
    Duck.Link old = spare;
    spare = duck.borrow();
    long now = duck.commits.begin(failed, spare);
    if (!duck.commits.changedSince(snapshot, redoLog.footprint().read)) {
      snapshot = now;
      release(old);
      return redoLog.redo(failed);
    }
    release(spare);
    spare = null;
    if (old == null) {
      return false;
    }
    link = old;
    release(failed);
    return redoLog.redo(old);
  }

  private void release(Duck.@Nullable Link used) throws SQLException {
    if (used != null) {
      used.rollback();
      duck.giveBack(used);
    }
  }

  private void end(boolean commit) throws SQLException {
    lock.lock();
    Duck.Link open = link;
    try {
      if (commit && open != null) {
        requireIntact();
        duck.commits.commit(open, redoLog.footprint().changed);
      }
      Locks.Owner ending = owner;
      if (ending != null) {
        ending.committed = commit;
      }
    } finally {
      try {
        release(open);
        release(spare);
      } finally {
        reset();
        lock.unlock();
      }
    }
  }

  private void reset() {
    Locks.Owner ended = owner;
    owner = null;
    if (ended != null) {
      locks.release(ended);
    }
    lost = false;
    spare = null;
    redoLog = new RedoLog();
    synchronized (cleanups) {
      link = null;
      cleanups.forEach(Runnable::run);
      cleanups.clear();
    }
  }

  private void requireIntact() {
    if (lost) {
      throw new SqlError(
          ErrorCode.TRANSACTION_LOST,
          "The emulator cannot go on after a failed statement in a transaction whose changes cannot be repeated"
              + " exactly (sequences, random values, Java functions, rows changed by others); roll it back.");
    }
  }

  private void acquire(Query query) {
    try {
      while (!lock.tryLock(50, TimeUnit.MILLISECONDS)) {
        query.checkCancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Query.cancelledError();
    }
  }
}
