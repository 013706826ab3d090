package dev.snowtag.benchmarks;

import com.example.bench.ShortJob;
import dev.snowtag.emulator.Emulator;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A whole DataFrame job, beside Snowpark: start, log in, run one pipeline, and exit. */
final class FrameProcess {
  private FrameProcess() {}

  static void run(Table table) throws Exception {
    try (Emulator emulator = FrameSetup.emulator(Duration.ZERO)) {
      String url = emulator.jdbcUrl();
      List<List<Run>> runs =
          Rounds.run(
              1,
              9,
              Stream.of(
                      Jvm.withCore().process(FrameSetup.WORKER, url, "once"),
                      FrameSetup.portToSnowpark().process(FrameSetup.WORKER, url, "once"),
                      Jvm.plain().with(FrameSetup.OPEN_NIO).process(ShortJob.class.getName(), url))
                  .<Callable<Run>>map(process -> () -> Run.of(process))
                  .toList());
      add(table, "A whole process with one pipeline: time", "ms", runs, Run::millis);
      add(table, "The same: peak memory", "MB", runs, run -> StartUp.peakMegabytes(run.output()));
    }
  }

  private static void add(
      Table table, String what, String unit, List<List<Run>> runs, ToDoubleFunction<Run> figure) {
    Series snowpark = Series.of(runs.get(1), figure);
    table.add(what, unit, Series.of(runs.get(0), figure), "Snowpark", snowpark, 0.5);
    table.addLimit(
        "one query in plain JDBC", unit, Series.of(runs.get(2), figure), "Snowpark", snowpark);
  }
}
