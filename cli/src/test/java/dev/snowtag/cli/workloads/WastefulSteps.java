package dev.snowtag.cli.workloads;

import static dev.snowtag.cli.workloads.Step.times;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The wastes, as untidy as programs have them. */
final class WastefulSteps {
  static final List<Step.Maker> ALL =
      List.of(
          WastefulSteps::lookUps,
          WastefulSteps::parallelLookUps,
          WastefulSteps::lazyLoading,
          WastefulSteps::singleRows,
          WastefulSteps::commits,
          WastefulSteps::rereads,
          WastefulSteps::polls,
          WastefulSteps::logins,
          WastefulSteps::spills,
          WastefulSteps::scans,
          WastefulSteps::queues,
          WastefulSteps::locks,
          WastefulSteps::regresses);

  private WastefulSteps() {}

  private static String lookUp(Step s) {
    return s.w
        .oneOf(
            "select a, b from TABLE where parent_id = VALUE",
            "SELECT o.* FROM TABLE o JOIN kinds k ON k.id = o.kind\nWHERE o.id=VALUE ORDER BY 1 LIMIT 1",
            "with mine as (select * from TABLE where owner in (VALUE)) select count(*) from mine",
            "select price from TABLE where sku = VALUE and valid_from <= current_date() -- it's hot")
        .replace("TABLE", s.table);
  }

  private static Consumer<Client> lookUps(Step s) {
    String sql = lookUp(s);
    String style = s.style();
    int count = s.w.between(60, 400);
    int millis = s.w.oneOf(40, 180, 900);
    int thinks = s.w.oneOf(0, 30, 400);
    return job -> {
      s.plant("n-plus-one", "child");
      job.at(s.main("parents"), "select id from parents").rows(count).takes(s.about(400));
      times(
          count,
          i ->
              job.pause(s.about(thinks))
                  .at(s.main("child"), sql.replace("VALUE", s.value(style, i)))
                  .rows(s.w.between(0, 8))
                  .takes(s.about(millis)));
    };
  }

  private static Consumer<Client> parallelLookUps(Step s) {
    String sql = lookUp(s);
    String style = s.style();
    int threads = s.w.between(2, 8);
    return job -> {
      s.plant("n-plus-one", "enrich");
      job.at(s.main("keys"), "select id from work").rows(240).takes(s.about(400));
      List<Client> pool = new ArrayList<>();
      times(threads, i -> pool.add(job.fork()));
      times(
          240,
          i ->
              pool.get(i % threads)
                  .pause(s.about(8))
                  .at(s.worker("enrich"), sql.replace("VALUE", s.value(style, i)))
                  .rows(1)
                  .takes(s.about(130)));
    };
  }

  private static Consumer<Client> lazyLoading(Step s) {
    int most = s.w.oneOf(25, 60);
    return job -> {
      s.plant("n-plus-one", "getLines");
      Client server = job.fork();
      times(
          12,
          request -> {
            server.newTrace().pause(s.arrival(30_000));
            server
                .at(s.worker("list"), "select * from baskets where owner = ?")
                .rows(most)
                .takes(s.about(150));
            times(
                s.w.between(5, most),
                i ->
                    server
                        .at(
                            s.worker("getLines"),
                            "select l1_0.id from " + s.table + " l1_0 where l1_0.basket=?")
                        .rows(3)
                        .takes(s.about(70)));
          });
    };
  }

  private static Consumer<Client> singleRows(Step s) {
    String sql =
        s.w
            .oneOf(
                "INSERT INTO TABLE (id, name) VALUES (VALUE, 'x')",
                "insert into TABLE select VALUE, parse_json('{}')",
                "update TABLE set n = n + 1 where id = VALUE",
                "merge into TABLE t using (select VALUE id) s on t.id = s.id when matched then update set n = 1")
            .replace("TABLE", s.table);
    String style = s.style();
    int count = s.w.between(50, 300);
    int millis = s.w.oneOf(300, 900, 2500);
    int thinks = s.w.oneOf(0, 100);
    return job -> {
      s.plant("row-by-row", "save");
      times(
          count,
          i ->
              job.pause(s.about(thinks))
                  .at(s.main("save"), sql.replace("VALUE", s.value(style, i)))
                  .rows(1)
                  .takes(s.about(millis)));
    };
  }

  private static Consumer<Client> commits(Step s) {
    boolean begins = s.w.random.nextBoolean();
    int count = s.w.between(50, 200);
    return job -> {
      s.plant("row-by-row", "remove");
      s.plant("commit-per-row", "finish");
      times(
          count,
          i -> {
            if (begins) {
              job.at(s.main("start"), "begin").takes(s.about(40));
            }
            job.at(s.main("remove"), "delete from " + s.table + " where id = ?")
                .rows(i % 10 == 0 ? 0 : 1)
                .takes(s.about(600));
            job.at(s.main("finish"), "COMMIT").takes(s.about(200));
          });
    };
  }

