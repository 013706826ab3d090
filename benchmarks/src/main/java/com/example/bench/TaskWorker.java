package com.example.bench;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Submits empty tasks to a pool, under a span. The result is the CPU time of the pool's thread. */
public final class TaskWorker {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final ExecutorService POOL = Executors.newSingleThreadExecutor();

  private TaskWorker() {}

  public static void main(String[] args) throws Exception {
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement();
        Scope traced = JdbcWorker.span().makeCurrent()) {
      POOL.submit(mayQuery(() -> statement.execute("select 1"))).get();
      Worker.serve(
          Map.of(
              "traced",
              count -> POOL.submit(() -> Span.current().getSpanContext().isValid() ? 1L : 0L).get(),
              "quiet",
              count -> submit(count, () -> true),
              "querying",
              count -> submit(count, mayQuery(() -> true))));
    }
  }

  /** One class of task, which has sent a query once. */
  private static Callable<Boolean> mayQuery(Callable<Boolean> work) {
    return () -> work.call();
  }

  /** The pool waits until all are queued, so that no thread's waking is measured. */
  @SuppressWarnings("FutureReturnValueIgnored") // The last task is waited for.
  private static long submit(int count, Callable<Boolean> task) throws Exception {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    long before = POOL.submit(THREADS::getCurrentThreadCpuTime).get();
    POOL.execute(gate::join);
    for (int i = 0; i < count; i++) {
      POOL.submit(task);
    }
    gate.complete(null);
    return POOL.submit(THREADS::getCurrentThreadCpuTime).get() - before;
  }
}
