package dev.snowtag.benchmarks;

import com.example.bench.HollowWorker;
import dev.snowtag.benchmarks.Resident.Cost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a file of a hundred rules adds to a statement, of which three fit it. */
final class Limits {
  private static final Path FILE = Path.of("benchmarks/target/limits.properties");
  private static final int PER_ROUND = 10_000;

  private Limits() {}

  static void run(Table table) throws Exception {
    StringBuilder rules =
        new StringBuilder(
            """
            exports.when.step=GET /exports/*
            exports.timeout=30s
            exports.max_concurrent=4
            loops.max_queries=500
            """);
    for (int i = 0; i < 50; i++) {
      rules.append("t%1$s.when.tenant=t%1$s\nt%1$s.max_queries=100\n".formatted(i));
    }
    for (int i = 0; i < 24; i++) {
      rules.append("m%1$s.when.method=*.Reports%1$s.*\nm%1$s.block=true\n".formatted(i));
      rules.append("s%1$s.when.step=* /admin%1$s/*\ns%1$s.timeout=5s\n".formatted(i));
    }
    Files.writeString(FILE, rules);
    List<Series> micros = Rounds.forks(3, Limits::statements);
    Series added = micros.get(0).minus(micros.get(1));
    Series allowed = Series.of(added.values(), any -> 1);
    table.add("CPU that 100 limits add to a statement", "µs", added, "allowed", allowed, 1);
  }

  private static List<Series> statements() throws Exception {
    String worker = HollowWorker.class.getName();
    Jvm tagged = Jvm.withHollowDriver().withAgent();
    try (Resident with = new Resident(tagged.with("-Dsnowtag.limits=" + FILE), worker, "");
        Resident without = new Resident(tagged, worker, "")) {
      if (with.task("requests", 10).call().result() != 10) {
        throw new IllegalStateException("The limits are not in force");
      }
      return Rounds.run(
              40,
              15,
              List.of(with.task("requests", PER_ROUND), without.task("requests", PER_ROUND)))
          .stream()
          .map(costs -> Series.of(costs, Cost::threadCpu).times(1000.0 / PER_ROUND))
          .toList();
    }
  }
}
