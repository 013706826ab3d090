package dev.snowtag.agent.handoff;

import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.hosts.HandOver;
import dev.snowtag.tagging.hosts.Steps;
import java.lang.reflect.Field;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Takes a {@link HandOver} from the thread that offers a task to the thread that runs it. */
final class Tasks extends TaskEvents implements Runnable {
  private static final ThreadLocal<@Nullable Running> RUNNING = new ThreadLocal<>();

  private final WaitingTasks<Offer> waiting = new WaitingTasks<>();
  private final Diagnostics log;
  private final Steps steps;

  /** Not the tagger's, which is made for the first query: {@code main} may still set options. */
  private final CallerFinder callers;

  private Tasks(Options options, Callable<Field> backtrace, Diagnostics log) {
    this.log = log;
    steps = new Steps(log);
    callers = new CallerFinder(options.include(), options.skip(), steps.landmarks());
    callers.rememberStacks(backtrace);
  }

  /** Starts listening, and returns what must run with each request. */
  static Runnable listen(Options options, Callable<Field> backtrace, Diagnostics log) {
    Tasks tasks = new Tasks(options, backtrace, log);
    // One task's life loads what the next needs, which may run where no class may be loaded.
    for (int event : new int[] {QUEUED, ACCEPTED, QUEUED, TAKEN, ENDED, WITHDRAWN}) {
      tasks.on(event, tasks, tasks);
    }
    listener = tasks;
    return tasks;
  }

  /** This thread sends a request. */
  @Override
  public void run() {
    Running task = RUNNING.get();
    if (task != null && task.kind != null) {
      task.kind.ledToQuery();
    }
  }

  @Override
  protected void on(int event, Object task, Object other) {
    try {
      switch (event) {
        case OFFERED:
          if (!isJdkPlumbing(other)) {
            offer(task, null, other);
          }
          break;
        case STARTED:
          start(task);
          break;
        case QUEUED:
          if (!reportsItself(task) && !isJdkPlumbing(task)) {
            offer(task, other, task);
          }
          break;
        case WITHDRAWN:
          waiting.withdraw(task, other);
          break;
        case ACCEPTED:
          if (!reportsItself(task)) {
            waiting.accepted(task, other);
          }
          break;
        case TAKEN:
          begin(task, reportsItself(task) ? null : waiting.take(task, other));
          break;
        default:
          end(task);
      }
    } catch (RuntimeException | LinkageError fault) {
      log.fault("following a task", "some tasks do not say who handed them over", fault);
    }
  }

  private static boolean reportsItself(Object task) {
    return task instanceof FutureTask || task instanceof ForkJoinTask;
  }

  /**
   * The scheduler of virtual threads, which must never wait for a lock; a thread that waits for a
   * future; and an adapter, which has been offered with its code.
   */
  private static boolean isJdkPlumbing(Object code) {
    Class<?> type = code.getClass();
    if (type.getClassLoader() != null) {
      return false;
    }
    String name = type.getName();
    return name.startsWith("java.lang.VirtualThread")
        || name.startsWith("java.util.concurrent.ForkJoinTask$")
        || name.endsWith("$Signaller");
  }

  private void offer(Object task, @Nullable Object pool, Object code) {
    Running current = RUNNING.get();
    TaskKind kind = TaskKind.of(code);
    TaskKind currentKind = current == null ? null : current.kind;
    // The parts into which a fork-join task splits itself are one piece of work.
    boolean isPart =
        kind == currentKind
            && task instanceof ForkJoinTask
            && code == task
            && !(task instanceof Runnable);
    HandOver handOver;
    if (isPart) {
      handOver = HandOver.passedOn();
    } else if (kind.offeredBy(currentKind)) {
      handOver = HandOver.here(callers, steps);
    } else {
      handOver = HandOver.scopesAlone();
    }
    waiting.add(task, pool, new Offer(handOver, kind, place(current)));
  }

  private void start(Object task) {
    Offer offer = waiting.take(task, null);
    // A task that runs in place, as in a stream's own thread, has its path on the stack.
    if (offer != null
        && (offer.place != place(RUNNING.get())
            || (RUNNING.get() == null && Thread.currentThread() instanceof ForkJoinWorkerThread))) {
      begin(task, offer);
    }
  }

  private static int place(@Nullable Running current) {
    return current != null ? current.place : System.identityHashCode(Thread.currentThread());
  }

  private void begin(Object task, @Nullable Offer offer) {
    RUNNING.set(new Running(task, offer, RUNNING.get()));
  }

  private void end(Object task) {
    Running current = RUNNING.get();
    if (current != null && current.task == task) {
      RUNNING.set(current.outer);
      if (current.resumed != null) {
        current.resumed.close();
      }
    }
  }

  private static final class Offer {
    final HandOver handOver;
    final TaskKind kind;

    /** Stands for the thread that made the offer, and for the task that it was running. */
    final int place;

    Offer(HandOver handOver, TaskKind kind, int place) {
      this.handOver = handOver;
      this.kind = kind;
      this.place = place;
    }
  }

  private static final class Running {
    final Object task;
    final int place;
    final @Nullable TaskKind kind;
    final HandOver.@Nullable Resumed resumed;
    final @Nullable Running outer;

    Running(Object task, @Nullable Offer offer, @Nullable Running outer) {
      this.task = task;
      this.place = System.identityHashCode(task);
      this.kind = offer == null ? null : offer.kind;
      this.resumed = offer == null ? null : offer.handOver.resume();
      this.outer = outer;
    }
  }
}
