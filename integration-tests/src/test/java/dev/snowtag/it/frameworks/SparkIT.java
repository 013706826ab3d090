package dev.snowtag.it.frameworks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.jobs.Snowflake;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Compiled;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A Spark driver and two executor JVMs, all on loopback, make one run, with no option. */
@EnabledIfSystemProperty(named = "test.spark", matches = "true", disabledReason = "Needs -Pspark")
class SparkIT {
  @TempDir Path home;

  @Test
  void theDriverAndItsExecutorsShareOneRunAndApp() throws Exception {
    // Each executor takes its class path from the setting below, but Spark wants this folder.
    Files.createDirectory(home.resolve("jars"));
    Path[] libraries = Built.jarsNamed("(?!snowtag|snowpark|kotlin|slf4j-(nop|simple)).*\\.jar");
    Path classes = Compiled.scala("spark", libraries);
    String classPath =
        Stream.concat(Stream.of(classes, Built.sourceOf(Snowflake.class)), Stream.of(libraries))
            .map(Path::toString)
            .collect(joining(File.pathSeparator));

    try (Account account = new Account()) {
      account.execute(
          "create table orders as select seq4() as id from table(generator(rowcount => 100))");
      Jvm.Finished job =
          new Jvm(Jdk.current())
              .classPath(libraries)
              .classPath(classes)
              .classPathOf(Snowflake.class)
              .url(account.url())
              .variable("SPARK_HOME", home.toString())
              .variable("SPARK_SCALA_VERSION", "2.12")
              .variable("SPARK_LOCAL_IP", "127.0.0.1")
              .variable("SPARK_LOCAL_HOSTNAME", "localhost")
              .flags(
                  "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
                  "-Dspark.master=local-cluster[2,1,512]",
                  "-Dspark.ui.enabled=false",
                  "-Dspark.sql.warehouse.dir=" + home.resolve("warehouse"),
                  "-Dspark.scheduler.minRegisteredResourcesRatio=1",
                  "-Dspark.cores.max=2",
                  "-Dspark.executor.memory=512m",
                  "-Dspark.executor.extraClassPath=" + classPath,
                  "-Dspark.executor.extraJavaOptions=-javaagent:"
                      + (Built.AGENT + "=label.executor={{EXECUTOR_ID}}"))
              .agent("")
              .run("com.example.spark.SparkJob")
              .ok();

      assertThat(job.out().lines()).contains("orders 100");
      assertThat(job.agentLines()).isEmpty();
      assertThat(account.history())
          .filteredOn(query -> !"orders".equals(query.get("app")))
          .as("one look-up for each JVM")
          .hasSize(3)
          .allMatch(query -> query.sql().startsWith("SHOW PARAMETERS"));
      List<Query> run =
          account.historyOfRun(
              "spark:"
                  + job.out()
                      .lines()
                      .filter(line -> line.startsWith("app-"))
                      .findFirst()
                      .orElseThrow());
      assertThat(run)
          .allSatisfy(
              query ->
                  assertThat(query.get("step"))
                      .isEqualTo(query.sql().contains("audit") ? "audit" : "load"));
      assertThat(run).map(query -> query.get("executor")).containsOnly(null, "0", "1");
      assertThat(run)
          .filteredOn(query -> query.get("executor") == null)
          .allMatch(query -> query.get("caller").equals("com.example.spark.SparkJob.main"));
      assertThat(run)
          .filteredOn(query -> query.get("executor") != null)
          .map(query -> query.get("caller"))
          .containsExactly(
              "org.apache.spark.executor.Executor.TaskRunner.run",
              "org.apache.spark.executor.Executor.TaskRunner.run",
              "org.apache.spark.executor.Executor.TaskRunner.run",
              "org.apache.spark.executor.Executor.TaskRunner.run",
              "com.example.spark.SparkJob.audit",
              "com.example.spark.SparkJob.audit",
              "com.example.spark.SparkJob.audit",
              "com.example.spark.SparkJob.audit");
    }
  }
}
