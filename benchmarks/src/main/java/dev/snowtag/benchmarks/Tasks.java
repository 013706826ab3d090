package dev.snowtag.benchmarks;

import com.example.bench.TaskWorker;
import java.util.List;

/** What {@code handoff=true} adds to a task, on the thread that submits it and on the pool's. */
final class Tasks {
  private static final String WORKER = TaskWorker.class.getName();
  private static final int PER_ROUND = 5000;

  private Tasks() {}

  static void run(Table table) throws Exception {
    List<Series> micros = Rounds.forks(3, Tasks::emptyTasks);
    Series plain = micros.get(0);
    Series peer = micros.get(1).minus(plain);
    String peerName = "OpenTelemetry agent with its executor instrumentation";
    String what = "`handoff=true`: CPU added to a task";
    table.add(what, "µs", micros.get(2).minus(plain), peerName, peer, Table.NO_TARGET);
    String querying = "The same, for a class of task that has sent a query";
    table.add(querying, "µs", micros.get(3).minus(plain), peerName, peer, Table.NO_TARGET);
  }

  private static List<Series> emptyTasks() throws Exception {
    Jvm propagating =
        Jvm.plain()
            .withOpenTelemetry(
                "-Dotel.instrumentation.executors.enabled=true",
                "-Dotel.instrumentation.opentelemetry-api.enabled=true");
    Jvm following = Jvm.plain().withAgent().with("-Dsnowtag.handoff=true");
    try (CannedServer server = new CannedServer();
        Resident plain = new Resident(Jvm.plain(), WORKER, server.jdbcUrl());
        Resident peer = new Resident(propagating, WORKER, server.jdbcUrl());
        Resident ours = new Resident(following, WORKER, server.jdbcUrl())) {
      if (peer.task("traced", 1).call().result() == 0) {
        throw new IllegalStateException("The OpenTelemetry agent carries no span to a task");
      }
      var contenders =
          List.of(
              plain.task("quiet", PER_ROUND),
              peer.task("quiet", PER_ROUND),
              ours.task("quiet", PER_ROUND),
              ours.task("querying", PER_ROUND));
      return Rounds.run(60, 21, contenders).stream()
          .map(costs -> Series.of(costs, cost -> cost.threadCpu() * 1e3 + cost.result() / 1e3))
          .map(micros -> micros.times(1.0 / PER_ROUND))
          .toList();
    }
  }
}
