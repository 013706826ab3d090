package dev.snowtag.cli.workloads;

import static dev.snowtag.cli.workloads.Step.times;

import java.util.List;
import java.util.function.Consumer;

/** Work that no reviewer would change, though much of it looks like a waste from afar. */
final class HealthySteps {
  static final List<Step.Maker> ALL =
      List.of(
          HealthySteps::tableByTable,
          HealthySteps::pages,
          HealthySteps::keyLists,
          HealthySteps::chunks,
          HealthySteps::manyRowInserts,
          HealthySteps::backfill,
          HealthySteps::shortLoop,
          HealthySteps::awaitsATask,
          HealthySteps::requests,
          HealthySteps::heartbeat,
          HealthySteps::tailsATable,
          HealthySteps::parallelLoad,
          HealthySteps::summaries,
          HealthySteps::moodyMerge,
          HealthySteps::migrations,
          HealthySteps::drainsAQueue);

  private HealthySteps() {}

  private static Consumer<Client> tableByTable(Step s) {
    int tables = s.w.between(45, 120);
    String sql =
        s.w.oneOf(
            "SELECT MAX(ts) FROM part_%d WHERE src = 'erp'",
            "select count(*) from \"T %d\" where ok = true",
            "select n from table('raw.t%d') where k = 1",
            "delete from shard%d where id = 5");
    return job ->
        times(tables, i -> job.at(s.main("inspect"), sql.formatted(i)).rows(1).takes(s.about(150)));
  }

  private static Consumer<Client> pages(Step s) {
    int size = s.w.oneOf(20, 100, 5000);
    String sql =
        "select * from "
            + s.table
            + s.w.oneOf(
                " where org = ? order by id limit ? offset ?",
                " where org = ? and id > ? order by id fetch first 100 rows only",
                " where org = ? and id between ? and ?");
    int rows = sql.contains("between") ? 5000 : size;
    return job ->
        times(s.w.between(60, 80), i -> job.at(s.main("page"), sql).rows(rows).takes(s.about(250)));
  }

  private static Consumer<Client> keyLists(Step s) {
    int keys = s.w.oneOf(50, 500);
    String sql = "select * from " + s.table + " where id IN (" + "?,".repeat(keys - 1) + "?)";
    return job ->
        times(60, i -> job.at(s.main("fetch"), sql).rows(s.w.between(0, keys)).takes(s.about(300)));
  }

  private static Consumer<Client> chunks(Step s) {
    int size = s.w.oneOf(25, 100, 1000, 20_000);
    return job ->
        times(
            70,
            i -> {
              job.at(s.main("write"), "insert into " + s.table + " values (?, ?)")
                  .rows(size)
                  .takes(s.about(500));
              job.at(s.main("mark"), "update progress set n = ? where job = ?")
                  .rows(1)
                  .takes(s.about(400));
              job.at(s.main("end"), "commit").takes(s.about(150));
            });
  }

  private static Consumer<Client> manyRowInserts(Step s) {
    return job ->
        times(
            90,
            i -> {
              int rows = s.w.between(20, 60);
              String sql =
                  "INSERT INTO "
                      + s.table
                      + " VALUES "
                      + "(1, 'x'), ".repeat(rows - 1)
                      + "(2, 'y')";
              job.at(s.main("append"), sql).rows(rows).takes(s.about(350));
            });
  }

  private static Consumer<Client> backfill(Step s) {
    String style = s.style();
    return job ->
        times(
            45,
            day -> {
              String sql =
                  "insert into daily select * from "
                      + s.table
                      + " where day = "
                      + s.value(style, day);
              job.at(s.main("rebuild"), sql).rows(s.about(80_000)).takes(s.about(9000));
              job.at(
                      s.main("verify"),
                      "select count(*) from daily where day = " + s.value(style, day))
                  .rows(1)
                  .takes(s.about(120));
            });
  }

  private static Consumer<Client> shortLoop(Step s) {
    int count = s.w.oneOf(5, 12, 24);
    return job ->
        times(
            count,
            i ->
                job.at(s.main("month"), "select total from " + s.table + " where m = " + i)
                    .rows(1)
                    .takes(s.about(200)));
  }

  private static Consumer<Client> awaitsATask(Step s) {
    return job ->
        times(
            s.w.between(3, 18),
            i ->
                job.pause(5000)
                    .at(s.main("await"), "select state from loads where id = 7")
                    .rows(1)
                    .takes(s.about(90)));
  }

