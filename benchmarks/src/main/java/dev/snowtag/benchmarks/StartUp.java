package dev.snowtag.benchmarks;

import com.example.bench.ShortJob;
import dev.snowtag.emulator.Emulator;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What each agent adds to a whole process. */
final class StartUp {
  private static final String PEER = "OpenTelemetry agent";

  private StartUp() {}

  static void run(Table table) throws Exception {
    String job = ShortJob.class.getName();
    try (Emulator emulator = Emulator.start()) {
      List<List<Run>> runs = compare(15, Jvm.plain(), job, emulator.jdbcUrl());
      added(table, "Time added to a one-query job", "ms", runs, Run::millis, 1 / 10.0);
      added(
          table,
          "Peak memory added to it",
          "MB",
          runs,
          run -> peakMegabytes(run.output()),
          1 / 8.0);
    }
    List<List<Run>> idle = compare(21, Jvm.plain(), job);
    added(table, "Time added to a JVM that never loads the driver", "ms", idle, Run::millis, 0.04);

    Jvm spring =
        new Jvm("benchmarks/target/classes").alsoOn(Path.of(Jvm.peer("spring-boot") + "/*"));
    List<List<Run>> boot = compare(15, spring, "com.example.bench.BootApplication");
    added(table, "Time added to a large Spring Boot application", "ms", boot, Run::millis, 0.04);
  }

  private static List<List<Run>> compare(int rounds, Jvm plain, String main, String... arguments)
      throws Exception {
    return Rounds.run(
        1,
        rounds,
        Stream.of(plain, plain.withAgent(), plain.withOpenTelemetry(), plain.withIdleAgent())
            .<Callable<Run>>map(jvm -> () -> Run.of(jvm.process(main, arguments)))
            .toList());
  }

  private static void added(
      Table table,
      String what,
      String unit,
      List<List<Run>> runs,
      ToDoubleFunction<Run> figure,
      double target) {
    Series plain = Series.of(runs.get(0), figure);
    List<Series> added = runs.stream().map(each -> Series.of(each, figure).minus(plain)).toList();
    table.add(what, unit, added.get(1), PEER, added.get(2), target);
    table.addLimit("an agent that does nothing", unit, added.get(3), PEER, added.get(2));
  }

  /** Reads the text of a process's status file. */
  static double peakMegabytes(String status) {
    return Long.parseLong(status.replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024.0;
  }
}
