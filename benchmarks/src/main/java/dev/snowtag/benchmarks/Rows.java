package dev.snowtag.benchmarks;

import com.example.bench.RowsWorker;
import dev.snowtag.benchmarks.Resident.Cost;
import dev.snowtag.emulator.Emulator;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Moving rows up and down: the time that each library adds to a plain JDBC loop. */
final class Rows {
  private Rows() {}

  static void run(Table table) throws Exception {
    try (Emulator emulator = FrameSetup.emulator(Duration.ZERO);
        FrameSetup setup = new FrameSetup(emulator.jdbcUrl());
        Resident jdbc = new Resident(Jvm.plain(), RowsWorker.class.getName(), emulator.jdbcUrl())) {
      for (String[] task :
          new String[][] {
            {"collect", "collect"}, {"iterate", "toLocalIterator"}, {"create", "createDataFrame"}
          }) {
        for (int rows : new int[] {1000, 1_000_000}) {
          var contenders =
              List.of(
                  jdbc.task(task[0], rows),
                  setup.core.task(task[0], rows),
                  setup.snowpark.task(task[0], rows));
          boolean small = rows == 1000;
          List<List<Cost>> costs =
              FrameSetup.agreeing(Rounds.run(small ? 500 : 2, small ? 301 : 7, contenders));
          Series limit = Series.of(costs.get(0), Cost::wall);
          table.add(
              String.format(
                  Locale.ROOT,
                  "`%s`, %,d rows: time above JDBC's %.1f ms",
                  task[1],
                  rows,
                  limit.median()),
              "ms",
              Series.of(costs.get(1), Cost::wall).minus(limit),
              "Snowpark",
              Series.of(costs.get(2), Cost::wall).minus(limit),
              0.5);
        }
      }
    }
  }
}
