package dev.snowtag.cli;

import static dev.snowtag.cli.Past.query;
import static java.time.temporal.ChronoUnit.DAYS;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.Screen;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The reports that the browser tests share. Each is written when it is first asked for. */
enum Reports {
  /** A run that waits, queues and fails, beside untagged work, with a checkout. */
  FAILING {
    @Override
    List<Object> source() {
      List<Past> queries = new ArrayList<>();
      queries.add(
          step("locked", 0, 122, "orders.Dao.save:7", "UPDATE orders\n   SET paid = TRUE")
              .with("TRANSACTION_BLOCKED_TIME", 120_000)
              .with("EXECUTION_TIME", 2000));
      for (int i = 0; i < 2; i++) {
        queries.add(
            step("parallel-" + i, 130, 160 + 30 * i, "billing.Dao.save:9", "DELETE FROM bills")
                .with("QUEUED_OVERLOAD_TIME", 30_000 * i)
                .with("EXECUTION_TIME", 30_000));
      }
      queries.add(
          step("quick", 200, 200.004, "Checks.margins:88", MARGINS)
              .with("EXECUTION_TIME", 4)
              .failing("Division by zero"));
      queries.add(
          step("timed-out", 210, 270, "Export.send:5", "COPY INTO @out FROM bills")
              .with("QUEUED_OVERLOAD_TIME", 60_000)
              .with("EXECUTION_TIME", 0)
              .failing("Statement reached its timeout in the queue"));
      for (int i = 0; i < 60; i++) {
        queries.add(
            query("dashboard-" + i, 280 + i, 281 + i)
                .sql("SELECT * FROM tile_" + i)
                .with("USER_NAME", "ANALYST")
                .with("QUERY_TAG", "tableau"));
      }
      write("FAILING/CODEOWNERS", "*.java @acme/finance-data\n");
      write(
          "FAILING/src/com/acme/Checks.java",
          "package com.acme;\nclass Checks {\n" + "\n".repeat(85) + "  db.query(MARGINS);\n}\n");
      return onAccount(queries);
    }
  },

  /** An export with no status: 1,001 runs in eight days, in whose second half one team doubles. */
  MANY_RUNS {
    @Override
    List<Object> source() {
      StringBuilder csv =
          new StringBuilder(
              "QUERY_ID,START_TIME,END_TIME,WAREHOUSE_NAME,WAREHOUSE_SIZE,QUERY_TAG\n");
      for (int run = 0; run <= 1000; run++) {
        Instant start = FIRST_DAY.plusSeconds(run * 690L + 400);
        boolean science = run % 2 == 0;
        boolean grown = science && start.isAfter(FIRST_DAY.plus(4, DAYS));
        String tag =
            "{'snowtag':1,'app':'%s','run':'run-%d','team':'%s','caller':'%s'}"
                .formatted(
                    science ? "churn" : "ledger",
                    run,
                    science ? "science-and-machine-learning" : "finance",
                    science ? "com.acme.science.features.FeatureStore.refresh" : "com.acme.L.post");
        csv.append(
            "q%d,%s,%s,WH,X-Small,\"%s\"\n"
                .formatted(
                    run, start, start.plusSeconds(grown ? 600 : 300), tag.replace("'", "\"\"")));
      }
      return List.of(
          "--csv", write("many.csv", csv.toString()),
          "--since", FIRST_DAY,
          "--until", FIRST_DAY.plus(8, DAYS));
    }
  },

  /**
   * Runs with no failure. In 18 a site looks up two rows; in the last two it loops, and a deploy
   * between those moves it by a line.
   */
  WASTEFUL {
    @Override
    List<Object> source() {
      List<Past> queries = new ArrayList<>();
      for (int run = 0; run < 20; run++) {
        String name = run < 18 ? "healthy-" + run : run == 18 ? "tuesday" : "wednesday";
        String site = run < 19 ? "Carts.items:3" : "Carts.items:4";
        double first = run < 18 ? 10 * run : 1000 * (run - 17);
        if (run >= 18) {
          queries.add(
              step(name, first, first + 1, "Carts.count:9", "SELECT COUNT(*) FROM items")
                  .tag("run", name));
        }
        for (int cart = 0; cart < (run < 18 ? 2 : run == 18 ? 120 : 80); cart++) {
          String sql = "SELECT * FROM items WHERE cart = " + cart;
          double start = first + 1 + cart * 0.25;
          queries.add(
              step(name + "-" + cart, start, start + 0.24, site, sql).tag("run", name).rows(1));
        }
      }
      write("WASTEFUL/Carts.java", "package com.acme;\nclass Carts {\n\n  db.query(sql);\n}\n");
      return onAccount(queries);
    }
  },

