package dev.snowtag.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;

/** Made-up exports of query history. */
enum Export {
  /** Queries of up to five seconds that overlap on four warehouses. */
  CROWDED(1_000_000, Export::crowded),
  /** The same, within the 500,000 queries that a report may hold. */
  LISTED(400_000, Export::crowded),
  /** Runs of forty apps, each with twenty steps. In every fourth app one step is a loop. */
  JOBS(1_000_000, Export::jobs),
  /** Requests to thirty endpoints, of which every fifth has a loop. */
  SERVICE(1_000_000, Export::service),
  /** Each query has a path of its own, of forty frames, to one of 200 sites and a helper. */
  PATHS(100_000, Export::paths);

  static final int SMALL = 1000;
  static final String RUN = "20270102T144415Z-100007";
  static final String TRACE = traceId("100007");

  private static final Instant START = Instant.parse("2026-12-01T00:00:00Z");

  private static final String HEADER =
      "QUERY_ID,QUERY_TEXT,QUERY_TYPE,QUERY_TAG,SESSION_ID,WAREHOUSE_NAME,WAREHOUSE_SIZE,"
          + "EXECUTION_STATUS,START_TIME,END_TIME,COMPILATION_TIME,EXECUTION_TIME";

  /** What the rules of advice read besides. */
  private static final String DETAILS =
      ",CLUSTER_NUMBER,QUEUED_OVERLOAD_TIME,TRANSACTION_BLOCKED_TIME,ROWS_WRITTEN_TO_RESULT,"
          + "ROWS_INSERTED,ROWS_UPDATED,ROWS_DELETED,PARTITIONS_SCANNED,PARTITIONS_TOTAL,"
          + "BYTES_SPILLED_TO_LOCAL_STORAGE";

  private interface Author {
    /** Writes the rows of one run, request or query. */
    void write(Rows rows, int number) throws IOException;
  }

  final int large;

  @SuppressWarnings("ImmutableEnumChecker") // A static method.
  private final Author author;

  Export(int large, Author author) {
    this.large = large;
    this.author = author;
  }

  Path write(int count) throws IOException {
    Path file =
        Path.of("benchmarks/target", name().toLowerCase(Locale.ROOT) + "-" + count + ".csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      Rows rows = new Rows(out, count, this != CROWDED && this != LISTED);
      for (int number = 0; rows.left > 0; number++) {
        author.write(rows, number);
      }
    }
    return file;
  }

  private static void crowded(Rows rows, int number) throws IOException {
    int run = number / 50;
    String id = Integer.toHexString(0x100000 + run);
    rows.start = rows.start.plusMillis(rows.random.nextInt(500));
    rows.add(
        "insert into sales select * from staged where day = " + number % 31,
        ("'app':'etl-" + run % 40 + "','run':'20270102T144415Z-" + id)
            + "','caller':'com.acme.Db.update','line':42,'via':'Job.load < Job.main',"
            + ("'trace_id':'" + traceId(id) + "','team':'team-" + run % 9 + "'"),
        run,
        rows.random.nextInt(4),
        rows.random.nextInt(5000));
  }

  private static void jobs(Rows rows, int run) throws IOException {
    int app = run % 40;
    rows.start = START.plusSeconds(200L * run);
    for (int step = 0; step < 20; step++) {
      String keys =
          String.format(
              Locale.ROOT,
              "'app':'etl-%d','run':'20261201T000000Z-%06x','caller':'com.acme.Db.send','line':42,"
                  + "'path':'com.acme.Job.main:%d > Step%3$d.run:17 > Db.send:42','version':'4.%d','team':'team-%d'",
              app,
              run,
              step,
              run / 1000,
              app % 9);
      boolean loops = app % 4 == 0 && step == 7;
      for (int i = loops ? 200 : 1 + step % 9; i > 0; i--) {
        int millis = loops ? 60 + rows.random.nextInt(40) : 1500 + rows.random.nextInt(1000);
        String sql =
            loops || step % 2 == 0
                ? rows.lookUp(step)
                : "insert into sales_" + step + " select * from staged where part = " + i;
        rows.add(sql, keys, run, app % 4, millis);
        rows.start = rows.start.plusMillis(60 + millis);
      }
    }
  }

  private static void service(Rows rows, int request) throws IOException {
    int route = rows.random.nextInt(30);
    rows.start = START.plusMillis(400L * request);
    for (int i = route % 5 == 0 ? 12 : 2; i > 0; i--) {
      int table = i == 1 ? route : 30 + route;
      String keys =
          String.format(
              Locale.ROOT,
              "'app':'shop','run':'20261201T000000Z-%06x','caller':'com.acme.Dao%d.find','line':9,"
                  + "'path':'com.acme.Route%d.get:20 > Dao%2$d.find:9','step':'GET /things/%3$d/{id}',"
                  + "'step_id':'%016x','jvm':'web-1:7','tenant':'tenant-%d'",
              request / 50_000,
              table,
              route,
              request,
              request % 200);
      int millis = 30 + rows.random.nextInt(90);
      rows.add(rows.lookUp(table), keys, request % 16, 0, millis);
      rows.start = rows.start.plusMillis(45 + millis);
    }
  }

  private static void paths(Rows rows, int number) throws IOException {
    StringBuilder path = new StringBuilder("com.acme.Job.main:1");
    for (int depth = 1; depth < 38; depth++) {
      path.append(" > Layer").append(depth).append(".call:").append(1 + rows.random.nextInt(4));
    }
    int site = rows.random.nextInt(200);
    path.append(" > Dao").append(site).append(".find:9");
    rows.start = rows.start.plusMillis(200);
    rows.add(
        rows.lookUp(site),
        "'app':'deep','run':'r','caller':'com.acme.Db.send','line':42,'path':'"
            + path
            + " > Db.send:42','team':'one'",
        number % 8,
        0,
        100);
  }

  private static String traceId(String run) {
    return run.repeat(6).substring(4);
  }

  private static final class Rows {
    private final Writer out;
    private final boolean detailed;
    private final Random random;
    private Instant start = START;
    private int left;

    Rows(Writer out, int count, boolean detailed) throws IOException {
      this.out = out;
      this.detailed = detailed;
      random = new Random(count);
      left = count;
      out.write(HEADER + (detailed ? DETAILS : "") + "\n");
    }

    String lookUp(int table) {
      return "select a, b from table_" + table + " where id = " + random.nextInt(1_000_000);
    }

    /**
     * @param keys the members of its tag, in single quotes
     */
    void add(String sql, String keys, int session, int warehouse, int millis) throws IOException {
      if (left-- <= 0) {
        return;
      }
      boolean reads = sql.startsWith("select");
      out.append(new UUID(random.nextLong(), random.nextLong()) + ",\"" + sql + "\",")
          .append(reads ? "SELECT," : "INSERT,")
          .append(("\"{'snowtag':1," + keys + "}\",").replace("'", "\"\""))
          .append(session + ",WH_" + warehouse + ",Small,SUCCESS,")
          .append(start + "," + start.plusMillis(40 + millis) + ",40," + millis)
          .append(detailed ? ",1,0,0,1," + (reads ? 0 : 5000) + ",0,0,3,900,0\n" : "\n");
    }
  }
}
