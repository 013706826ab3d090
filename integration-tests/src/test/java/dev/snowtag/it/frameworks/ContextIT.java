package dev.snowtag.it.frameworks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.context.LabelledJob;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Labels that are read for each statement, and traces from Brave. */
@Tag("account")
class ContextIT {
  private static Jvm.Finished job;
  private static List<Query> history;

  @BeforeAll
  static void run() throws Exception {
    try (Account account = new Account()) {
      job =
          new Jvm(Jdk.current())
              .driver(Built.NEWEST_DRIVER)
              .classPath(
                  Built.jarsNamed(
                      "(slf4j-api|log4j|brave|micrometer|context-propagation|opentelemetry).*"))
              .classPath(Libraries.jars("logback-classic", "logback-core"))
              .url(account.url())
              .agent(
                  "run=r,label.tenant=${mdc:tenant},label.plan=${baggage:plan},"
                      + "label.shard=eu-${span:shard},label.user=${cookie:user}")
              .run(LabelledJob.class)
              .ok();
      history = account.historyOfRun("r");
    }
  }

  @Test
  void theMdcIsTheJobsOwnSlf4jOrLog4j() {
    assertThat(query("slf4j").get("tenant")).isEqualTo("acme");
    assertThat(query("log4j").get("tenant")).isEqualTo("globex");
  }

  @Test
  void aMissingValueLeavesItsLabelOut() {
    assertThat(Query.parse(query("missing").tag()).fieldNames())
        .toIterable()
        .containsExactly("snowtag", "app", "run", "jvm", "caller", "line", "via", "path");
  }

  @Test
  void aHostileValueStaysText() {
    assertThat(query("hostile 0").get("tenant")).isEqualTo(LabelledJob.HOSTILE.get(0));
    assertThat(query("hostile 1").get("tenant")).isEqualTo(LabelledJob.HOSTILE.get(1));
    assertThat(query("hostile 2").get("tenant")).isEqualTo("😀\uFFFD");
  }

  @Test
  void aHugeValueIsCutAndPushesNothingOut() {
    Query query = query("hostile 3");
    assertThat(query.get("tenant")).isEqualTo("雪".repeat(65) + "…");
    assertThat(query.get("path")).isNotNull();
    assertThat(query.tag().getBytes(UTF_8).length).isLessThan(600);
  }

  @Test
  void whatNobodyNamedNeverAppears() {
    assertThat(history).hasSize(10).noneMatch(query -> query.tag().contains("secret"));
  }

  @Test
  void aSourceThatDoesNotExistIsNamedInOneLine() {
    assertThat(job.agentLines()).singleElement().asString().contains("label.user", "${cookie:");
  }

  @Test
  void braveGivesTheTraceAndItsBaggageAlsoUnderMicrometer() {
    for (Query query : List.of(query("brave"), query("micrometer"))) {
      assertThat(query.get("trace_id")).matches("0{16}[0-9a-f]{16}");
      assertThat(query.sql()).contains(query.get("trace_id").substring(16) + query.get("span_id"));
    }
    assertThat(query("brave").get("plan")).isEqualTo("silver");
  }

  @Test
  void openTelemetryComesFirst() {
    Query query = query("both");
    assertThat(query.sql()).contains(query.get("trace_id") + query.get("span_id"));
    assertThat(query.get("plan")).isEqualTo("gold");
    assertThat(query.get("shard")).isEqualTo("eu-7");
  }

  private static Query query(String word) {
    return history.stream()
        .filter(query -> query.sql().startsWith("select '" + word))
        .findFirst()
        .orElseThrow();
  }
}
