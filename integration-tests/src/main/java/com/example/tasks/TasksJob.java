package com.example.tasks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.snowtag.tags.Tag;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Hands queries to each of the JDK's executors. Each query's word names the method that did. */
public final class TasksJob {
  private static final ExecutorService POOL = Executors.newSingleThreadExecutor();
  private static final Semaphore DONE = new Semaphore(0);

  private TasksJob() {}

  public static void main(String[] args) throws Exception {
    Sql.connection();
    try (Tag ignored = Tag.open("load")) {
      submit();
      execute();
      schedule();
      forkJoin();
      stream();
      stages();
      nested();
      virtual();
      inPlace();
    }
    sameTaskTwice();
    rarely();
    POOL.submit(() -> System.out.println(Arrays.toString(new Throwable().getStackTrace()))).get();
    POOL.shutdown();
  }

  private static Runnable query(String word) {
    return () -> {
      Sql.select(word);
      DONE.release();
    };
  }

  private static void submit() throws Exception {
    POOL.submit(query("submit")).get();
    DONE.acquire();
  }

  private static void execute() throws Exception {
    POOL.execute(query("execute"));
    DONE.acquire();
  }

  private static void schedule() throws Exception {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    timer.schedule(query("schedule"), 1, MILLISECONDS).get();
    DONE.acquire();
    timer.shutdown();
  }

  private static void forkJoin() throws Exception {
    ForkJoinPool.commonPool().execute(query("forkJoin"));
    DONE.acquire();
  }

  /** Each half waits for the other, so that one runs on a worker. */
  private static void stream() {
    CountDownLatch both = new CountDownLatch(2);
    Thread own = Thread.currentThread();
    IntStream.range(0, 2).parallel().forEach(half -> half(both, Thread.currentThread() == own));
  }

  private static void half(CountDownLatch both, boolean isOwn) {
    both.countDown();
    try {
      both.await();
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException(interrupted);
    }
    Sql.select(isOwn ? "own half" : "stream");
  }

  private static void stages() throws Exception {
    CompletableFuture<Void> start = new CompletableFuture<>();
    CompletableFuture<Void> end = laterStage(start);
    CompletableFuture.runAsync(query("stages")).thenRun(() -> start.complete(null)).join();
    end.join();
    DONE.acquire(2);
  }

  private static CompletableFuture<Void> laterStage(CompletableFuture<Void> start) {
    return start.thenRunAsync(query("laterStage"), POOL);
  }

  private static void nested() throws Exception {
    POOL.execute(TasksJob::again);
    DONE.acquire();
  }

  private static void again() {
    POOL.execute(query("again"));
  }

  private static void virtual() throws Exception {
    if (Double.parseDouble(System.getProperty("java.specification.version")) >= 21) {
      ExecutorService threads =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      threads.execute(query("virtual"));
      threads.submit(query("virtual")).get();
      DONE.acquire(2);
    }
  }

  private static void inPlace() throws Exception {
    CompletableFuture.runAsync(query("in place"), Runnable::run).join();
    DONE.acquire();
  }

  private static void sameTaskTwice() throws Exception {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    POOL.execute(gate::join);
    Runnable task = query("twice");
    for (String tenant : new String[] {"first", "second"}) {
      try (Tag ignored = Tag.open(tenant)) {
        POOL.execute(task);
      }
    }
    gate.complete(null);
    DONE.acquire(2);
  }

  private static void rarely() throws Exception {
    try (Tag ignored = Tag.open("rare")) {
      for (int i = 0; i < 10_002; i++) {
        boolean asks = i >= 10_000;
        Runnable task =
            () -> {
              if (asks) {
                Sql.select("rarely");
              }
            };
        POOL.submit(task).get();
      }
    }
  }
}
