package dev.snowtag.benchmarks;

import com.example.bench.JdbcWorker;
import com.example.bench.JournalQuery;
import dev.snowtag.benchmarks.Resident.Cost;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What the journal costs a job, and {@code show} and {@code check} on journals of two sizes. */
final class Journals {
  private static final Path FOLDER = Path.of("benchmarks/target/journals");
  private static final int PER_ROUND = 500;

  private static final String REQUEST =
      """
      "n":%s,"start_ms":%s,"session":"%s","user":"SVC","tag":"{\\"snowtag\\":1,\\"app\\":\\"shop\\",\
      \\"run\\":\\"r\\",\\"caller\\":\\"com.acme.db.Db.query\\",\\"line\\":42,\
      \\"via\\":\\"Dao%s.find < Job.load\\",\\"path\\":\\"com.acme.Job.main:12 > Job.load:%s > \
      Dao%s.find:31 > com.acme.db.Db.query:42\\",\\"team\\":\\"finance\\"}",\
      "sql":"select id, name, amount from table_%s where day = ? and region in (?, ?)"\
      """;
  private static final String OUTCOME =
      """
      ,"query_id":"%s","outcome":"ok","end_ms":%s,"hash":"%016x","statement_type":4096,\
      "rows_returned":3,"warehouse":"WH","role":"LOADER","database":"SHOP","schema":"SALES"\
      """;

  private Journals() {}

  static void write(Table table) throws Exception {
    List<Series> micros = Rounds.forks(2, Journals::statements);
    Series added = micros.get(0).minus(micros.get(1));
    Series allowed = Series.of(added.values(), any -> 5);
    table.add(
        "A journal's CPU on the job's thread, per statement", "µs", added, "allowed", allowed, 1);
  }

  static void read(Table table) throws Exception {
    read(table, 5_000, 1, 7, 2);
    read(table, 1_000_000, 0, 1, Table.NO_TARGET);
  }

  private static List<Series> statements() throws Exception {
    String worker = JdbcWorker.class.getName();
    Path written = Files.createDirectories(FOLDER.resolve("written"));
    Jvm tagged = Jvm.plain().withAgent();
    try (CannedServer server = new CannedServer();
        Resident with =
            new Resident(tagged.with("-Dsnowtag.journal=" + written), worker, server.jdbcUrl());
        Resident without = new Resident(tagged, worker, server.jdbcUrl())) {
      return Rounds.run(
              80, 30, List.of(with.task("select", PER_ROUND), without.task("select", PER_ROUND)))
          .stream()
          .map(costs -> Series.of(costs, Cost::threadCpu).times(1000.0 / PER_ROUND))
          .toList();
    } finally {
      try (Stream<Path> files = Files.list(written)) {
        files.forEach(file -> file.toFile().delete());
      }
    }
  }

  private static void read(Table table, int queries, int warmUps, int rounds, double target)
      throws Exception {
    Path file = journal(queries);
    String check = "check --journal " + file + " --baseline " + FOLDER.resolve("queries.txt");
    Run.of(Tools.cli(check + " --update"));
    List<Callable<Usage>> contenders =
        List.of(
            () -> Usage.of(Jvm.withDuckDb().process(JournalQuery.class.getName(), file.toString())),
            () -> Usage.of(Tools.cli("show r --journal " + file)),
            () -> Usage.of(Tools.cli(check)));
    List<List<Usage>> runs = Rounds.run(warmUps, rounds, contenders);
    Series peer = Series.of(runs.get(0), Usage::seconds);
    for (int i = 1; i < runs.size(); i++) {
      String what =
          String.format(
              Locale.ROOT,
              "`snowtag %s` on a journal of %,d queries",
              i == 1 ? "show" : "check",
              queries);
      table.add(
          what, "s", Series.of(runs.get(i), Usage::seconds), "one DuckDB query", peer, target);
      if (Double.isNaN(target)) {
        Series memory = Series.of(runs.get(i), Usage::megabytes);
        table.add(
            "The same: peak memory",
            "MB",
            memory,
            "allowed",
            Series.of(runs.get(i), any -> 1024),
            1);
      }
    }
    Files.delete(file);
  }

  /** Forty sites behind one helper. Half of the queries ran long enough to have a start record. */
  private static Path journal(int queries) throws IOException {
    Path file = Files.createDirectories(FOLDER).resolve(queries + ".jsonl");
    Random random = new Random(queries);
    long now = 1_798_761_600_000L;
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(
          "{\"type\":\"journal\",\"format\":1,\"app\":\"shop\",\"run\":\"r\",\"start_ms\":"
              + now
              + "}\n");
      for (int n = 1; n <= queries; n++) {
        int site = random.nextInt(40);
        now += random.nextInt(10);
        String request = REQUEST.formatted(n, now, n % 8, site, 20 + site, site, site);
        if (random.nextBoolean()) {
          out.write("{\"type\":\"start\"," + request + "}\n");
        }
        UUID id = new UUID(random.nextLong(), random.nextLong());
        String outcome = OUTCOME.formatted(id, now + random.nextInt(40), random.nextLong());
        out.write("{\"type\":\"query\"," + request + outcome + "}\n");
      }
      out.write("{\"type\":\"end\",\"how\":\"return\",\"end_ms\":" + now + ",\"dropped\":0}\n");
    }
    return file;
  }
}
