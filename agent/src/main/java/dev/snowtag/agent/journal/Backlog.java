package dev.snowtag.agent.journal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** The entries that wait for the disk. The job's threads add to it with no lock and no wait. */
final class Backlog {
  private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();
  private final AtomicLong heldBytes = new AtomicLong();
  private final long maxBytes;

  Backlog(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** False where there is no room. */
  boolean offer(Entry entry) {
    if (heldBytes.get() >= maxBytes) {
      return false;
    }
    heldBytes.addAndGet(share(entry));
    return entries.add(entry);
  }

  /** Takes what waits, less the starts of requests that have ended: their ends say it all. */
  List<Entry> take() {
    List<Entry> taken = new ArrayList<>();
    Set<Long> ended = new HashSet<>();
    long bytes = 0;
    for (Entry entry = entries.poll(); entry != null; entry = entries.poll()) {
      taken.add(entry);
      bytes += share(entry);
      if (entry.isEnd()) {
        ended.add(entry.number);
      }
    }
    heldBytes.addAndGet(-bytes);
    List<Entry> needed = new ArrayList<>();
    for (Entry entry : taken) {
      if (entry.isEnd() || !ended.contains(entry.number)) {
        needed.add(entry);
      }
    }
    return needed;
  }

  /** One huge batch must not shut out the commit that follows it. */
  private long share(Entry entry) {
    return Math.min(entry.heldBytes, maxBytes / 8);
  }
}
