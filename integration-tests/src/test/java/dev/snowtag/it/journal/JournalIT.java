package dev.snowtag.it.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.journal.JournaledJob;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the shipped agent writes, and that writing it never harms the job. */
@Timeout(300)
class JournalIT {
  @AutoClose private static Account account;
  @TempDir private Path folder;

  @BeforeAll
  static void start() throws Exception {
    account = new Account();
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.13.30", Built.NEWEST_DRIVER})
  void itHasEachRequestAsHistoryDoesAndNoSecret(String driver) throws Exception {
    Jvm.Finished job =
        jvm(Jdk.current(), driver, "run=" + driver).run(JournaledJob.class, "secrets", "throw");

    assertThat(job.agentLines()).isEmpty();
    assertThat(Files.readAllLines(onlyFile()))
        .filteredOn(line -> line.toLowerCase(Locale.ROOT).contains(JournaledJob.SECRET))
        .isEmpty();
    assertThat(Files.readString(onlyFile())).doesNotContain("127.0.0.1", "jdbc:");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(onlyFile())))
        .isEqualTo("rw-------");
    assertThat(fields("journal", "format", "run")).containsExactly("2 " + driver);
    assertThat(fields("query", "outcome", "error_code", "rows_changed", "sql"))
        .containsExactly(
            "ok create or replace table people (name varchar)",
            "described 0 insert into people values (?)",
            "ok 2 insert into people values (?)",
            "ok 1 insert into people values (?)",
            "ok 1 insert into people values (?)",
            "ok 1 insert into people values (?)",
            "ok 5 update people set name = ?",
            "failed 100038 select name::int from people",
            "failed 1003 select ? …",
            "failed 2003 put ? @nowhere/?");
    List<Query> history = account.historyOfRun(driver);
    assertThat(fields("query", "query_id", "tag"))
        .hasSize(history.size() + 1) // That history leaves out the describe request.
        .containsSubsequence(
            history.stream().map(query -> query.id() + " " + query.tag()).toList());
    List<String> hashes = fields("query", "hash");
    assertThat(hashes.get(3)).isEqualTo(hashes.get(4));
    assertThat(List.of(hashes.get(2), hashes.get(4), hashes.get(5))).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @MethodSource("dev.snowtag.it.harness.Jdk#all")
  void mainsExceptionIsNotedAndTheJobEndsAsItWould(Jdk jdk) throws Exception {
    Jvm.Finished plain = new Jvm(jdk).run(JournaledJob.class, "handler", "throw");
    assertThat(jvm(jdk, Built.NEWEST_DRIVER, "").run(JournaledJob.class, "handler", "throw"))
        .isEqualTo(plain);
    assertThat(fields("end", "how", "exception", "thrown_at"))
        .singleElement()
        .asString()
        .matches(
            "return java.lang.IllegalStateException com.example.journal.JournaledJob.take:\\d+");
  }

  @Test
  void anExceptionThatALibraryThrewOrWrappedIsPlacedInTheJobsCode() throws Exception {
    jvm("skip=com.example.journal.Framework").run(JournaledJob.class, "framework");
    assertThat(fields("end", "thrown_at"))
        .singleElement()
        .asString()
        .matches("com.example.journal.JournaledJob.loadOrders:\\d+");
  }

  @ParameterizedTest
  @MethodSource("dev.snowtag.it.harness.Jdk#all")
  void theLastRecordHasTheExitCodeAndFollowsTheShutdownHooks(Jdk jdk) throws Exception {
    assertThat(
            jvm(jdk, Built.NEWEST_DRIVER, "").run(JournaledJob.class, "select 1", "hook", "exit"))
        .satisfies(job -> assertThat(job.exit()).isEqualTo(3));
    assertThat(fields("query", "sql")).containsExactly("select ?", "select ? as hook");
    assertThat(fields("end", "how", "exit_code", "dropped")).containsExactly("exit 3 0");
  }

  @Test
  void aHaltOrASignalIsNoOrderlyEnd() throws Exception {
    jvm("run=r").run(JournaledJob.class, "halt").ok();
    Process waiting = start(jvm("run=r"), "wait");
    assertThat(waiting.inputReader(UTF_8).readLine()).isEqualTo("waiting");
    waiting.toHandle().destroy();
    waiting.waitFor();
    assertThat(fields("end", "how", "exit_code")).containsExactly("halt 0", "signal 143");
  }

  @Test
  void aKilledJobShowsWhatWasRunningBesideAnotherJvmsThreads() throws Exception {
    Process stuck = start(jvm(""), "select 1", "call system$wait(600)");
    try {
      jvm("").run(JournaledJob.class, "threads").ok();
      while (!fields("start", "sql").contains("call system$wait(?)")) {
        Thread.sleep(20);
      }
    } finally {
      stuck.destroyForcibly().waitFor();
    }
    assertThat(files()).hasSize(2);
    assertThat(fields("query", "query_id")).hasSize(1 + 64 * 5).doesNotHaveDuplicates();
    assertThat(fields("end", "how", "dropped")).containsExactly("return 0");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aWriteThatFailsHalfWayLeavesWholeLines() throws Exception {
    ProcessBuilder job =
        jvm("").classPathOf(JournaledJob.class).process(JournaledJob.class.getName(), "bulk");
    // Past this size the system refuses a file's bytes, as a full disk does.
    job.command().addAll(0, List.of("bash", "-c", "ulimit -f 512 && exec \"$@\"", "bash"));
    Process process = job.redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("disk is full");
    assertThat(process.waitFor()).isZero();
    int kept = fields("query", "n").size();
    assertThat(kept).isBetween(1, JournaledJob.LONG_STATEMENTS - 1);
    assertThat(fields("dropped", "reason")).containsExactly("disk");
    assertThat(fields("end", "dropped"))
        .containsExactly("" + (JournaledJob.LONG_STATEMENTS - kept));
  }

  @Test
  void aFolderThatCannotBeWrittenCostsOneLine() throws Exception {
    Path file = Files.createFile(folder.resolve("file"));
    Jvm.Finished job =
        jvm("run=unwritten,journal=" + file.resolve("below")).run(JournaledJob.class, "select 1");
    assertThat(job.ok().agentLines()).singleElement().asString().contains("No journal can be");
    assertThat(account.historyOfRun("unwritten")).hasSize(1);
  }

  private Jvm jvm(String options) {
    return jvm(Jdk.current(), Built.NEWEST_DRIVER, options);
  }

  private Jvm jvm(Jdk jdk, String driver, String options) {
    return new Jvm(jdk)
        .driver(driver)
        .url(account.url())
        .agent("journal=" + folder + "," + options);
  }

  private static Process start(Jvm jvm, String... steps) throws IOException {
    ProcessBuilder job = jvm.classPathOf(JournaledJob.class).process(JournaledJob.class.getName());
    job.command().addAll(List.of(steps));
    return job.redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private Path onlyFile() throws IOException {
    assertThat(files()).hasSize(1);
    return files().get(0);
  }

  /** For each record of the type, those of the fields that it has. */
  private List<String> fields(String type, String... names) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> found = new ArrayList<>();
    for (Path file : files()) {
      for (String line : Files.readAllLines(file)) {
        JsonNode record = json.readTree(line);
        if (record.path("type").asText().equals(type)) {
          Stream<String> values = Stream.of(names).filter(record::has);
          found.add(String.join(" ", values.map(name -> record.get(name).asText()).toList()));
        }
      }
    }
    return found;
  }
}
