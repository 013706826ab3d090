package dev.snowtag.agent.handoff;

import dev.snowtag.tagging.stack.Heap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The values of one task that is handed to one pool again and again, oldest first.
 *
 * <p>A job may take the task out of the queue without a word to us: by {@code remove}, {@code
 * clear} or a policy that discards. Each of those drops the oldest. So the copies that are still
 * queued have the newest values, and a run that starts has the one before them. Older values are
 * passed over but kept, since they may be those of other runs that are about to start.
 */
final class Turns<V> {
  /** A value takes a few hundred bytes with its scopes. */
  private static final long MAX_QUEUED = Heap.share(100) / 256;

  private static final long MAX_PASSED_OVER = MAX_QUEUED / 16;

  /** A longer queue is read only at every so many starts, at the same cost for each. */
  private static final int ITEMS_READ_PER_START = 256;

  private final Deque<V> queued = new ArrayDeque<>(1);
  private @Nullable Deque<V> passedOver;
  private long added = 1;
  private long accepted;
  private int startsUnread;

  /** Runs at the head of the queue whose values had no room. They get none. */
  private long forgotten;

  Turns(V value) {
    queued.add(value);
  }

  /** False if this is spent, and another must take its place. */
  synchronized boolean add(V value) {
    if (isSpent()) {
      return false;
    }
    added++;
    queued.add(value);
    if (queued.size() > MAX_QUEUED) {
      queued.poll();
      forgotten++;
    }
    return true;
  }

  synchronized void accepted() {
    accepted = Math.min(accepted + 1, added);
  }

  /** The pool has refused the newest. */
  synchronized void withdraw() {
    queued.pollLast();
    accepted();
  }

  synchronized boolean isSpent() {
    return queued.isEmpty() && hasPassedOverNone();
  }

  private boolean hasPassedOverNone() {
    return passedOver == null || passedOver.isEmpty();
  }

  @Nullable V take(Object task, @Nullable Object pool) {
    long acceptedBefore;
    synchronized (this) {
      boolean isAlone = queued.size() == 1 && forgotten == 0 && hasPassedOverNone();
      if (isAlone || !(pool instanceof ThreadPoolExecutor)) {
        return queued.poll();
      }
      acceptedBefore = accepted;
    }
    // With no lock of ours held, as the queue may be the job's own.
    BlockingQueue<Runnable> queue = ((ThreadPoolExecutor) pool).getQueue();
    int length = queue.size();
    // A lost update of this count only moves the next reading.
    boolean isRead = length / ITEMS_READ_PER_START <= startsUnread++;
    int behind = isRead ? copies(task, queue) : length;
    synchronized (this) {
      // Behind a backlog, a value that is just being added is not yet this run's.
      passOverAllBut(behind + 1 + (behind == 0 ? 0 : added - acceptedBefore));
      if (isRead) {
        startsUnread = 0;
        takeBackUpTo(behind + 1);
      }
      if (forgotten > 0) {
        forgotten--;
        return null;
      }
      return queued.poll();
    }
  }

  private static int copies(Object task, BlockingQueue<Runnable> queue) {
    int copies = 0;
    for (Object each : queue.toArray()) {
      copies += each == task ? 1 : 0;
    }
    return copies;
  }

  private void passOverAllBut(long newest) {
    forgotten = Math.min(forgotten, Math.max(0, newest - queued.size()));
    while (queued.size() > newest) {
      Deque<V> older = passedOver != null ? passedOver : new ArrayDeque<>();
      passedOver = older;
      older.add(queued.remove());
      if (older.size() > MAX_PASSED_OVER) {
        older.remove();
      }
    }
  }

  private void takeBackUpTo(int count) {
    Deque<V> older = passedOver;
    while (older != null && !older.isEmpty() && forgotten == 0 && queued.size() < count) {
      queued.push(older.removeLast());
    }
  }
}
