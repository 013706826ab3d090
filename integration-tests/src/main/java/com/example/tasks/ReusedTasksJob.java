package com.example.tasks;

import dev.snowtag.tags.Tag;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Hands one task over again and again, and prints how far the heap grew in a long loop. */
public final class ReusedTasksJob {
  private static final int ROUNDS = 300_000;

  private ReusedTasksJob() {}

  public static void main(String[] args) throws Exception {
    for (String way : new String[] {"remove", "oldest", "clear", "own queue"}) {
      dropOneRun(way);
    }
    ExecutorService pool = Executors.newSingleThreadExecutor();
    try (Tag request = Tag.step("request")) {
      Sql.select("step");
      pool.submit(() -> Sql.select("step")).get();
    }
    pool.submit(() -> Sql.select("no step")).get();
    pool.execute(() -> poll(pool, 1, 0));
    pool.awaitTermination(4, TimeUnit.MINUTES);
  }

  private static void dropOneRun(String way) throws InterruptedException {
    Semaphore gate = new Semaphore(0);
    Semaphore ran = new Semaphore(0);
    BlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(way.equals("oldest") ? 1 : 10);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, queue, new ThreadPoolExecutor.DiscardOldestPolicy());
    Runnable task =
        () -> {
          Sql.select(way);
          ran.release();
        };
    pool.execute(gate::acquireUninterruptibly);
    handOver(pool, task, "dropped");
    if (way.equals("remove")) {
      pool.remove(task);
    } else if (way.equals("clear")) {
      pool.getQueue().clear();
    } else if (way.equals("own queue")) {
      queue.clear();
    }
    for (String team : new String[] {"alice", "bob", "carol"}) {
      handOver(pool, task, team);
      gate.release();
      ran.acquire();
    }
    pool.shutdown();
  }

  private static void handOver(Executor pool, Runnable task, String team) {
    try (Tag tag = Tag.named("refresh").label("team", team).open()) {
      pool.execute(task);
    }
  }

  private static void poll(ExecutorService pool, int round, long heapAtFirst) {
    try (Tag step = Tag.step("round");
        Tag poll = Tag.open("poll")) {
      if (round == 1 || round == 3 || round == ROUNDS) {
        Sql.select("poll");
      }
      long first = round == 1000 ? liveHeap() : heapAtFirst;
      if (round < ROUNDS) {
        pool.execute(() -> poll(pool, round + 1, first));
      } else {
        System.out.println(liveHeap() - first);
        pool.shutdown();
      }
    }
  }

  private static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