  /**
   * A service. The nth of 20 requests for owners looks up n pets. Of six orders, one fails for
   * good, and one is retried.
   */
  SERVICE {
    @Override
    List<Object> source() {
      List<Past> queries = new ArrayList<>();
      for (int n = 1; n <= 20; n++) {
        String unit = "owners-" + n;
        queries.add(
            request(unit, 10 * n, 10 * n + 0.5, "GET /owners", unit, "Owners.list:21")
                .sql("SELECT * FROM owners"));
        for (int pet = 0; pet < n; pet++) {
          double start = 10 * n + 0.6 + 0.25 * pet;
          queries.add(
              request(unit + "-" + pet, start, start + 0.2, "GET /owners", unit, "Owners.pets:34")
                  .sql("SELECT * FROM pets WHERE owner = " + (100 * n + pet))
                  .rows(1));
        }
      }
      for (int n = 0; n < 6; n++) {
        Past order = order("order-" + n, 300 + n, n);
        queries.add(n == 3 ? order.failing(NOT_A_NUMBER).tag("trace_id", TRACE) : order);
      }
      queries.add(order("order-5-first", 304.5, 5).failing("Statement was aborted"));
      return onAccount(queries);
    }

    private Past order(String id, double start, int request) {
      return request(id, start, start + 0.1, "POST /orders", "order-" + request, "Orders.save:12")
          .sql("INSERT INTO orders (note) VALUES ('ada@example.com')");
    }
  },

  /**
   * An export of a month, in which one site rises eightfold on the 8th. Of the others, which are
   * dearer, some are noisy, some rest at weekends, and one has a dear last day.
   */
  DECEMBER {
    @Override
    List<Object> source() {
      Random random = new Random(12);
      StringBuilder csv =
          new StringBuilder(
              "QUERY_ID,START_TIME,END_TIME,WAREHOUSE_NAME,WAREHOUSE_SIZE,QUERY_TAG\n");
      for (int day = 0; day < 31; day++) {
        csv.append(daily("loading", "Loader.load:40", day, day < 7 ? 900 : 7200));
        csv.append(daily("flat", "Books.close:7", day, day == 30 ? 40_000 : 600));
        for (int site = 0; site < 8; site++) {
          boolean rests = site % 2 == 0 && (day % 7 == 4 || day % 7 == 5);
          csv.append(
              daily(
                  "flat",
                  "Marts.build" + site + ":5",
                  day,
                  (rests ? 600 : 6000) + random.nextInt(3000)));
        }
      }
      return List.of(
          "--csv",
          write("december.csv", csv.toString()),
          "--since",
          FIRST_DAY,
          "--until",
          FIRST_DAY.plus(31, DAYS));
    }
  },

  /** An export with its bill, and a period that begins in the middle of a query. */
  BILLED {
    @Override
    List<Object> source() {
      write(
          "billed/queries.csv",
          """
          QUERY_ID,START_TIME,END_TIME,WAREHOUSE_NAME,WAREHOUSE_SIZE,QUERY_TAG
          a,2026-12-01T00:00:00.001Z,2026-12-01T02:00:00Z,WH,X-Small,"{""team"":""early""}"
          b,2026-12-01T02:00:00Z,2026-12-01T02:30:00Z,WH,X-Small,"{""team"":""late""}"
          """);
      Path bill =
          write(
              "billed/bill.csv",
              """
              START_TIME,END_TIME,WAREHOUSE_NAME,CREDITS_USED_COMPUTE
              2026-12-01T01:00:00Z,2026-12-01T02:00:00Z,WH,1
              2026-12-01T02:00:00Z,2026-12-01T03:00:00Z,WH,1
              """);
      return List.of("--csv", bill.getParent(), "--since", FIRST_DAY.plusSeconds(3600));
    }
  },

  /** The journal of a job that was killed between two queries. */
  KILLED {
    @Override
    List<Object> source() {
      Path folder = write("KILLED/none", "").getParent();
      JournalFile journal = new JournalFile(folder, "night", 0);
      journal
          .query("Job.main:3 > Dao.load:7", "SELECT ?")
          .query("Job.main:4 > Dao.save:9", "COMMIT");
      return List.of("--journal", journal.path);
    }
  },

