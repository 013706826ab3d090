package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.WaitingJob;
import dev.snowtag.emulator.Emulator;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The executable jar, in JVMs of its own. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShippedJarIT {
  private static final Path JAR = Path.of("target", "snowtag.jar").toAbsolutePath();

  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void stop() throws InterruptedException {
    for (Process process : started) {
      process.destroy();
      process.waitFor();
    }
  }

  private Process java(Object... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1"));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("SNOWTAG_") || name.equals("JAVA_TOOL_OPTIONS"));
    builder.environment().put("SNOWFLAKE_HOME", folder.toString());
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private static Cli finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Cli(process.waitFor(), out, err);
  }

  @Test
  void itWritesOverNoInput() throws Exception {
    Path january = Files.createDirectory(folder.resolve("exports")).resolve("jan.csv");
    SampleExport.main(new String[] {january.toString(), "20"});
    Path journal = new JournalFile(folder, "r", 0).query("Job.main:1", "select ?").ends().path;
    List<String> before = List.of(Files.readString(january), Files.readString(journal));

    Cli report = finish(java("-jar", JAR, "report", "--from", "exports", "--file", january));
    Cli export = finish(java("-jar", JAR, "export", "--journal", journal, "--file", journal));

    assertThat(List.of(report.exitCode(), export.exitCode())).containsOnly(2);
    assertThat(report.err()).contains("jan.csv");
    assertThat(List.of(Files.readString(january), Files.readString(journal))).isEqualTo(before);
  }

  @Test
  void aReaderThatLeavesEndsItQuietly() throws Exception {
    Process view = java("-jar", JAR, "view");
    view.getInputStream().close();

    assertThat(view.getErrorStream().readAllBytes()).isEmpty();
    assertThat(view.waitFor()).isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS) // There, destroy() kills.
  void anInterruptCancelsTheStatementThatIsRunning() throws Exception {
    CompletableFuture<String> running = new CompletableFuture<>();
    CompletableFuture<Void> gone = new CompletableFuture<>();
    try (Emulator emulator = Emulator.start()) {
      emulator.onRequest(
          request -> {
            if (running.complete(request.queryId())) {
              gone.join();
            }
          });
      Process cost = java("-jar", JAR, "cost", "--url", emulator.jdbcUrl());
      String id = running.get();
      cost.destroy();
      cost.waitFor();
      gone.complete(null);

      assertThat(Cli.run("show", id, "--url", emulator.jdbcUrl()).succeeded().out())
          .contains("SQL execution canceled");
    }
  }

  @Test
  void theWarmUpLeavesAnArchiveOfClassesAndPrintsNothing() throws Exception {
    Path archive = folder.resolve("classes.jsa");

    Cli warm =
        finish(java("-XX:ArchiveClassesAtExit=" + archive, "-Xlog:disable", "-jar", JAR, "warmup"));

    assertThat(warm.succeeded().out() + warm.err()).isEmpty();
    assertThat(archive).isNotEmptyFile();
  }

  @Test
  void aCopyOnItsOwnReadsAnExportWithNoWarningOrLogLine() throws Exception {
    Path copy = Files.copy(JAR, folder.resolve("snowtag.jar"));
    SampleExport.main(new String[] {folder.resolve("history.csv").toString(), "200"});

    Cli cost = finish(java("-jar", copy, "cost", "--by", "team", "--csv", "history.csv"));

    assertThat(cost.succeeded().out())
        .contains("finance", "(untagged)")
        .containsPattern("Total +200 ");
    assertThat(cost.err()).isEmpty();
    try (JarFile jar = new JarFile(copy.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Add-Opens"))
          .isEqualTo("java.base/java.nio");
    }
  }

  @Test
  void aJobOnTheEmulatorIsTaggedFromAnAttachOnAndReadThroughConnectionsToml() throws Exception {
    String url =
        java("-jar", JAR, "emulator", "--password", "s3cret &=%").inputReader(UTF_8).readLine();
    Process job =
        java(
            "-cp",
            Path.of("target", "test-classes").toAbsolutePath() + File.pathSeparator + JAR,
            WaitingJob.class.getName(),
            url);
    BufferedReader jobOutput = job.inputReader(UTF_8);
    assertThat(jobOutput.readLine()).isEqualTo("waiting");

    assertThat(
            finish(java("-jar", JAR, "attach", job.pid(), "run=incident-7", "app=waiter"))
                .succeeded()
                .out())
        .contains("Loaded the agent");
    job.getOutputStream().close();
    assertThat(job.waitFor()).isZero();

    Path toml =
        Files.writeString(
            folder.resolve("connections.toml"),
            """
            [local]
            account = "emulator"
            host = "127.0.0.1"
            port = "%d"
            protocol = "http"
            user = "tester"
            password = "s3cret &=%%"
            warehouse = "compute_wh"

            [unquoted]
            host = "127.0.0.1"
            port = 9
            """
                .formatted(URI.create(url.substring("jdbc:".length())).getPort()));
    if (File.separatorChar == '/') {
      Files.setPosixFilePermissions(toml, PosixFilePermissions.fromString("rw-------"));
    }
    assertThat(finish(java("-jar", JAR, "runs", "--connection", "unquoted")).err())
        .contains("in quotes")
        .doesNotContain("\tat ");
    Cli shown =
        finish(java("-jar", JAR, "show", "incident-7", "--connection", "local", "-o", "json"));
    assertThat(shown.fields("app", "caller", "sql"))
        .containsExactly("waiter com.example.WaitingJob.query SELECT 'after'");
  }
}
