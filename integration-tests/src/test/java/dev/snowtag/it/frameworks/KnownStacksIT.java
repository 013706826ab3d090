package dev.snowtag.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.stacks.LoopJob;
import com.example.stacks.ManyStacksJob;
import com.example.stacks.RandomStacks;
import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jars;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.OnEveryJdk;
import dev.snowtag.it.harness.Query;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stack that is remembered gives what a walk of it would. */
@OnEveryJdk
class KnownStacksIT {
  @Parameter Jdk jdk;
  @TempDir Path folder;

  @BeforeEach
  void theJobsNeedJava17() {
    assumeTrue(jdk.version() >= 17);
  }

  @Test
  void overRandomStacksWithRedefinedClassesAndDiscardedLoaders() throws Exception {
    JsonNode outcome = randomStacks(new Jvm(jdk));
    assertThat(outcome.get("differences").asInt()).isZero();
    assertThat(outcome.get("remembered").asInt()).isGreaterThan(1500);
    assertThat(outcome.get("loaders").asInt()).isGreaterThan(15);
    assertThat(outcome.get("alive").asInt()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:-StackTraceInThrowable", "-XX:MaxJavaStackTraceDepth=4"})
  void aJvmThatKeepsLessOfAStackIsWalked(String flag) throws Exception {
    JsonNode outcome = randomStacks(new Jvm(jdk).flags(flag, "-Dstacks=200"));
    assertThat(outcome.get("differences").asInt()).isZero();
    assertThat(outcome.get("remembered").asInt()).isZero();
  }

  @Test
  void theAgentOpensNothingToTheJob() throws Exception {
    try (Account account = new Account()) {
      Jvm.Finished job =
          new Jvm(jdk)
              .driver(Built.NEWEST_DRIVER)
              .url(account.url())
              .flags("-Xlog:class+load:stdout:none")
              .agent("run=r,handoff=true")
              .run(LoopJob.class)
              .ok();

      assertThat(job.err()).isEmpty();
      assertThat(job.out()).contains("open false", "KnownStacks$Entry source");
      assertThat(account.historyOfRun("r"))
          .hasSize(24)
          .allMatch(
              query ->
                  query
                      .get("path")
                      .startsWith(
                          "com.example.stacks.LoopJob.main:"
                              + (query.sql().contains("first") ? 11 : 12)));
    }
  }

  @Test
  void rememberedStacksTakeASmallShareOfASmallHeap() throws Exception {
    try (Account account = new Account()) {
      String growth =
          new Jvm(jdk)
              .driver(Built.NEWEST_DRIVER)
              .url(account.url())
              // Else a collection may leave dead objects in place, and they count as used.
              .flags("-Xmx32m", "-XX:MarkSweepDeadRatio=0")
              .agent("run=r")
              .run(ManyStacksJob.class)
              .ok()
              .out();
      assertThat(Long.parseLong(growth.trim())).isLessThan(1_500_000);
      assertThat(account.historyOfRun("r")).hasSizeGreaterThan(2000);
    }
  }

  private JsonNode randomStacks(Jvm jvm) throws Exception {
    Path agent =
        Jars.withManifest(
            folder.resolve("redefiner.jar"),
            Map.of("Premain-Class", RandomStacks.class.getName(), "Can-Redefine-Classes", "true"));
    return Query.parse(
        jvm.core()
            .classPath(Built.jarsNamed("byte-buddy-\\d.*"))
            .flags("-javaagent:" + agent, "--add-opens=java.base/java.lang=ALL-UNNAMED")
            .run(RandomStacks.class)
            .ok()
            .out());
  }
}
