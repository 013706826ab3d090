package dev.snowtag.benchmarks;

import static dev.snowtag.benchmarks.Export.CROWDED;
import static dev.snowtag.benchmarks.Export.JOBS;
import static dev.snowtag.benchmarks.Export.LISTED;
import static dev.snowtag.benchmarks.Export.PATHS;
import static dev.snowtag.benchmarks.Export.SERVICE;
import static dev.snowtag.benchmarks.Table.NO_TARGET;

import com.example.bench.OneDuckQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * Each command on a small and a large export, as a whole process through {@code bin/snowtag},
 * beside one DuckDB query on the same file.
 */
final class Commands {
  private static final String SMALL = "small";
  private static final String LARGE = "large";

  private static final Path CHECKOUT = Path.of("benchmarks/target/checkout");
  private static final Path EDITED = CHECKOUT.resolve("src/com/acme/Step7.java");
  private static final Path LIMITS = Path.of("benchmarks/target/limits.properties");

  /** What a person would write. None shares time, or finds parents, sites, repeats or retries. */
  private enum Peer {
    COST(
        """
        SELECT query_tag->>'team', count(*), sum(execution_time) / 3600000 * 2
        FROM FILE GROUP BY 1 ORDER BY 3 DESC"""),
    RUNS(
        """
        SELECT query_tag->>'run', query_tag->>'app', min(start_time), max(end_time), count(*),
          count(*) FILTER (execution_status = 'FAIL')
        FROM FILE GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 50"""),
    SHOW(
        """
        SELECT start_time, execution_time, execution_status, query_tag->>'caller', query_text
        FROM FILE WHERE (query_tag->>'run') = '%s' ORDER BY start_time"""
            .formatted(Export.RUN));

    private final String sql;

    Peer(String sql) {
      this.sql = sql;
    }
  }

  /**
   * @param name what chooses it on the command line
   */
  private record Row(
      String name, String line, Export export, Peer peer, double smallTarget, double largeTarget) {
    Row(String line, Export export, Peer peer, double smallTarget, double largeTarget) {
      this(line.split(" ", 2)[0], line, export, peer, smallTarget, largeTarget);
    }

    /** A command that no one query resembles stands beside the one that lists the runs. */
    Row(String line, Export export, double largeTarget) {
      this(line, export, Peer.RUNS, 1.6, largeTarget);
    }
  }

  private static final List<Row> ROWS =
      List.of(
          new Row("cost --by team", CROWDED, Peer.COST, 1.3, 2.5),
          new Row("runs", CROWDED, Peer.RUNS, 1.3, 3),
          new Row("show " + Export.RUN, CROWDED, Peer.SHOW, 1.3, 3),
          new Row("trace " + Export.TRACE, CROWDED, NO_TARGET),
          new Row("queries --table staged --slowest 10", CROWDED, NO_TARGET),
          new Row("now", CROWDED, NO_TARGET),
          new Row("diff " + Export.RUN + " latest", CROWDED, NO_TARGET),
          new Row("check " + Export.RUN + " --max-queries 100", CROWDED, NO_TARGET),
          new Row("coverage", CROWDED, NO_TARGET),
          new Row("report --file benchmarks/target/report.html", LISTED, 8),
          new Row("export --file -", LISTED, 8),
          new Row("advise", JOBS, 3.5),
          new Row("sites", "cost --by site", JOBS, Peer.COST, 1.6, NO_TARGET),
          new Row("review --base HEAD --source " + CHECKOUT, JOBS, NO_TARGET),
          new Row("annotate " + EDITED + " --source " + CHECKOUT, JOBS, NO_TARGET),
          new Row("steps", SERVICE, NO_TARGET),
          new Row("limits " + LIMITS, SERVICE, NO_TARGET),
          new Row("paths", "cost --by site", PATHS, Peer.COST, 1.6, 4));

  private Commands() {}

  /** The words that choose rows. */
  static List<String> words() {
    List<String> words = new ArrayList<>(ROWS.stream().map(Row::name).toList());
    words.addAll(List.of(SMALL, LARGE));
    return words;
  }

