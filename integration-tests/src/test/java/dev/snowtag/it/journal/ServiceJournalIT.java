package dev.snowtag.it.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.journal.JournaledJob;
import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The journal of a JVM that lives long, or that is one of many with the flag. */
@Timeout(300)
class ServiceJournalIT {
  @AutoClose private static Account account;
  @TempDir private Path folder;

  @BeforeAll
  static void start() throws Exception {
    account = new Account();
  }

  @Test
  void atItsLimitItKeepsTheNewestQueriesAndWhatIsStillRunning() throws Exception {
    Jvm.Finished job =
        jvm("run=r,journal_mb=1").run(JournaledJob.class, "background", "bulk", "select 1 last");

    assertThat(job.ok().agentLines()).isEmpty();
    List<Path> files = files();
    assertThat(files.stream().mapToLong(file -> file.toFile().length()).sum())
        .isBetween(512L << 10, 1L << 20);
    assertThat(files.subList(0, files.size() - 1)).allMatch(it -> it.toString().endsWith(".gz"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(files.get(0))))
        .isEqualTo("rw-------");
    Jvm.Finished shown = cli("show", "r", "-o", "json");
    JsonNode queries = Query.parse(shown.out());
    assertThat(queries.get(0).get("sql").asText()).isEqualTo("call system$wait(?)");
    assertThat(queries.get(queries.size() - 1).get("sql").asText()).isEqualTo("select ? last");
    int deleted = JournaledJob.LONG_STATEMENTS - (queries.size() - 2);
    assertThat(shown.err())
        .contains("the oldest part of its journal, with " + deleted + " queries");
  }

  @Test
  void logRotationLosesNothing() throws Exception {
    try (RemoteJob job = new RemoteJob(jvm("run=r"), account)) {
      Link link = job.connect();
      Path first = fileWith(link, "select 1 a");
      Files.copy(first, Path.of(first + ".1"));
      Files.write(first, new byte[0]);
      Path second = fileWith(link, "select 1 b");
      Files.move(second, Path.of(second + ".1"));
      Files.createFile(second);
      assertThat(fileWith(link, "select 1 c")).isNotIn(first, second);

      Jvm.Finished runs = cli("runs", "-o", "json");
      assertThat(Query.parse(runs.out()).findValuesAsText("queries")).containsExactly("3");
      assertThat(Query.parse(runs.out()).findValuesAsText("status")).containsExactly("running");
      assertThat(runs.err()).doesNotContain("lacks");
      assertThat(job.agentLines()).isEmpty();
    }
  }

  @Test
  void aStatementThatReadsTheTagBelongsToItsRun() throws Exception {
    jvm("run=r").run(JournaledJob.class, "select current_query_tag()").ok();
    assertThat(account.query("select current_query_tag()").tag()).isEmpty();
    assertThat(Query.parse(cli("show", "r", "-o", "json").out()).findValuesAsText("sql"))
        .containsExactly("select current_query_tag()");
  }

  @Test
  void onlyAJvmThatHasToDoWithSnowflakeOrThatThrowsLeavesAJournal() throws Exception {
    ProcessBuilder javac = new ProcessBuilder(Jdk.current().tool("javac").toString(), "No.java");
    javac
        .environment()
        .put("JAVA_TOOL_OPTIONS", "-javaagent:" + Built.AGENT + "=journal=" + folder);
    assertThat(javac.start().waitFor()).isNotZero();
    jvm("").run(JournaledJob.class, "exit");
    assertThat(files()).isEmpty();

    jvm("").run(JournaledJob.class, "driver", "exit");
    jvm("").run(JournaledJob.class, "throw");
    jvm("app=named").run(JournaledJob.class, "exit");
    jvm("run=named").run(JournaledJob.class, "exit");
    assertThat(Query.parse(cli("runs", "-o", "json").out()).findValuesAsText("status"))
        .containsExactly("failed", "failed", "failed", "failed");
  }

  /** Sends a statement, and waits for its last record. */
  private Path fileWith(Link link, String sql) throws Exception {
    link.execute(sql);
    String record = sql.replace('1', '?') + "\",\"hash\"";
    Callable<Path> search =
        () -> {
          for (Path file : files()) {
            if (Files.readString(file).contains(record)) {
              return file;
            }
          }
          return null;
        };
    while (search.call() == null) {
      Thread.sleep(20);
    }
    return search.call();
  }

  private Jvm jvm(String options) {
    return new Jvm(Jdk.current())
        .driver(Built.NEWEST_DRIVER)
        .url(account.url())
        .agent("journal=" + folder + "," + options);
  }

  private Jvm.Finished cli(String... arguments) throws Exception {
    Stream<String> source = Stream.of("--journal", folder.toString());
    return Jvm.cli().run(Stream.concat(Stream.of(arguments), source).toArray(String[]::new)).ok();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
