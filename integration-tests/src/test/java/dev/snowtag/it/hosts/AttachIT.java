package dev.snowtag.it.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.hosts.AttachedJob;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jars;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.OnEveryJdk;
import dev.snowtag.it.harness.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

/** {@code snowtag attach} loads the agent into a job that has already used the driver. */
@OnEveryJdk
@Tag("account")
class AttachIT {
  @Parameter Jdk jdk;
  @TempDir Path folder;

  @Test
  void newConnectionsAreTaggedAndOldOnesOnlyWithReplace() throws Exception {
    Path err = folder.resolve("err");
    try (Account account = new Account()) {
      Process job =
          Hosted.jvm(jdk, account)
              // The second flag, which Java 8 lacks, silences the warning of later JDKs.
              .flags("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+EnableDynamicAgentLoading")
              .process(AttachedJob.class.getName())
              .redirectError(err.toFile())
              .start();
      try {
        attach(job, "run=attached");
        attach(job, "existing=replace");
        assertThat(job.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(job.exitValue()).as(Files.readString(err)).isZero();
      } finally {
        job.destroyForcibly();
      }

      assertThat(account.query("select 'old'").tag()).isEqualTo("own");
      assertThat(account.query("select 'old again'").tag()).isEqualTo("own");
      assertThat(Files.readAllLines(err))
          .singleElement()
          .asString()
          .contains("before the agent was attached", "existing=replace");
      assertThat(account.historyOfRun("attached"))
          .allSatisfy(
              query -> {
                assertThat(query.get("caller")).isEqualTo("com.example.hosts.AttachedJob.send");
                // The annotated class and the job's copy of tags were loaded before the attach.
                assertThat(query.get("scope")).isEqualTo("send/inner");
                assertThat(query.get("prior")).isNull();
              })
          .map(Query::sql)
          .containsExactly("select 'new'", "select 'replaced'");
    }
  }

  @Test
  void aRefusalNamesItsCause() throws Exception {
    Path splitPath = Files.copy(Built.AGENT, folder.resolve("env=prod.jar"));
    try (Account account = new Account()) {
      Process job = Hosted.jvm(jdk, account).process(AttachedJob.class.getName()).start();
      try {
        assertThat(job.inputReader().readLine()).isEqualTo("waiting");
        assertRefused(job, "--agent=" + Jars.tags(), 1, "Agent-Class");
        assertRefused(job, "--agent=" + splitPath, 2, "at the first \"=\"");
        if (jdk.version() <= 17) {
          int room = 1024 - (Built.AGENT + "=run=").getBytes(UTF_8).length;
          assertRefused(job, "run=" + "x".repeat(room + 1), 2, "at most 1024 bytes");
          runAttach(job, "run=" + "x".repeat(room)).ok();
        }
      } finally {
        job.destroyForcibly();
      }
    }
  }

  private static void assertRefused(Process job, String option, int exit, String cause)
      throws Exception {
    Jvm.Finished attach = runAttach(job, option);
    assertThat(attach.err()).contains(cause);
    assertThat(attach.exit()).isEqualTo(exit);
  }

  private static void attach(Process job, String option) throws Exception {
    assertThat(job.inputReader().readLine()).isEqualTo("waiting");
    assertThat(runAttach(job, option).ok().out()).contains("Loaded the agent");
    job.getOutputStream().write('\n');
    job.getOutputStream().flush();
  }

  private static Jvm.Finished runAttach(Process job, String option) throws Exception {
    return Jvm.cli().run("attach", Long.toString(job.pid()), option);
  }
}
