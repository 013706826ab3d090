package dev.snowtag.agent.journal;

import dev.snowtag.agent.jdk.Daemons;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.listeners.QueryEvent;
import dev.snowtag.tagging.listeners.QueryListener;
import java.io.File;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Hands each request from the job's threads to a thread of its own, which alone meets the disk. */
public final class Journal implements QueryListener, Runnable {
  /** The thread looks by itself: waking it would cost a statement more than all the rest. */
  private static final long PAUSE_NANOS = 20_000_000;

  private static final long CLOSE_SECONDS = 2;
  private static final long MAX_BACKLOG_BYTES = 64L << 20;

  private final File folder;
  private final long maxBytes;
  private final Diagnostics diagnostics;
  private final Backlog backlog =
      new Backlog(Math.min(MAX_BACKLOG_BYTES, Runtime.getRuntime().maxMemory() / 16));
  private final AtomicLong unheard = new AtomicLong();
  private final AtomicReference<String @Nullable []> newName = new AtomicReference<>();
  private final AtomicReference<@Nullable Line> lastLine = new AtomicReference<>();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final long startMillis = System.currentTimeMillis();
  private final AtomicBoolean isOpen = new AtomicBoolean();
  private final Thread thread;

  /** A journal that touches no disk until it is opened. */
  public Journal(File folder, long maxBytes, Diagnostics diagnostics) {
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.diagnostics = diagnostics;
    thread = Daemons.create("snowtag-journal", this);
  }

  /** Starts to write, unless it has. */
  public void open() {
    if (!isOpen.get() && !isOpen.getAndSet(true)) {
      thread.start();
    }
  }

  /** A job's {@code main} may set its app and run after the journal has started. */
  public void name(String app, String run) {
    newName.set(new String[] {app, run});
  }

  @Override
  public void started(QueryEvent query) throws ReflectiveOperationException {
    // A start that finds no room loses nothing, unless its end finds none either.
    if (stopped.getCount() > 0 && !query.isRefused()) {
      backlog.offer(Entry.startOf(query));
    }
  }

  @Override
  public void finished(QueryEvent query) throws ReflectiveOperationException, SQLException {
    boolean isQueued = false;
    try {
      isQueued = stopped.getCount() > 0 && backlog.offer(Entry.endOf(query));
    } finally {
      if (!isQueued) {
        unheard.incrementAndGet();
      }
    }
  }

  @Override
  public String activity() {
    return "writing the journal";
  }

  /** Ends the journal. A disk that hangs holds up the JVM's end by two seconds at most. */
  public void close(JvmEnd end) {
    if (!lastLine.compareAndSet(null, end.line()) || !isOpen.get()) {
      return;
    }
    LockSupport.unpark(thread);
    boolean interrupted = Thread.interrupted();
    try {
      if (!stopped.await(CLOSE_SECONDS, TimeUnit.SECONDS)) {
        diagnostics.warn("The journal's disk does not answer, so the journal is left unfinished.");
      }
    } catch (InterruptedException again) {
      interrupted = true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Ends the journal while the JVM lives on. */
  public void abandon() {
    lastLine.compareAndSet(null, new Line("end").put("how", "abandoned"));
  }

  @Override
  public void run() {
    try (Segments segments = new Segments(folder, maxBytes)) {
      JournalWriter writer = new JournalWriter(segments, startMillis, diagnostics);
      Line last;
      while ((last = lastLine.get()) == null) {
        catchUp(writer);
        LockSupport.parkNanos(PAUSE_NANOS);
        // An interrupt, from a job that sends one to every thread, would end each pause at once.
        boolean unused = Thread.interrupted();
      }
      catchUp(writer);
      writer.end(last);
    } catch (IOException | SecurityException refused) {
      diagnostics.warn(
          "No journal can be written in "
              + folder
              + " ("
              + refused.getClass().getSimpleName()
              + "). The job goes on, tagged. Give journal= a folder that it may write to.");
    } catch (Throwable fault) {
      diagnostics.fault(activity(), "it is left unfinished", fault);
    } finally {
      stopped.countDown();
    }
  }

  private void catchUp(JournalWriter writer) throws ReflectiveOperationException {
    String[] name = newName.getAndSet(null);
    if (name != null) {
      writer.name(name[0], name[1]);
    }
    writer.write(backlog.take(), unheard.getAndSet(0));
  }
}
