package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.RandomJob;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.History.View;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random jobs run under the shipped agent. The account, its export, the journal and the join of
 * account and journal must then tell one story. {@code -Dseed=N} tries other jobs.
 */
class SourcesAgreeIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int JOBS = 4;
  private static final Path AGENT = Path.of("../agent/target/snowtag-agent.jar").toAbsolutePath();

  @TempDir static Path folder;
  private static Emulator emulator;

  /** Each run, with the status that its job expects. */
  private static final List<String> RUNS = new ArrayList<>();

  @BeforeAll
  static void runTheJobs() throws Exception {
    emulator = Emulator.start();
    emulator.history().setLag(View.QUERY_HISTORY, Duration.ZERO);
    for (int job = 0; job < JOBS; job++) {
      // Neighbouring seeds start with like numbers, so they are spread out.
      RUNS.add("r" + job + " " + run("r" + job, (SEED * JOBS + job) * 0x9E3779B97F4A7C15L));
    }
    export(folder.resolve("history.csv"));
  }

  @AfterAll
  static void stop() {
    emulator.close();
  }

  @Test
  void onRuns() {
    agreed(List.of("runs"), "run", "app", "status", "queries", "failed", "site", "first_failure");

    assertThat(agreed(List.of("runs"), "run", "status")).isEqualTo(RUNS);
  }

  @Test
  void onEachQuerysSiteStepAndOutcome() {
    List<String> queries =
        agreed(
            List.of("queries", "--app", "random"),
            "site",
            "query_id",
            "run",
            "step",
            "step_id",
            "status",
            "error_code");

    assertThat(queries)
        .hasSizeGreaterThan(100)
        .noneMatch(query -> query.matches("com.example.RandomJob.send:.*|null .*"));
  }

  @Test
  void onWhichFailuresWereRetried() {
    for (int job = 0; job < JOBS; job++) {
      String run = "r" + job;
      List<List<String>> marks =
          sources().values().stream()
              .map(source -> ask(List.of("show", run), source).out().lines())
              .map(lines -> lines.filter(line -> line.matches("(RETRIED|FAILED) .*")))
              .map(
                  lines ->
                      lines.map(line -> line.replaceAll(" +", " ").split(" \\+", 2)[0]).toList())
              .toList();

      assertThat(marks).containsOnly(marks.get(0));
      assertThat(marks.get(0).isEmpty()).isEqualTo(RUNS.get(job).endsWith(" ok"));
    }
  }

  @Test
  void onFindings() {
    assertThat(
            agreed(List.of("advise", "--app", "random"), "kind", "site", "step", "queries", "runs"))
        .isNotEmpty();
  }

  private static Map<String, List<Object>> sources() {
    Path journal = folder.resolve("journal");
    return Map.of(
        "account", List.of("--url", emulator.jdbcUrl()),
        "export", List.of("--from", folder.resolve("history.csv")),
        "journal", List.of("--journal", journal),
        "join", List.of("--journal", journal, "--url", emulator.jdbcUrl()));
  }

  /** These fields of each row of the answer, in the order of their text. */
  private static List<String> agreed(List<String> command, String... fields) {
    List<String> json = Stream.concat(command.stream(), Stream.of("-o", "json")).toList();
    List<String> expected =
        ask(json, sources().get("account")).fields(fields).stream().sorted().toList();
    sources()
        .forEach(
            (name, source) ->
                assertThat(ask(json, source).fields(fields))
                    .as("%s from the %s, with seed %d", command, name, SEED)
                    .containsExactlyInAnyOrderElementsOf(expected));
    return expected;
  }

  private static Cli ask(List<String> command, List<Object> source) {
    return Cli.run(Stream.concat(command.stream(), source.stream()).toArray()).succeeded();
  }

  private static String run(String run, long seed) throws IOException, InterruptedException {
    ProcessBuilder job =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "-javaagent:%s=app=random,run=%s,journal=%s"
                .formatted(AGENT, run, folder.resolve("journal")),
            "-cp",
            System.getProperty("java.class.path"),
            RandomJob.class.getName(),
            emulator.jdbcUrl(),
            Long.toString(seed));
    job.environment().keySet().removeIf(name -> name.matches("SNOWTAG_.*|JAVA_TOOL_OPTIONS"));
    Process process = job.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String status = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).isZero();
    return status;
  }

  private static void export(Path file) throws IOException, SQLException {
    try (Connection connection = emulator.connect();
        Statement statement = connection.createStatement();
        CsvWriter csv = CsvWriter.builder().build(file)) {
      statement.execute(
          "alter session set timestamp_output_format = 'YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM'");
      ResultSet rows =
          statement.executeQuery("select * from snowflake.account_usage.query_history");
      List<String> names = new ArrayList<>();
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        names.add(rows.getMetaData().getColumnName(i));
      }
      csv.writeRecord(names);
      while (rows.next()) {
        List<String> cells = new ArrayList<>();
        for (String name : names) {
          cells.add(rows.getString(name));
        }
        csv.writeRecord(cells);
      }
    }
  }
}
