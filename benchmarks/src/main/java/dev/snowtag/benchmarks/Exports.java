package dev.snowtag.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;

/** {@code snowtag cost} on CSV exports of two sizes. */
final class Exports {
  private static final String HEADER =
      "QUERY_ID,QUERY_TEXT,QUERY_TYPE,QUERY_TAG,SESSION_ID,WAREHOUSE_NAME,WAREHOUSE_SIZE,"
          + "EXECUTION_STATUS,START_TIME,END_TIME,COMPILATION_TIME,EXECUTION_TIME\n";
  private static final String ROW =
      """
      %s,"insert into sales select * from staged where day = %d",INSERT,"{""snowtag"":1,\
      ""app"":""etl-%d"",""run"":""20270102T144415Z-%06x"",""caller"":""com.acme.Db.update"",\
      ""line"":42,""via"":""Job.load < Job.main"",""trace_id"":""%032x"",""team"":""team-%d""}",\
      %d,WH_%d,Small,SUCCESS,%s,%s,40,%d
      """;

  private Exports() {}

  static void run(Table table) throws Exception {
    List<List<Usage>> runs = Rounds.run(0, 3, List.of(cost(1_000_000), cost(100_000)));
    String peer = "100,000 rows";
    Series small = Series.of(runs.get(1), Usage::seconds);
    String what = "`snowtag cost` on a CSV file of a million rows";
    table.add(what, "s", Series.of(runs.get(0), Usage::seconds), peer, small, 10);
    small = Series.of(runs.get(1), Usage::megabytes);
    table.add(
        "The same: peak memory",
        "MB",
        Series.of(runs.get(0), Usage::megabytes),
        peer,
        small,
        Table.NO_TARGET);
  }

  private static Callable<Usage> cost(int rows) throws IOException {
    Path file = write(rows);
    return () -> Usage.of(Tools.cli("cost --by team --csv " + file));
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
        out.write(
            ROW.formatted(
                new UUID(random.nextLong(), random.nextLong()),
                i % 31,
                run % 40,
                run,
                run + 1,
                run % 9,
                run,
                random.nextInt(4),
                start,
                start.plusMillis(40 + millis),
                millis));
      }
    }
    return file;
  }
}
