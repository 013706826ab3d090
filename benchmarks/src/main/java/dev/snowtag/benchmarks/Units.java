package dev.snowtag.benchmarks;

import com.example.bench.UnitWorker;
import dev.snowtag.benchmarks.Resident.Cost;
import java.nio.file.Path;
import java.util.List;

/** What the agent adds to a request or a scheduled call that sends no SQL. */
final class Units {
  private static final int PER_ROUND = 200_000;
  private static final double ALLOWED_NANOS = 100;

  private Units() {}

  static void run(Table table) throws Exception {
    Jvm spring =
        new Jvm("benchmarks/target/classes").alsoOn(Path.of(Jvm.peer("spring-boot") + "/*"));
    try (Resident plain = new Resident(spring, UnitWorker.class.getName(), "");
        Resident ours = new Resident(spring.withAgent(), UnitWorker.class.getName(), "")) {
      add(table, "CPU added to a `@Scheduled` call that sends no SQL", "scheduled", ours, plain);
      add(table, "The same for a request to the JDK's `HttpServer`", "request", ours, plain);
    }
  }

  private static void add(Table table, String what, String task, Resident ours, Resident plain)
      throws Exception {
    List<List<Cost>> costs =
        Rounds.run(15, 15, List.of(ours.task(task, PER_ROUND), plain.task(task, PER_ROUND)));
    Series added =
        Series.of(costs.get(0), Cost::threadCpu).minus(Series.of(costs.get(1), Cost::threadCpu));
    Series allowed = Series.of(costs.get(0), cost -> ALLOWED_NANOS);
    table.add(what, "ns", added.times(1e6 / PER_ROUND), "allowed", allowed, 1);
  }
}
