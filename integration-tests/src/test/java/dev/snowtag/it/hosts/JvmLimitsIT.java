package dev.snowtag.it.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.hosts.DeepStackJob;
import com.example.hosts.OneQueryJob;
import com.example.hosts.TightLoopJob;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jars;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.OnEveryJdk;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

/** Jobs that push the JVM: to the end of its stack, through a hot loop, or into a CDS archive. */
@OnEveryJdk
class JvmLimitsIT {
  @Parameter Jdk jdk;

  @Test
  void aFirstQueryNearTheEndOfTheStackLoadsNothingAndBreaksNothing() throws Exception {
    assumeTrue(jdk.version() >= 17, "Older JDKs may run under QEMU, where any overflow is fatal");
    try (Account account = new Account()) {
      Jvm.Finished job =
          new Jvm(jdk)
              .driver(Built.NEWEST_DRIVER)
              .url(account.url())
              .flags("-verbose:class", "-XX:CompileCommand=exclude,*DeepStackJob::descend")
              .agent("")
              .run(DeepStackJob.class)
              .ok();

      assertThat(job.out()).contains("in main");
      assertThat(
              job.out()
                  .lines()
                  .dropWhile(line -> !line.equals("descending"))
                  .takeWhile(line -> !line.equals("back")))
          .isNotEmpty()
          .noneMatch(line -> line.matches(".*(dev.snowtag.agent|StackWalker|StackTraceElement).*"));
      assertThat(account.query("select 'deep'").tag()).isEmpty();
      assertThat(job.agentLines()).isEmpty();
      assertThat(account.query("select 'afterwards'").method()).isEqualTo("main");
    }
  }

  @Test
  void anAnnotatedMethodInATightLoopAllocatesNothing() throws Exception {
    String out = new Jvm(jdk).classPath(Jars.tags()).agent("").run(TightLoopJob.class).ok().out();
    String[] secondRound = out.lines().toList().get(1).split(" ", -1);
    assertThat(secondRound[0]).isEqualTo("1500000");
    assertThat(Long.parseLong(secondRound[1])).as("bytes for 3,000,000 calls").isLessThan(10_000);
  }

  @Test
  void anArchiveIsDumpedWithTheAgentOffOrAllowedAndThenServesATaggedJob(@TempDir Path folder)
      throws Exception {
    assumeTrue(jdk.version() >= 13, "ArchiveClassesAtExit came with JDK 13");
    // The JVM archives classes from jars alone.
    Path jar = folder.resolve("job.jar");
    String classes = Built.sourceOf(OneQueryJob.class).toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes, ".");
    List<String> allowed =
        List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+AllowArchivingWithJavaAgent");
    try (Account account = new Account()) {
      for (List<String> flags : List.of(List.<String>of(), allowed)) {
        String run = "archive" + flags.size();
        Path archive = folder.resolve(run + ".jsa");
        Jvm dump = job(jar, account, flags).flags("-XX:ArchiveClassesAtExit=" + archive);
        (flags.isEmpty() ? dump : dump.agent("")).run(OneQueryJob.class.getName()).ok();

        Jvm.Finished job =
            job(jar, account, flags)
                .flags("-Xshare:on", "-XX:SharedArchiveFile=" + archive, "-verbose:class")
                .agent("run=" + run)
                .run(OneQueryJob.class.getName())
                .ok();
        assertThat(job.out()).containsPattern("OneQueryJob source: shared objects file");
        assertThat(job.agentLines()).isEmpty();
        assertThat(account.historyOfRun(run)).hasSize(1);
      }
    }
  }

  private Jvm job(Path jar, Account account, List<String> flags) {
    return new Jvm(jdk)
        .classPath(jar, Built.driver(Built.NEWEST_DRIVER))
        .url(account.url())
        .flags(flags.toArray(String[]::new));
  }
}
