package dev.snowtag.benchmarks;

import com.example.bench.Framework;
import com.example.bench.JdbcWorker;
import dev.snowtag.benchmarks.Resident.Cost;
import dev.snowtag.emulator.Emulator;
import java.io.IOException;
import java.util.List;

/** The CPU time of the job's own thread, for each statement. */
final class Statements {
  private static final String WORKER = JdbcWorker.class.getName();
  private static final int PER_ROUND = 500;

  /** The JIT needs about 40,000 statements to settle. */
  private static final int WARM_UPS = 100;

  private Statements() {}

  static void run(Table table) throws Exception {
    List<Series> micros = Rounds.forks(3, Statements::shortStatements);
    Series plain = micros.get(0);
    Series byHand = micros.get(1);
    Series ours = micros.get(2);
    Series peer = micros.get(3).minus(plain);
    String peerName = "OpenTelemetry agent with SQL comments, above untagged";
    String what =
        "CPU per statement at depth 100 and under 40 framework frames, above the same tag set by hand";
    table.add(what, "µs", ours.minus(byHand), peerName, peer, 0.7);
    Series walk = micros.get(4).minus(byHand);
    table.addLimit("`new Throwable()`, with nothing read from it", "µs", walk, peerName, peer);
    table.add("CPU per statement, in all", "µs", ours, "untagged", plain, Table.NO_TARGET);
    try (CannedServer server = new CannedServer()) {
      besidePlain(table, "CPU for a megabyte of SQL", "megabyte", 1, server.jdbcUrl());
    }
    try (Emulator emulator = Emulator.start()) {
      besidePlain(table, "CPU for a batch of 100,000 rows", "batch", 100_000, emulator.jdbcUrl());
    }
  }

  /** A JVM for each contender, so that each gets the same warm-up. */
  private static List<Series> shortStatements() throws Exception {
    try (CannedServer server = new CannedServer();
        Resident ours = new Resident(skippingFramework(), WORKER, server.jdbcUrl());
        Resident plain = new Resident(Jvm.plain(), WORKER, server.jdbcUrl());
        Resident byHand = new Resident(withTagOf(ours, server), WORKER, server.jdbcUrl());
        Resident walking = new Resident(withTagOf(ours, server), WORKER, server.jdbcUrl());
        Resident peer = new Resident(commenting(server), WORKER, server.jdbcUrl())) {
      peer.task("select", 1).call();
      if (!server.lastSql.contains("traceparent")) {
        throw new IllegalStateException("The OpenTelemetry agent adds no SQL comment");
      }
      var contenders =
          List.of(
              plain.task("deep", PER_ROUND),
              byHand.task("deep-hand-tagged", PER_ROUND),
              ours.task("deep", PER_ROUND),
              peer.task("deep", PER_ROUND),
              walking.task("deep-hand-tagged-after-throwable", PER_ROUND));
      return Rounds.run(WARM_UPS, 15, contenders).stream()
          .map(costs -> Series.of(costs, Cost::threadCpu).times(1000.0 / PER_ROUND))
          .toList();
    }
  }

  private static Jvm skippingFramework() {
    return Jvm.plain().withAgent().with("-Dsnowtag.skip=" + Framework.class.getName());
  }

  private static Jvm withTagOf(Resident tagged, CannedServer server) throws Exception {
    tagged.task("deep", 1).call();
    if (!server.lastTag.contains("\"path\"") || !server.lastTag.contains("\"step_id\"")) {
      throw new IllegalStateException("The agent sets no tag with a path and a unit");
    }
    return Jvm.plain().with("-Dtag=" + server.lastTag);
  }

  /** With no exporter it would make no spans, and so no comments. Another thread exports them. */
  private static Jvm commenting(CannedServer server) throws IOException {
    return Jvm.plain()
        .withOpenTelemetry(
            "-Dotel.instrumentation.jdbc.experimental.sqlcommenter.enabled=true",
            "-Dotel.instrumentation.opentelemetry-api.enabled=true",
            "-Dotel.traces.exporter=otlp",
            "-Dotel.exporter.otlp.endpoint=http://" + server.address());
  }

  private static void besidePlain(Table table, String what, String task, int size, String url)
      throws Exception {
    Jvm jvm = Jvm.plain().withSteadyHeap();
    try (Resident ours = new Resident(jvm.withAgent(), WORKER, url);
        Resident plain = new Resident(jvm, WORKER, url)) {
      List<List<Cost>> costs =
          Rounds.run(10, 15, List.of(ours.task(task, size), plain.task(task, size)));
      Series tagged = Series.of(costs.get(0), Cost::threadCpu);
      Series untagged = Series.of(costs.get(1), Cost::threadCpu);
      table.add(what, "ms", tagged, "untagged", untagged, Table.NO_TARGET);
    }
  }
}
