package dev.snowtag.cli.doctor;

import dev.snowtag.cli.output.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs checks under one deadline, and gives their lines in the order in which they were added. */
final class Agenda implements AutoCloseable {
  /** Below a warehouse's usual limit of eight queries at once. */
  private static final int THREADS = 6;

  private record Item(String name, @Nullable String assumed, String remedy, Future<Check> check) {}

  private final ExecutorService together = Executors.newFixedThreadPool(THREADS);
  private final ExecutorService inTurn = Executors.newSingleThreadExecutor();
  private final List<Item> items = new ArrayList<>();
  private final long deadline;

  Agenda(Duration timeout) {
    deadline = System.nanoTime() + timeout.toNanos();
  }

  /** Starts work that several checks need. Add it before them. */
  <T> Future<T> share(Callable<T> work) {
    return together.submit(work);
  }

  /**
   * @param remedy for a check that throws
   */
  void add(String name, @Nullable String assumed, String remedy, Callable<Check> check) {
    items.add(new Item(name, assumed, remedy, together.submit(check)));
  }

  /** For checks that must not overlap each other. */
  void addInTurn(String name, @Nullable String assumed, String remedy, Callable<Check> check) {
    items.add(new Item(name, assumed, remedy, inTurn.submit(check)));
  }

  List<Check> await(Progress progress) throws InterruptedException {
    List<Check> checks = new ArrayList<>();
    for (Item item : items) {
      progress.doing("Checking " + item.name());
      Check check = await(item);
      checks.add(item.assumed() == null ? check : check.assuming(item.assumed()));
    }
    return checks;
  }

  private Check await(Item item) throws InterruptedException {
    try {
      return item.check().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      return Errors.late(item.name());
    } catch (ExecutionException e) {
      return Errors.check(item.name(), Errors.cause(e), item.remedy());
    }
  }

  /** Gives late checks a moment to end their JVM and remove their files. */
  @Override
  public void close() {
    inTurn.shutdownNow();
    together.shutdownNow();
    try {
      together.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
