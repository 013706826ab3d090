package dev.snowtag.cli.output;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Says what a slow command is doing. A quick one stays silent. */
public final class Progress implements AutoCloseable {
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean terminal;
  private final long startNanos = System.nanoTime();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> ticks;
  private volatile String activity = "Starting";
  private boolean drawn;

  /** On a terminal one line is redrawn; elsewhere, as in a log, a line is added now and then. */
  public static Progress on(PrintWriter err, boolean terminal) {
    return new Progress(err, terminal, Duration.ofSeconds(terminal ? 1 : 15));
  }

  Progress(PrintWriter err, boolean terminal, Duration interval) {
    this.err = err;
    this.terminal = terminal;
    long millis = interval.toMillis();
    ticks = timer.scheduleAtFixedRate(this::draw, millis, millis, TimeUnit.MILLISECONDS);
  }

  public void doing(String activity) {
    this.activity = activity;
  }

  private synchronized void draw() {
    if (timer.isShutdown()) {
      return;
    }
    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
    String line = activity + " (" + seconds + " s)";
    err.print(terminal ? ERASE_LINE + line : line + System.lineSeparator());
    err.flush();
    drawn = true;
  }

  /** Stops, and leaves the terminal's line free for the answer. */
  @Override
  public synchronized void close() {
    ticks.cancel(false);
    timer.shutdown();
    if (drawn && terminal) {
      err.print(ERASE_LINE);
      err.flush();
    }
    drawn = false;
  }
}
