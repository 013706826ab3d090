package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The table locks of UPDATE, DELETE and MERGE, which last until their transaction ends. */
public final class Locks {
  private static final long POLL_MILLIS = 20;
  private static final AtomicLong IDS = new AtomicLong();

  /** By the table's storage, since temporary tables share names. */
  private final Map<String, Claim> held = new HashMap<>();

  private final List<Claim> waiting = new ArrayList<>();

  /** One transaction, from its start to its end. */
  public static final class Owner {
    public final long id = IDS.incrementAndGet();
    public final Instant started = Instant.now();
    private boolean hasEnded;
    volatile boolean committed;

    public boolean isCommitted() {
      return committed;
    }
  }

  /** A lock that is held since that time, or wanted since then. */
  public record Claim(Table table, Owner owner, Query query, Instant since, boolean isHeld) {}

  /** A statement's wait for the lock that another statement took; unended while it lasts. */
  public record Wait(
      Table table,
      long transaction,
      Instant requested,
      String blockerQuery,
      long blockerTransaction,
      Instant blockerAcquired,
      @Nullable Instant ended) {
    Wait over() {
      return new Wait(
          table,
          transaction,
          requested,
          blockerQuery,
          blockerTransaction,
          blockerAcquired,
          Instant.now());
    }
  }

  Locks() {}

  public synchronized List<Claim> claims() {
    List<Claim> all = new ArrayList<>(held.values());
    all.addAll(waiting);
    return all;
  }

  /** Returns once the owner has the lock, or has ended. */
  synchronized void acquire(Table table, Owner owner, Query query) {
    Claim wanted = new Claim(table, owner, query, Instant.now(), false);
    Claim rival = rivalOf(wanted);
    if (rival != null) {
      Wait wait =
          new Wait(
              table, owner.id, wanted.since, rival.query.id(), rival.owner.id, rival.since, null);
      query.setLockWait(wait);
      waiting.add(wanted);
      try {
        await(wanted);
      } finally {
        waiting.remove(wanted);
        query.setLockWait(wait.over());
      }
    }
    if (!owner.hasEnded) {
      held.putIfAbsent(table.storage(), new Claim(table, owner, query, Instant.now(), true));
    }
  }

  synchronized void release(Owner owner) {
    owner.hasEnded = true;
    if (held.values().removeIf(claim -> claim.owner == owner)) {
      notifyAll();
    }
  }

  public static SqlError timeout(Query query) {
    return aborted(query, "another transaction held a lock for longer than LOCK_TIMEOUT");
  }

  private void await(Claim wanted) {
    // Only a new wait can close a circle, and Snowflake too gives up the newest statement.
    if (isWaitingFor(wanted, wanted.owner, new HashSet<>())) {
      throw aborted(wanted.query, "of a deadlock");
    }
    int patience = wanted.query.parameters().getInt(Parameter.LOCK_TIMEOUT);
    while (rivalOf(wanted) != null) {
      wanted.query.checkCancelled();
      if (Duration.between(wanted.since, Instant.now()).toSeconds() >= patience) {
        throw timeout(wanted.query);
      }
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Query.cancelledError();
      }
    }
  }

  private boolean isWaitingFor(Claim wanted, Owner target, Set<Owner> seen) {
    Claim rival = rivalOf(wanted);
    return rival != null
        && seen.add(rival.owner)
        && (rival.owner == target
            || waiting.stream()
                .anyMatch(next -> next.owner == rival.owner && isWaitingFor(next, target, seen)));
  }

  private @Nullable Claim rivalOf(Claim wanted) {
    Claim holder = held.get(wanted.table.storage());
    return holder == null || holder.owner == wanted.owner ? null : holder;
  }

  private static SqlError aborted(Query query, String cause) {
    return new SqlError(
        ErrorCode.LOCK_NOT_ACQUIRED,
        "Statement '%s' was aborted because %s.".formatted(query.id(), cause));
  }
}