  /**
   * @param words the commands and the size to time; where they name none, all
   */
  static void run(Table table, List<String> words) throws Exception {
    writeOtherInputs();
    List<Row> named = ROWS.stream().filter(row -> words.contains(row.name)).toList();
    for (String size : List.of(SMALL, LARGE)) {
      if (words.contains(size) || !(words.contains(SMALL) || words.contains(LARGE))) {
        for (Export export : Export.values()) {
          List<Row> rows =
              (named.isEmpty() ? ROWS : named).stream().filter(it -> it.export == export).toList();
          time(table, rows, export, size.equals(SMALL) ? Export.SMALL : export.large);
        }
      }
    }
  }

  /** Whether time grows faster than the file does. */
  static void scale(Table table) throws Exception {
    List<Series> seconds = new ArrayList<>();
    for (int count : List.of(10_000_000, 1_000_000)) {
      Path file = CROWDED.write(count);
      seconds.add(new Series(List.of(snowtag("cost --by team", file).call().seconds())));
      Files.delete(file);
    }
    table.add(
        "`snowtag cost` on 10,000,000 rows, once",
        "s",
        seconds.get(0),
        "1,000,000 rows",
        seconds.get(1),
        12);
  }

  private static void time(Table table, List<Row> rows, Export export, int count) throws Exception {
    if (rows.isEmpty()) {
      return;
    }
    Path file = export.write(count);
    boolean small = count == Export.SMALL;
    for (Row row : rows) {
      double target = small ? row.smallTarget : row.largeTarget;
      List<List<Usage>> turns =
          Rounds.run(
              small ? 1 : 0,
              small ? 7 : Double.isNaN(target) ? 1 : 3,
              List.of(snowtag(row.line, file), duckDb(row.peer, file)));
      String what = row.name.equals(row.line.split(" ", 2)[0]) ? row.name : row.line;
      table.add(
          String.format(
              Locale.ROOT,
              "`snowtag %s` on %,d %s of CSV",
              what,
              count,
              export == PATHS ? "deep paths" : "rows"),
          "s",
          Series.of(turns.get(0), Usage::seconds),
          "one DuckDB query",
          Series.of(turns.get(1), Usage::seconds),
          target);
      if (!small) {
        Series peak = Series.of(turns.get(0), Usage::megabytes);
        table.add(
            "The same: peak memory",
            "MB",
            peak,
            "the limit",
            Series.of(peak.values(), any -> 1000),
            1);
      }
    }
    Files.delete(file);
  }

  private static Callable<Usage> snowtag(String line, Path file) {
    return () -> Usage.of(Tools.cli(line + " --from " + file));
  }

  private static Callable<Usage> duckDb(Peer peer, Path file) {
    String sql = peer.sql.replace("FILE", "'" + file + "'");
    return () -> Usage.of(Jvm.withDuckDb().process(OneDuckQuery.class.getName(), sql));
  }

  /** Limits, and a checkout in which one method on the jobs' paths has been edited. */
  private static void writeOtherInputs() throws IOException, InterruptedException {
    Files.writeString(
        LIMITS,
        """
        loops.max_queries=10
        busy.when.step=GET /things/1*
        busy.max_concurrent=2
        slow.when.tenant=tenant-7
        slow.timeout=1s
        """);
    String source =
        "package com.acme;\n"
            + "\n".repeat(13)
            + "class Step7 {\n  void run() {\n    Db.send(\"select a, b from table_7 where id = \" + ID);\n  }\n}\n";
    Files.createDirectories(CHECKOUT.resolve("src/com/acme"));
    Files.writeString(EDITED, source.replace("ID", "1"));
    git("init -q");
    git("add .");
    git(
        "-c user.name=bench -c user.email=bench@example.com -c commit.gpgsign=false commit -q --allow-empty -m base");
    Files.writeString(EDITED, source.replace("ID", "2"));
  }

  private static void git(String arguments) throws IOException, InterruptedException {
    Run.of(
        new ProcessBuilder(("git " + arguments).split(" ", -1))
            .directory(CHECKOUT.toFile())
            .redirectError(Jvm.ERRORS));
  }
}
