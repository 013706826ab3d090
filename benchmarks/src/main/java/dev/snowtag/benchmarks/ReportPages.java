package dev.snowtag.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A report of 500,000 queries in the Chromium on the PATH, beside the time that it may take. */
final class ReportPages {
  private static final Path FOLDER = Path.of("benchmarks/target").toAbsolutePath();
  private static final Path READER = FOLDER.resolve("classes/report-reader.html");
  private static final String SAMPLE = "cli/src/test/java/dev/snowtag/cli/SampleExport.java";
  private static final Pattern TIMES = Pattern.compile("TIMES ([\\d.]+) ([\\d.]+)");

  private ReportPages() {}

  private record Visit(double opening, double slowestFilter) {}

  static void run(Table table) throws Exception {
    Run small = write(50_000);
    Run large = write(500_000);
    table.add(
        "`snowtag report` on a CSV file of 500,000 rows",
        "s",
        new Series(List.of(large.millis() / 1000)),
        "50,000 rows",
        new Series(List.of(small.millis() / 1000)),
        10);
    Callable<Visit> visit = () -> visit(page(500_000));
    List<Visit> visits = Rounds.run(1, 5, List.of(visit)).get(0);
    add(table, "Its page, until it is drawn", visits, Visit::opening, 3000);
    add(table, "The slowest of eight filters and sorts on it", visits, Visit::slowestFilter, 500);
  }

  private static void add(
      Table table, String what, List<Visit> visits, ToDoubleFunction<Visit> time, double allowed) {
    table.add(what, "ms", Series.of(visits, time), "allowed", Series.of(visits, any -> allowed), 1);
  }

  private static Path page(int rows) {
    return FOLDER.resolve("report-" + rows + ".html");
  }

  private static Run write(int rows) throws IOException, InterruptedException {
    String export = "benchmarks/target/report-history.csv";
    Run.of(new Jvm(".").process(SAMPLE, export, String.valueOf(rows)));
    return Run.of(
        Tools.cli("report --csv " + export + " -f benchmarks/target/" + page(rows).getFileName()));
  }

  private static Visit visit(Path page) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--allow-file-access-from-files",
                "--enable-logging=stderr",
                "--window-size=1320,1000",
                "--user-data-dir=" + Files.createTempDirectory(FOLDER, "chromium"),
                READER.toUri() + "#" + page.toUri()));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    Process browser = new ProcessBuilder(command).redirectErrorStream(true).start();
    CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(browser::destroy);
    try (BufferedReader log = browser.inputReader(UTF_8)) {
      Matcher times =
          log.lines()
              .takeWhile(line -> !line.contains("Uncaught"))
              .map(TIMES::matcher)
              .filter(Matcher::find)
              .findFirst()
              .orElseThrow(() -> new IOException("The browser did not get through " + page));
      return new Visit(Double.parseDouble(times.group(1)), Double.parseDouble(times.group(2)));
    } finally {
      browser.destroy();
      browser.waitFor();
    }
  }
}
