package dev.snowtag.benchmarks;

import com.example.bench.ShortJob;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.History.View;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** {@code cancel}, which reads no file, on a quiet and on a busy hour of the emulator. */
final class Cancels {
  private static final int RUNNING = 10;

  private Cancels() {}

  static void run(Table table) throws Exception {
    for (int count : List.of(1000, 100_000)) {
      try (Emulator emulator = Emulator.start()) {
        Instant now = Instant.now();
        emulator
            .history()
            .add(
                View.QUERY_HISTORY,
                IntStream.range(0, count).mapToObj(i -> query(i, now)).toList());
        String url = emulator.jdbcUrl();
        List<List<Run>> runs =
            Rounds.run(
                1,
                3,
                List.of(
                    () -> Run.of(Tools.cli("cancel --where tenant=t0 --yes --url " + url)),
                    () -> Run.of(Jvm.plain().process(ShortJob.class.getName(), url))));
        table.add(
            String.format(
                Locale.ROOT, "`snowtag cancel` among %,d queries of the last hour", count),
            "ms",
            Series.of(runs.get(0), Run::millis),
            "a one-query job",
            Series.of(runs.get(1), Run::millis),
            Table.NO_TARGET);
      }
    }
  }

  private static Map<String, Object> query(int number, Instant now) {
    Instant start = now.minusMillis(1000 + 20L * number);
    return Map.of(
        "QUERY_TEXT",
        "select * from orders where id = " + number,
        "QUERY_TAG",
        "{\"snowtag\":1,\"app\":\"shop\",\"run\":\"r\",\"caller\":\"a.Dao.find\",\"line\":9,\"tenant\":\"t%s\"}"
            .formatted(number % 2),
        "EXECUTION_STATUS",
        number < RUNNING ? "RUNNING" : "SUCCESS",
        "START_TIME",
        start,
        "END_TIME",
        number < RUNNING ? Instant.EPOCH : start.plusMillis(50));
  }
}
