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

/** {@code snowtag advise} beside {@code snowtag cost}, as whole processes on one export. */
final class AdviceSpeed {
  private static final String HEADER =
      "QUERY_ID,QUERY_TEXT,QUERY_TYPE,QUERY_TAG,SESSION_ID,WAREHOUSE_NAME,WAREHOUSE_SIZE,CLUSTER_NUMBER,"
          + "EXECUTION_STATUS,START_TIME,END_TIME,COMPILATION_TIME,EXECUTION_TIME,QUEUED_OVERLOAD_TIME,"
          + "TRANSACTION_BLOCKED_TIME,ROWS_WRITTEN_TO_RESULT,ROWS_INSERTED,ROWS_UPDATED,ROWS_DELETED,"
          + "PARTITIONS_SCANNED,PARTITIONS_TOTAL,BYTES_SPILLED_TO_LOCAL_STORAGE\n";
  private static final String TAG =
      """
      "{""snowtag"":1,""app"":""etl-%d"",""run"":""20261201T000000Z-%06x"",""caller"":""com.acme.Db.send"",\
      ""line"":42,""path"":""com.acme.Job.main:%d > Step%3$d.run:17 > Db.send:42"",""version"":""4.%d"",\
      ""team"":""team-%d""}"\
      """;

  private AdviceSpeed() {}

  static void run(Table table) throws Exception {
    compare(table, 1_000, "a thousand", Table.NO_TARGET);
    compare(table, 1_000_000, "a million", 2);
  }

  private static void compare(Table table, int rows, String size, double target) throws Exception {
    Path file = write(rows);
    List<List<Run>> runs =
        Rounds.run(0, 3, List.of(cli("advise", file), cli("cost --by team", file)));
    Files.delete(file);
    table.add(
        "`snowtag advise` on an export of " + size + " rows",
        "ms",
        Series.of(runs.get(0), Run::millis),
        "`cost`",
        Series.of(runs.get(1), Run::millis),
        target);
  }

  private static Callable<Run> cli(String command, Path file) {
    return () -> Run.of(Tools.cli(command + " --csv " + file));
  }

  /** Runs of forty apps, each with twenty steps. In every fourth app one step is a loop. */
  static Path write(int rows) throws IOException {
    Path file = Path.of("benchmarks/target/advice-" + rows + ".csv");
    Random random = new Random(rows);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(HEADER);
      for (int run = 0, written = 0; written < rows; run++) {
        int app = run % 40;
        Instant start = Instant.parse("2026-12-01T00:00:00Z").plusSeconds(200L * run);
        for (int step = 0; step < 20; step++) {
          String tag = TAG.formatted(app, run, step, run / 1000, app % 9);
          boolean loops = app % 4 == 0 && step == 7;
          for (int i = loops ? 200 : 1 + step % 9; i > 0 && written++ < rows; i--) {
            boolean reads = loops || step % 2 == 0;
            int millis = loops ? 60 + random.nextInt(40) : 1500 + random.nextInt(1000);
            String sql =
                reads
                    ? "select a, b from table_" + step + " where id = " + random.nextInt(1_000_000)
                    : "insert into sales_" + step + " select * from staged where part = " + i;
            out.append(new UUID(random.nextLong(), random.nextLong()) + ",\"" + sql + "\",")
                .append((reads ? "SELECT," : "INSERT,") + tag + "," + run + ",WH_" + app % 4)
                .append(",Small,1,SUCCESS," + start + "," + start.plusMillis(40 + millis))
                .append(",40," + millis + ",0,0,1," + (reads ? 0 : 5000) + ",0,0,3,900,0\n");
            start = start.plusMillis(60 + millis);
          }
        }
      }
    }
    return file;
  }
}
