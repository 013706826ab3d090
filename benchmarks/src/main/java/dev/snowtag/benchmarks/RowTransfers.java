package dev.snowtag.benchmarks;

import dev.snowtag.benchmarks.Resident.Cost;
import dev.snowtag.emulator.Emulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Moving rows up and down: the time that each library adds to a plain JDBC loop. */
final class RowTransfers {
  private static final List<String> TASKS =
      List.of("collect", "toLocalIterator", "createDataFrame");
  private static final int CONTENDERS = 3;

  private RowTransfers() {}

  static void run(Table table) throws Exception {
    try (Emulator emulator = FrameSetup.emulator(Duration.ZERO)) {
      String url = emulator.jdbcUrl();
      report(table, 1000, Rounds.forks(3, () -> measure(url, 1000, 500, 201)));
      report(table, 1_000_000, measure(url, 1_000_000, 1, 9));
    }
  }

  /** For each task, the times of JDBC, core and Snowpark. */
  private static List<Series> measure(String url, int rows, int warmUps, int rounds)
      throws Exception {
    List<Series> times = new ArrayList<>();
    try (FrameSetup setup = new FrameSetup(url)) {
      for (String task : TASKS) {
        var contenders =
            List.of(
                setup.jdbc.task(task, rows),
                setup.core.task(task, rows),
                setup.snowpark.task(task, rows));
        for (List<Cost> costs : FrameSetup.agreeing(Rounds.run(warmUps, rounds, contenders))) {
          times.add(Series.of(costs, Cost::wall));
        }
      }
    }
    return times;
  }

  private static void report(Table table, int rows, List<Series> times) {
    for (int task = 0; task < TASKS.size(); task++) {
      Series limit = times.get(task * CONTENDERS);
      table.add(
          String.format(
              Locale.ROOT,
              "`%s`, %,d rows: time above JDBC's %,.1f ms",
              TASKS.get(task),
              rows,
              limit.median()),
          "ms",
          times.get(task * CONTENDERS + 1).minus(limit),
          "Snowpark",
          times.get(task * CONTENDERS + 2).minus(limit),
          0.5);
    }
  }
}