  private static Consumer<Client> requests(Step s) {
    boolean traced = s.w.random.nextBoolean();
    int meanMillis = s.w.oneOf(400, 3000, 20_000);
    String style = s.style();
    return job -> {
      List<Client> pool = List.of(job.fork(), job.fork(), job.fork());
      times(
          s.w.between(60, 300),
          i -> {
            Client client = pool.get(i % 3).pause(s.arrival(meanMillis));
            if (traced) {
              client.newTrace();
            }
            client.at(s.worker("ping"), "SELECT 1").withoutWarehouse().rows(1).takes(s.about(15));
            client
                .at(
                    s.worker("find"),
                    "select * from " + s.table + " where id = " + s.value(style, i))
                .rows(1)
                .takes(s.about(90));
            client
                .at(s.worker("log"), "insert into visits values (" + s.value(style, i) + ")")
                .rows(1)
                .takes(s.about(400));
          });
    };
  }

  private static Consumer<Client> heartbeat(Step s) {
    int every = s.w.oneOf(2000, 15_000, 60_000);
    return job -> {
      Client timer = job.fork();
      times(
          80,
          i ->
              timer
                  .pause(every)
                  .at(s.worker("beat"), "update leases set seen = " + i + " where id = 1")
                  .rows(1)
                  .takes(s.about(450)));
    };
  }

  private static Consumer<Client> tailsATable(Step s) {
    return job ->
        times(
            60,
            i ->
                job.pause(3000)
                    .at(
                        s.main("tail"),
                        "select * from " + s.table + " where kind = 'a' and seq > " + i * 9)
                    .rows(9)
                    .takes(s.about(140)));
  }

  private static Consumer<Client> parallelLoad(Step s) {
    int threads = s.w.between(8, 48);
    int millis = s.w.oneOf(700, 20_000);
    return job ->
        times(
            threads,
            i ->
                job.fork()
                    .pause(s.w.between(0, 400))
                    .at(s.worker("load"), "copy into " + s.table + " from @in/p" + i)
                    .rows(90_000)
                    .takes(s.about(millis)));
  }

  private static Consumer<Client> summaries(Step s) {
    return job -> {
      job.at(
              s.main("total"),
              "select region, sum(amount) from " + s.table + " where amount > 0 group by 1")
          .rows(6)
          .scans(4000, 4000)
          .spills(s.w.between(0, 300), 0)
          .resumes(1500)
          .takes(s.about(30_000));
      job.at(
              s.main("best"),
              "select * from " + s.table + " where ok = true order by amount desc limit 10")
          .rows(10)
          .scans(4000, 4000)
          .takes(s.about(12_000));
      job.at(s.main("export"), "select * from " + s.table + " where year = 2026")
          .rows(40_000_000)
          .scans(3900, 4000)
          .queues(s.w.between(0, 4000))
          .takes(s.about(90_000));
      job.at(s.main("small"), "select * from currencies where code = 'EUR'")
          .rows(1)
          .scans(1, 1)
          .takes(s.about(80));
    };
  }

  private static Consumer<Client> moodyMerge(Step s) {
    int usual = s.w.oneOf(2000, 40_000, 400_000);
    int badDay = s.w.between(0, 5);
    double growth = s.w.oneOf(1.0, 1.08);
    return job ->
        job.at(
                s.main("merge"),
                "merge into " + s.table + " using staged on id = sid when matched then delete")
            .rows(s.about(50_000))
            .isBlocked(s.w.between(0, 300))
            .takes(s.about(usual * Math.pow(growth, s.run) * (s.run == badDay ? 4 : 1)));
  }

  private static Consumer<Client> migrations(Step s) {
    return job ->
        times(
            50,
            i -> {
              job.at(s.main("alter"), "alter table t" + i + " add column c int")
                  .takes(s.about(300));
              job.at(s.main("record"), "insert into changelog values (?, ?)")
                  .rows(1)
                  .takes(s.about(400));
              job.at(s.main("end"), "commit").takes(s.about(100));
            });
  }

  private static Consumer<Client> drainsAQueue(Step s) {
    return job ->
        times(
            55,
            i -> {
              job.at(s.main("left"), "select count(*) from " + s.table + " where done = false")
                  .rows(1)
                  .takes(s.about(120));
              job.at(s.main("drain"), "update " + s.table + " set done = true where part = " + i)
                  .rows(s.about(3000))
                  .takes(s.about(900));
            });
  }
}