  private static Consumer<Client> rereads(Step s) {
    int count = s.w.between(40, 300);
    int texts = s.w.oneOf(1, 1, 3);
    boolean cached = s.w.random.nextBoolean();
    return job -> {
      s.plant("repeated-query", "setting");
      times(
          count,
          i -> {
            Client.Statement read =
                job.pause(s.about(20))
                    .at(
                        s.main("setting"),
                        "select v from " + s.table + " where k = 'why?" + i % texts + "'");
            (cached && i >= texts ? read.withoutWarehouse() : read).rows(1).takes(s.about(50));
          });
    };
  }

  private static Consumer<Client> polls(Step s) {
    int every = s.w.oneOf(5000, 60_000, 240_000);
    return job -> {
      s.plant("repeated-query", "poll");
      // Its own run: a service that does nothing else.
      Client timer = s.w.run("poller" + s.run, s.run * 11.0);
      times(
          100,
          i ->
              timer
                  .pause(every)
                  .at(
                      s.worker("poll"),
                      "select * from "
                          + s.table
                          + " where state = 'NEW' and due < current_timestamp()")
                  .rows(0)
                  .takes(s.about(200)));
    };
  }

  private static Consumer<Client> logins(Step s) {
    int login = s.w.oneOf(150, 500, 1200);
    boolean setsUp = s.w.random.nextBoolean();
    int count = s.w.between(30, 90);
    return job -> {
      s.plant("connection-per-query", "count");
      times(
          count,
          i -> {
            job.logIn((int) s.about(login));
            if (setsUp) {
              job.at(s.main("open"), "use warehouse w").takes(s.about(40));
            }
            job.at(s.main("count"), "select count(*) from source_" + i).rows(1).takes(s.about(200));
          });
      job.logIn(login);
    };
  }

  private static Consumer<Client> spills(Step s) {
    int local = s.w.oneOf(3000, 40_000, 900_000);
    int remote = s.w.oneOf(0, 0, local / 3);
    int millis = s.w.oneOf(45_000, 900_000);
    return job -> {
      s.plant("spill", "rank");
      job.at(
              s.main("rank"),
              "create table ranked as select *, rank() over (order by a) r from " + s.table)
          .rows(900_000_000)
          .spills(s.about(local), remote)
          .takes(s.about(millis));
    };
  }

  private static Consumer<Client> scans(Step s) {
    int partitions = s.w.oneOf(300, 9000, 200_000);
    String sql =
        s.w
            .oneOf(
                "select * from TABLE where to_char(ts, 'YYYY-MM-DD') = ?",
                "select id from TABLE where email ilike '%@acme.com' order by id",
                "update TABLE set gone = true where payload:user::varchar = 'u7'")
            .replace("TABLE", s.table);
    int count = s.w.between(1, 6);
    int rows = s.w.oneOf(1, 12, 150);
    return job -> {
      s.plant("full-scan", "search");
      times(
          count,
          i ->
              job.at(s.main("search"), sql)
                  .rows(rows)
                  .scans(partitions * s.w.between(94, 100) / 100, partitions)
                  .takes(s.about(8000 + partitions)));
    };
  }

  private static Consumer<Client> queues(Step s) {
    int waits = s.w.oneOf(8000, 60_000);
    return job -> {
      s.plant("queueing", "report");
      times(
          8,
          i ->
              job.fork()
                  .at(s.worker("hog"), "insert into wide" + i + " select * from src")
                  .rows(9_000_000)
                  .takes(waits * 6L));
      times(
          5,
          i ->
              job.at(s.main("report"), "select * from view" + i)
                  .rows(900)
                  .queues(s.about(waits))
                  .takes(s.about(4000)));
    };
  }

  private static Consumer<Client> locks(Step s) {
    int holds = s.w.oneOf(6000, 90_000);
    return job -> {
      s.plant("lock-wait", "adjust");
      Client rival = job.fork();
      rival.at(s.worker("hold"), "update " + s.table + " set a = 0").rows(7000).takes(s.about(900));
      rival.pause(holds).at(s.worker("release"), "commit").takes(s.about(100));
      job.pause(1200)
          .at(s.main("adjust"), "update " + s.table + " set b = 1")
          .rows(400)
          .isBlocked(holds)
          .takes(s.about(1500));
    };
  }

  private static Consumer<Client> regresses(Step s) {
    int usual = s.w.oneOf(5000, 60_000, 600_000);
    int factor = s.w.oneOf(3, 4, 10);
    boolean bySize = s.w.random.nextInt(4) == 0;
    return job -> {
      s.plant("regression", "build");
      boolean worse = s.isReleased();
      job.size(worse && bySize ? "2X-Large" : "Small")
          .at(
              s.main("build"),
              "insert into mart select * from " + s.table + (worse ? " join extra using (id)" : ""))
          .rows(s.about(400_000))
          .takes(s.about(worse && !bySize ? usual * factor : usual));
      job.size("Small");
    };
  }
}
