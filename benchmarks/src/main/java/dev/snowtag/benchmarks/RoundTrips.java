package dev.snowtag.benchmarks;

import com.example.bench.JdbcWorker;
import dev.snowtag.benchmarks.Resident.Cost;
import dev.snowtag.emulator.Emulator;
import java.time.Duration;
import java.util.List;

/** A new JVM's first thousand short statements, over a network with 20 ms a round trip. */
final class RoundTrips {
  private static final int PER_TURN = 10;
  private static final int TURNS = 100;

  private RoundTrips() {}

  static void run(Table table) throws Exception {
    String what = "1,000 short statements at 20 ms a round trip";
    List<Series> seconds = Rounds.forks(3, () -> beside("select"));
    table.add(what, "s", seconds.get(0), "untagged", seconds.get(1), 1.01);
    seconds = beside("select-alter-session");
    table.add("The same", "s", seconds.get(0), "`ALTER SESSION`", seconds.get(1), Table.NO_TARGET);
  }

  /** The whole time with the agent, and that of the task without it. */
  private static List<Series> beside(String task) throws Exception {
    String worker = JdbcWorker.class.getName();
    try (Emulator emulator = Emulator.builder().delay(Duration.ofMillis(20)).start();
        Resident ours = new Resident(Jvm.plain().withAgent(), worker, emulator.jdbcUrl());
        Resident other = new Resident(Jvm.plain(), worker, emulator.jdbcUrl())) {
      // One turn goes uncounted: it has the look-up, and what start-up measures.
      return Rounds.run(
              1, TURNS, List.of(ours.task("select", PER_TURN), other.task(task, PER_TURN)))
          .stream()
          .map(costs -> new Series(List.of(costs.stream().mapToDouble(Cost::wall).sum() / 1000)))
          .toList();
    }
  }
}
