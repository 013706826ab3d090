package dev.snowtag.cli.workloads;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Each waste in its plain forms, and the healthy work that looks most like it. */
public final class Textbook {
  public static final Map<String, Consumer<Workload>> CASES = new LinkedHashMap<>();

  private static final String SITE = "Dao.work:18";
  private static final String PATH = "Job.main:5 > Job.load:11 > " + SITE;
  private static final String OTHER = "Job.main:5 > Job.load:9 > Dao.other:40";

  static {
    lookUps();
    changes();
    repeats();
    connections();
    heavyQueries();
    waits();
    regressions();
  }

  private Textbook() {}

  private static void lookUps() {
    loop("literals", "n-plus-one", (job, i) -> small(job, "select * from t where id = " + i));
    loop("binds", "n-plus-one", (job, i) -> small(job, "select * from t where id = ?"));
    loop(
        "slow-loop",
        "n-plus-one",
        (job, i) -> small(job.pause(1500), "select a from t where b = " + i));
    loop(
        "trace-a-statement",
        "n-plus-one",
        (job, i) -> small(job.newTrace(), "select * from t where id = ?"));
    loop(
        "remark",
        "n-plus-one",
        (job, i) -> small(job, "-- the cart's items\nselect * from items where cart = ?"));
    loop(
        "status-list",
        "n-plus-one",
        (job, i) -> small(job, "select a from t where s in (1, 2) and b = ?"));
    loop(
        "tuples",
        null,
        (job, i) ->
            small(job, "select a from t where (b, c) in (" + "(?,?),".repeat(24) + "(?,?))"));
    loop(
        "ors",
        null,
        (job, i) ->
            small(
                job, "select a from t where " + "(b=? and c=?) or ".repeat(24) + "(b=? and c=?)"));
    loop("few-keys", null, (job, i) -> small(job, "select a from t where b in (?, ?, ?, ?, ?)"));
    service("loop-in-request", "n-plus-one", 12);
    service("look-up-a-request", null, 1);
    loop("tables", null, (job, i) -> small(job, "select count(*) from t" + i + " where a = 1"));
    loop("named-tables", null, (job, i) -> small(job, "select a from identifier('t" + i + "')"));
    loop("quoted", null, (job, i) -> small(job, "select a from \"T " + i + "\" where b = 1"));
    loop("pool-checks", null, (job, i) -> small(job, "select 1"));
    loop(
        "failures", null, (job, i) -> job.at(PATH, "select a from t where b = ?").fails().takes(9));
    loop(
        "pages",
        null,
        (job, i) ->
            job.at(PATH, "select * from t where id > ? order by id limit 50").rows(50).takes(90));
    loop(
        "chunks",
        null,
        (job, i) ->
            job.at(PATH, "select * from t where id in (" + "?, ".repeat(99) + "?)")
                .rows(3)
                .takes(90));
    loop(
        "heavy-parts",
        null,
        (job, i) -> job.at(PATH, "select sum(a) from t where day = ?").rows(1).takes(20_000));
    add(
        "untraced-service",
        null,
        w -> {
          Client server = w.run("a", 0);
          for (int i = 0; i < 300; i++) {
            server.pause((long) (-900 * Math.log(w.random.nextDouble())));
            server.at("Api.get:3 > " + SITE, "select a from t where b = " + i).rows(1).takes(60);
          }
        });
  }

  private static void changes() {
    loop("inserts", "row-by-row", (job, i) -> small(job, "insert into t values (" + i + ", 'a')"));
    loop("updates", "row-by-row", (job, i) -> small(job, "update t set a = ? where id = ?"));
    loop(
        "commits",
        "row-by-row",
        (job, i) -> {
          small(job, "delete from t where id = ?");
          job.at(OTHER, "commit").takes(40);
        });
    CASES.compute(
        "commits", (name, rows) -> rows.andThen(w -> w.plant("commit-per-row", "Dao.other:40")));
    loop(
        "batches", null, (job, i) -> job.at(PATH, "insert into t values (?)").rows(500).takes(300));
    loop(
        "checkpoints",
        null,
        (job, i) -> {
          job.at(OTHER, "insert into t values (?, ?)").rows(1000).takes(400);
          small(job, "update steps set done = ? where id = ?");
          job.at("Job.main:5 > Job.load:12", "commit").takes(40);
        });
  }

  private static void repeats() {
    loop("same-text", "repeated-query", (job, i) -> small(job, "select * from t where id = 7"));
    loop(
        "polling", "repeated-query", (job, i) -> small(job.pause(30_000), "select max(at) from t"));
    loop(
        "hourly", "keeps-awake", (job, i) -> small(job.pause(3_600_000), "select * from settings"));
    loop("bound-polling", null, (job, i) -> small(job.pause(2000), "select a from t where id = ?"));
    loop("random", null, (job, i) -> small(job, "select * from t order by random() limit 1"));
    loop(
        "read-after-write",
        null,
        (job, i) -> {
          job.at(OTHER, "delete from t" + i + " where old").rows(20).takes(200);
          small(job, "select count(*) from everything");
        });
  }

