package dev.snowtag.benchmarks;

import dev.snowtag.benchmarks.Resident.Cost;
import dev.snowtag.emulator.Emulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/** Building and running DataFrames, beside Snowpark. */
final class Frames {
  private static final String CPU = "The same: client CPU";

  private Frames() {}

  static void runShortChain(Table table) throws Exception {
    try (CannedServer server = new CannedServer();
        FrameSetup setup = new FrameSetup(server.jdbcUrl())) {
      shortChain(table, setup, server.queries);
    }
  }

  static void run(Table table) throws Exception {
    try (CannedServer server = new CannedServer();
        FrameSetup setup = new FrameSetup(server.jdbcUrl())) {
      // Steps, rounds that warm up, and rounds that count.
      for (int[] chain : new int[][] {{200, 10, 11}, {1000, 0, 1}}) {
        List<List<Cost>> costs = chain(table, setup, server.queries, chain[0], chain[1], chain[2]);
        Series ours = Series.of(costs.get(0), Cost::threadCpu);
        Series peer = Series.of(costs.get(1), Cost::threadCpu);
        table.add(CPU, "ms", ours, "Snowpark", peer, 0.1);
      }
    }
    AtomicLong queries = new AtomicLong();
    try (Emulator emulator = FrameSetup.emulator(Duration.ofMillis(20));
        Emulator.Rule counting = emulator.onRequest(request -> queries.incrementAndGet());
        FrameSetup setup = new FrameSetup(emulator.jdbcUrl())) {
      String what = "Join, filter, `withColumn`, drop, group, sort and limit";
      var tasks = List.of(setup.core.task("pipeline", 0), setup.snowpark.task("pipeline", 0));
      List<List<Cost>> costs = compare(table, what, tasks, queries, 30, 21);
      Series ours = Series.of(costs.get(0), Cost::wall);
      Series peer = Series.of(costs.get(1), Cost::wall);
      table.add("The same: time at 20 ms a round trip", "ms", ours, "Snowpark", peer, 0.5);

      tasks =
          List.of(
              setup.core.task("createDataFrame", 1000),
              setup.snowpark.task("createDataFrame", 1000));
      costs =
          compare(table, "`createDataFrame` of 1,000 rows, and `count`", tasks, queries, 15, 11);
      ours = Series.of(costs.get(0), Cost::wall);
      peer = Series.of(costs.get(1), Cost::wall);
      table.add("The same: time at 20 ms a round trip", "ms", ours, "Snowpark", peer, 0.5);
    }
  }

  /** Its time is mostly the driver's, so each contender warms that with as many requests. */
  private static void shortChain(Table table, FrameSetup setup, AtomicLong queries)
      throws Exception {
    var tasks =
        List.of(
            setup.core.task("chain", 20, 220),
            setup.snowpark.task("chain", 20, 40),
            setup.jdbc.task("chain", 20, 220));
    List<Series> cpu =
        Rounds.run(70, 21, tasks).stream().map(each -> Series.of(each, Cost::threadCpu)).toList();
    chain(table, setup, queries, 20, 0, 3);
    table.add(CPU, "ms", cpu.get(0), "Snowpark", cpu.get(1), 0.1);
    table.addLimit("two requests in plain JDBC", "ms", cpu.get(2), "Snowpark", cpu.get(1));
  }

  private static List<List<Cost>> chain(
      Table table, FrameSetup setup, AtomicLong queries, int steps, int warmUps, int rounds)
      throws Exception {
    String what = String.format(Locale.ROOT, "A DataFrame of %,d steps", steps);
    var tasks = List.of(setup.core.task("chain", steps), setup.snowpark.task("chain", steps));
    return compare(table, what, tasks, queries, warmUps, rounds);
  }

  /** Adds a row for the requests, and returns the costs. */
  private static List<List<Cost>> compare(
      Table table,
      String what,
      List<Callable<Cost>> tasks,
      AtomicLong queries,
      int warmUps,
      int rounds)
      throws Exception {
    Rounds.run(warmUps, 0, tasks);
    List<Series> requests = new ArrayList<>();
    List<Callable<Cost>> counted = new ArrayList<>();
    for (Callable<Cost> task : tasks) {
      List<Double> counts = new ArrayList<>();
      requests.add(new Series(counts));
      counted.add(
          () -> {
            long before = queries.get();
            Cost cost = task.call();
            counts.add((double) (queries.get() - before));
            return cost;
          });
    }
    List<List<Cost>> costs = FrameSetup.agreeing(Rounds.run(0, rounds, counted));
    table.add(what, "requests", requests.get(0), "Snowpark", requests.get(1), Table.NO_TARGET);
    return costs;
  }
}
