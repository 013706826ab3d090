package dev.snowtag.benchmarks;

import static java.util.Objects.requireNonNull;

import com.example.bench.OneDuckQuery;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;

/** Commands on CSV exports, as whole processes, beside one DuckDB query on the same file. */
final class Exports {
  private static final String HEADER =
      "QUERY_ID,QUERY_TEXT,QUERY_TYPE,QUERY_TAG,SESSION_ID,WAREHOUSE_NAME,WAREHOUSE_SIZE,"
          + "EXECUTION_STATUS,START_TIME,END_TIME,COMPILATION_TIME,EXECUTION_TIME\n";
  private static final String COST = "cost --by team";
  private static final String RUN = "20270102T144415Z-100007";
  private static final String PEER = "one DuckDB query";
  private static final List<String> OTHERS =
      List.of(
          "trace " + traceId("100007"),
          "queries --table staged --slowest 10",
          "now",
          "diff " + RUN + " latest",
          "coverage",
          "export");

  private Exports() {}

  static void run(Table table) throws Exception {
    Series costOfAMillion = null;
    for (int rows : List.of(1000, 1_000_000)) {
      Path file = write(rows);
      for (String command : List.of(COST, "runs", "show " + RUN)) {
        List<List<Usage>> turns =
            Rounds.run(
                1, rows == 1000 ? 7 : 3, List.of(snowtag(command, file), duckDb(command, file)));
        Series seconds = Series.of(turns.get(0), Usage::seconds);
        table.add(
            title(command, rows),
            "s",
            seconds,
            PEER,
            Series.of(turns.get(1), Usage::seconds),
            rows == 1000 ? 2 : 3);
        if (rows > 1000) {
          Series peak = Series.of(turns.get(0), Usage::megabytes);
          table.add(
              "The same: peak memory",
              "MB",
              peak,
              "the limit",
              Series.of(peak.values(), any -> 1000),
              1);
          costOfAMillion = command.equals(COST) ? seconds : costOfAMillion;
        }
      }
      others(table, file, rows);
      Files.delete(file);
    }
    Path large = write(10_000_000);
    table.add(
        "`snowtag cost` on 10,000,000 rows, once",
        "s",
        new Series(List.of(snowtag(COST, large).call().seconds())),
        "1,000,000 rows",
        new Series(List.of(requireNonNull(costOfAMillion).median())),
        12);
    Files.delete(large);
  }

  /** The commands that no one query resembles stand beside the one that lists the runs. */
  private static void others(Table table, Path file, int rows) throws Exception {
    List<Callable<Usage>> contenders = new ArrayList<>(List.of(duckDb("runs", file)));
    OTHERS.forEach(command -> contenders.add(snowtag(command, file)));
    List<List<Usage>> turns = Rounds.run(0, rows == 1000 ? 3 : 1, contenders);
    for (int i = 1; i < turns.size(); i++) {
      table.add(
          title(OTHERS.get(i - 1), rows),
          "s",
          Series.of(turns.get(i), Usage::seconds),
          PEER,
          Series.of(turns.get(0), Usage::seconds),
          Table.NO_TARGET);
    }
  }

  private static String title(String command, int rows) {
    return String.format(
        Locale.ROOT, "`snowtag %s` on %,d rows of CSV", command.split(" ", 2)[0], rows);
  }

  private static Callable<Usage> snowtag(String command, Path file) {
    return () -> Usage.of(Tools.cli(command + " --csv " + file));
  }

  /** It neither shares time among queries, nor finds parents, sites, repeats or retries. */
  private static Callable<Usage> duckDb(String command, Path file) {
    String sql =
        switch (command) {
          case COST ->
              "SELECT query_tag->>'team', count(*), sum(execution_time) / 3600000 * 2 FROM '%s' GROUP BY 1 ORDER BY 3 DESC";
          case "runs" ->
              """
              SELECT query_tag->>'run', query_tag->>'app', min(start_time), max(end_time), count(*),
                count(*) FILTER (execution_status = 'FAIL')
              FROM '%s' GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 50
              """;
          default ->
              """
              SELECT start_time, execution_time, execution_status, query_tag->>'caller', query_text
              FROM '%s' WHERE (query_tag->>'run') = '\
              """
                  + RUN
                  + "' ORDER BY start_time";
        };
    return () ->
        Usage.of(
            Jvm.withDuckDb()
                .process(OneDuckQuery.class.getName(), sql.replace("%s", file.toString())));
  }

  /** Queries of up to five seconds that overlap on four warehouses. */
  private static Path write(int rows) throws IOException {
    Path file = Path.of("benchmarks/target/history-" + rows + ".csv");
    Random random = new Random(rows);
    Instant start = Instant.parse("2026-12-01T00:00:00Z");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(HEADER);
      for (int i = 0; i < rows; i++) {
        start = start.plusMillis(random.nextInt(500));
        int millis = random.nextInt(5000);
        int run = i / 50;
        out.write(new UUID(random.nextLong(), random.nextLong()).toString());
        out.write(",insert into sales select * from staged where day = " + i % 31 + ",INSERT,");
        out.write('"' + tag(run).replace("'", "\"\"") + '"');
        out.write("," + run + ",WH_" + random.nextInt(4) + ",Small,SUCCESS,");
        out.write(start + "," + start.plusMillis(40 + millis) + ",40," + millis + "\n");
      }
    }
    return file;
  }

  private static String tag(int run) {
    String id = Integer.toHexString(0x100000 + run);
    return ("{'snowtag':1,'app':'etl-" + run % 40 + "','run':'20270102T144415Z-" + id)
        + "','caller':'com.acme.Db.update','line':42,'via':'Job.load < Job.main',"
        + ("'trace_id':'" + traceId(id) + "','team':'team-" + run % 9 + "'}");
  }

  private static String traceId(String run) {
    return run.repeat(6).substring(4);
  }
}
