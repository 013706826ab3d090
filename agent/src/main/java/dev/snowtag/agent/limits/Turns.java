package dev.snowtag.agent.limits;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** The statements that run under one rule's {@code max_concurrent}, and those that wait in line. */
final class Turns {
  /** A cancel only sets a flag in the driver, so a statement that waits must look for it. */
  private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** Not a monitor, which would pin a virtual thread. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Queue<Condition> line = new ArrayDeque<>();
  private int max = Integer.MAX_VALUE;
  private int running;

  void allow(int newMax) {
    lock.lock();
    try {
      max = newMax;
      wakeFirst();
    } finally {
      lock.unlock();
    }
  }

  /** Takes a turn, free or not. Returns how many were running before it. */
  int takeAtOnce() {
    lock.lock();
    try {
      return running++;
    } finally {
      lock.unlock();
    }
  }

  /** Waits for a turn. False where the statement gave up first, and so has none. */
  boolean take(BooleanSupplier givesUp) throws InterruptedException {
    lock.lock();
    try {
      if ((running >= max || !line.isEmpty()) && !waitInLine(givesUp)) {
        return false;
      }
      running++;
      return true;
    } finally {
      wakeFirst();
      lock.unlock();
    }
  }

  void giveBack() {
    lock.lock();
    try {
      running--;
      wakeFirst();
    } finally {
      lock.unlock();
    }
  }

  boolean isIdle() {
    lock.lock();
    try {
      return running == 0 && line.isEmpty();
    } finally {
      lock.unlock();
    }
  }

  private boolean waitInLine(BooleanSupplier givesUp) throws InterruptedException {
    Condition place = lock.newCondition();
    line.add(place);
    try {
      while (running >= max || !place.equals(line.peek())) {
        long unused = place.awaitNanos(LOOK_NANOS);
        if (givesUp.getAsBoolean()) {
          return false;
        }
      }
      return true;
    } finally {
      line.remove(place);
    }
  }

  private void wakeFirst() {
    Condition first = line.peek();
    if (first != null && running < max) {
      first.signal();
    }
  }
}