  /** Markup wherever a report takes text from. */
  HOSTILE {
    @Override
    List<Object> source() {
      write("HOSTILE/CODEOWNERS", "* @<b>owner</b>\n");
      write("HOSTILE/Evil.java", "class Evil { // " + MARKUP + "\n}\n");
      Past plain = query("a", 0, 7200).tag("app", "plain", "run", "r", "constructor", "x");
      Past marked =
          query(MARKUP, 7200, 10_800)
              .tag(
                  "app", MARKUP, "run", MARKUP, "scope", MARKUP, "step", MARKUP, "team", MARKUP,
                  MARKUP, MARKUP)
              .tag("__proto__", 2, "caller", "Evil.run", "line", 1, "via", MARKUP.replace("<", "‹"))
              .sql(MARKUP)
              .failing(MARKUP);
      Past text = query("c", 10_800, 14_400).with("QUERY_TAG", MARKUP);
      return onAccount(List.of(plain, marked, text));
    }

    @Override
    List<Object> wishes() {
      return List.of("--with-sql");
    }
  };

  static final String MARKUP =
      "<!--<script></script><img src=x onerror=hacked=1><b>{{script}}{{data}}\"'&amp;";
  static final String MARGINS =
      "SELECT segment, SUM(profit) / SUM(amount) AS margin_after_returns_and_discounts\n  FROM mart.orders\n  GROUP BY segment";
  static final String NOT_A_NUMBER = "Numeric value 'ada@example.com' is not recognized";
  static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  static final Instant FIRST_DAY = Instant.parse("2026-12-01T00:00:00Z");

  private static final Path FOLDER = Path.of("target/reports").toAbsolutePath();
  private static final Map<Reports, Path> WRITTEN = new ConcurrentHashMap<>();

  /** Prepares the history, and returns the options that read it. */
  abstract List<Object> source();

  /** The options that only the report takes. */
  List<Object> wishes() {
    return List.of("--price", 3);
  }

  /** Runs a command on the report's history. */
  Cli ask(Object... command) {
    return Cli.run(Stream.concat(Stream.of(command), source().stream()).toArray());
  }

  Path page() {
    return WRITTEN.computeIfAbsent(this, Reports::writePage);
  }

  private Path writePage() {
    Path file = FOLDER.resolve(name() + ".html");
    // Without this, the checkout would be taken for a part of the one that the tests run in.
    write(name() + "/.git", "");
    Stream<Object> command =
        Stream.of("report", "--file", file, "--source", FOLDER.resolve(name()));
    ask(Stream.concat(command, wishes().stream()).toArray()).succeeded();
    return file;
  }

  Browser open(String fragment, Screen screen) {
    return Browser.shared().open(page(), fragment, screen);
  }

  Browser open(String fragment) {
    return open(fragment, Screen.DESKTOP_LIGHT);
  }

  Browser open() {
    return open("");
  }

  private static Past step(String id, double from, double to, String site, String sql) {
    String[] caller = ("com.acme." + site).split(":", -1);
    return query(id, from, to)
        .tag("app", "orders", "run", "friday", "caller", caller[0], "line", caller[1])
        .tag("path", "com.acme.Job.main:12 > Job.nightly:20 > Job.work:31 > com.acme." + site)
        .tag("user", id.equals("locked") ? "ada" : "grace")
        .with("USER_NAME", "ETL")
        .sql(sql);
  }

  /** One query of a request to the service. */
  private static Past request(
      String id, double from, double to, String step, String unit, String site) {
    String[] caller = ("com.acme." + site).split(":", -1);
    return query(id, from, to)
        .tag("app", "clinic", "run", "boot", "step", step, "step_id", unit)
        .tag("caller", caller[0], "line", caller[1])
        .tag("path", "com.acme." + site);
  }

  /** A row of an export, on a warehouse of its own that costs one credit an hour. */
  private static String daily(String team, String site, int day, long seconds) {
    Instant start = FIRST_DAY.plus(day, DAYS).plusSeconds(3600);
    String[] caller = ("com.acme." + site).split(":", -1);
    String tag =
        "{'snowtag':1,'app':'nightly','run':'%s-%d','team':'%s','caller':'%s','line':%s}"
            .formatted(team, day, team, caller[0], caller[1]);
    return "%s-%d,%s,%s,%s,X-Small,\"%s\"\n"
        .formatted(site, day, start, start.plusSeconds(seconds), site, tag.replace("'", "\"\""));
  }

  private static List<Object> onAccount(List<Past> queries) {
    Account.has(queries);
    return List.of("--url", Account.EMULATOR.jdbcUrl(), "--until", Past.at(86_400));
  }

  private static Path write(String name, String text) {
    Path file = FOLDER.resolve(name);
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
