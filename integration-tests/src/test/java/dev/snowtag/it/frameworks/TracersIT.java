package dev.snowtag.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.tasks.Sql;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tag has the trace of each vendor's real agent or SDK. None may report to anyone. */
@WithMoreHosts
class TracersIT {
  /** Nothing listens on its port 1. */
  private static final String NOWHERE = "127.0.0.1";

  @TempDir Path folder;

  @Test
  void datadog() throws Exception {
    Query query =
        assertTraced(
            "Datadog",
            "-javaagent:" + Libraries.jar("dd-java-agent"),
            "-Ddd.writer.type=LoggingWriter",
            "-Ddd.trace.agent.url=http://" + NOWHERE + ":1",
            "-Ddd.instrumentation.telemetry.enabled=false",
            "-Ddd.remote_config.enabled=false",
            "-Ddd.crashtracking.enabled=false",
            "-Ddd.jmxfetch.enabled=false",
            "-Ddd.trace.health.metrics.enabled=false");
    assertThat(query.get("tenant")).isEqualTo("acme");
  }

  @Test
  void elastic() throws Exception {
    assertTraced(
        "Elastic",
        "-javaagent:" + Libraries.jar("elastic-apm-agent"),
        "-Delastic.apm.server_url=http://" + NOWHERE + ":1",
        "-Delastic.apm.disable_send=true",
        "-Delastic.apm.central_config=false",
        "-Delastic.apm.cloud_provider=NONE");
  }

  @Test
  void newRelic() throws Exception {
    // It writes beside its jar.
    Path agent = Files.copy(Libraries.jar("newrelic-agent"), folder.resolve("newrelic.jar"));
    assertTraced(
        "Relic",
        "-javaagent:" + agent,
        "-Dnewrelic.config.app_name=job",
        "-Dnewrelic.config.license_key=none",
        "-Dnewrelic.config.host=" + NOWHERE,
        "-Dnewrelic.config.port=1",
        "-Dnewrelic.config.metric_ingest_uri=http://" + NOWHERE + ":1",
        "-Dnewrelic.config.event_ingest_uri=http://" + NOWHERE + ":1",
        "-Dnewrelic.config.utilization.detect_aws=false",
        "-Dnewrelic.config.utilization.detect_azure=false",
        "-Dnewrelic.config.utilization.detect_gcp=false",
        "-Dnewrelic.config.utilization.detect_pcf=false",
        "-Dnewrelic.config.utilization.detect_docker=false",
        "-Dnewrelic.config.utilization.detect_kubernetes=false");
  }

  @Test
  void xray() throws Exception {
    assertTraced("XRay", "-Dcom.amazonaws.xray.emitters.daemonAddress=" + NOWHERE + ":1");
  }

  private static Query assertTraced(String job, String... flags) throws Exception {
    try (Account account = new Account()) {
      Jvm.Finished ended =
          new Jvm(Jdk.current())
              .driver(Built.NEWEST_DRIVER)
              .classPathOf(Sql.class)
              .classPath(
                  Built.jarsNamed("(jackson-(core|databind|annotations)-2|commons-logging).*"))
              .classPath(
                  Libraries.jars(
                      "apm-agent-api",
                      "newrelic-api",
                      "aws-xray-recorder-sdk-core",
                      "aws-java-sdk-core",
                      "aws-java-sdk-xray",
                      "joda-time"))
              .classPath(job.equals("Datadog") ? Libraries.jars("dd-java-agent") : new Path[0])
              .url(account.url())
              .flags(flags)
              .agent("run=r,label.tenant=${span:tenant}")
              .run("src/test/scripts/" + job + ".java")
              .ok();

      assertThat(ended.agentLines()).isEmpty();
      Query query = account.historyOfRun("r").get(0);
      assertThat(query.sql()).isEqualTo("select '" + query.get("trace_id") + "'");
      assertThat(query.get("trace_id")).matches("[0-9a-f]{32}");
      assertThat(query.get("span_id")).matches("[0-9a-f]{16}");
      assertThat(query.get("app")).isEqualTo(job);
      return query;
    }
  }
}