  private static void connections() {
    loop(
        "logins", "connection-per-query", (job, i) -> small(job.logIn(400), "select a from t" + i));
    loop("rare-logins", null, (job, i) -> small(job.logIn(200_000), "select a from t" + i));
    loop("threads", null, (job, i) -> job.fork().at(PATH, "copy into t" + i).rows(900).takes(9000));
  }

  private static void heavyQueries() {
    String search = "select * from events where upper(id) = 'A'";
    once(
        "remote",
        "spill",
        job -> job.at(PATH, "select * from t order by a").spills(90_000, 30_000).takes(600_000));
    once(
        "little-spill",
        null,
        job -> job.at(PATH, "select * from t order by a").spills(40, 0).takes(60_000));
    once(
        "needle",
        "full-scan",
        job -> job.at(PATH, search).rows(2).scans(9900, 10_000).takes(50_000));
    once("pruned", null, job -> job.at(PATH, search).rows(2).scans(300, 10_000).takes(50_000));
    once("small-table", null, job -> job.at(PATH, search).rows(2).scans(8, 8).takes(50_000));
    once(
        "summary",
        null,
        job ->
            job.at(PATH, "select a, sum(b) from t where c > 0 group by a")
                .rows(5)
                .scans(900, 900)
                .takes(50_000));
  }

  private static void waits() {
    once(
        "crowded",
        "queueing",
        job -> {
          job.fork().at(OTHER, "insert into big select * from s").rows(9000).takes(100_000);
          job.pause(1000).at(PATH, "select * from t").rows(9).queues(90_000).takes(2000);
        });
    once(
        "locked",
        "lock-wait",
        job -> {
          job.fork().at(OTHER, "update stock set a = 0").rows(9000).takes(61_000);
          job.pause(1000).at(PATH, "delete from stock").rows(9).isBlocked(60_000).takes(900);
        });
    once("resuming", null, job -> job.at(PATH, "select * from t").resumes(40_000).takes(2000));
    once("brief-queue", null, job -> job.at(PATH, "select * from t").queues(12_000).takes(900_000));
  }

  private static void regressions() {
    runs("slower", "regression", 10, 11, 10, 9, 35, 33, 36);
    runs("steady", null, 10, 13, 9, 12, 14, 10, 13);
    runs("one-bad-day", null, 10, 11, 10, 9, 60, 10, 11);
    runs("growing", null, 10, 13, 17, 21, 26, 32, 39);
    runs("heavy-at-times", null, 10, 50, 10, 10, 50, 10, 50);
    add(
        "dearer",
        "regression",
        w ->
            times(
                6,
                day ->
                    w.run("day" + day, day * 12)
                        .version(day < 4 ? "1" : "2")
                        .size(day < 4 ? "Small" : "X-Large")
                        .at(PATH, "merge into t using s")
                        .rows(900)
                        .takes(120_000)));
    add(
        "longer-uptime",
        null,
        w ->
            times(
                6,
                day -> {
                  Client server = w.run("day" + day, day * 12).version("1." + day);
                  times(
                      day < 3 ? 10 : 60,
                      i -> {
                        small(server.newTrace().pause(9000), "select a from t where b = " + i);
                        server.at(OTHER, "select c from u where d = " + i).rows(1).takes(200);
                      });
                }));
  }

  private interface Turn {
    void take(Client job, int number);
  }

  private static void small(Client job, String sql) {
    job.at(PATH, sql).rows(1).takes(100);
  }

  private static void loop(String name, String kind, Turn turn) {
    once(
        name,
        kind,
        job -> {
          job.at("Job.main:5 > Job.load:8 > Dao.ids:7", "select id from work").rows(60).takes(300);
          times(60, i -> turn.take(job, i));
        });
  }

  private static void service(String name, String kind, int lookUps) {
    once(
        name,
        kind,
        server ->
            times(
                120 / lookUps,
                request -> {
                  server.newTrace();
                  times(
                      lookUps,
                      i ->
                          server
                              .at("Api.get:3 > " + SITE, "select a from t where b = ?")
                              .rows(1)
                              .takes(60));
                }));
  }

  /** A run every twelve hours. The fifth has a new version, in which the site's line has moved. */
  private static void runs(String name, String kind, int... seconds) {
    add(
        name,
        kind,
        w ->
            times(
                seconds.length,
                day ->
                    w.run("day" + day, day * 12)
                        .version(day < 4 ? "4.11" : "4.12")
                        .at(day < 4 ? PATH + "0" : PATH, "merge into t using s")
                        .rows(900)
                        .takes(seconds[day] * 1000L)));
  }

  private static void once(String name, String kind, Consumer<Client> job) {
    add(name, kind, w -> job.accept(w.run("a", 0)));
  }

  private static void add(String name, String kind, Consumer<Workload> work) {
    CASES.put(name, kind == null ? work : work.andThen(w -> w.plant(kind, SITE)));
  }

  private static void times(int count, IntConsumer action) {
    IntStream.range(0, count).forEach(action);
  }
}
