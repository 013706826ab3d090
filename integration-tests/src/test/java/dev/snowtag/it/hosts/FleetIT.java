package dev.snowtag.it.hosts;

import static dev.snowtag.it.hosts.Hosted.assertTagged;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.hosts.LateLoggingJob;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.OnEveryJdk;
import dev.snowtag.it.harness.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the agent meets when an operator gives it to every JVM. */
@OnEveryJdk
class FleetIT {
  private static final String FLEET_FLAG = "-javaagent:" + Built.AGENT + "=app=fleet,run=fleet";
  private static final String JVM_NOTICE = "Picked up JAVA_TOOL_OPTIONS: " + FLEET_FLAG;

  @Parameter Jdk jdk;
  @TempDir Path folder;

  @Test
  void listedTwiceItTagsOnceSaysNothingAndLeavesLoggingToTheJob() throws Exception {
    Path secondCopy = Files.copy(Built.AGENT, folder.resolve("second.jar"));
    try (Account account = new Account()) {
      Jvm.Finished job =
          Hosted.jvm(jdk, account)
              .variable("JAVA_TOOL_OPTIONS", FLEET_FLAG)
              .flags("-javaagent:" + secondCopy + "=run=own")
              .run(LateLoggingJob.class, "twice")
              .ok();

      assertThat(job.err().lines()).containsExactly(JVM_NOTICE);
      assertThat(job.out().lines()).containsExactly("twice 4.4.1", "OwnLogManager");
      Query query = assertTagged(account, "twice");
      assertThat(query.get("app") + " " + query.get("run")).isEqualTo("fleet own");
      assertThat(query.get("prior")).isNull();
      assertThat(account.history()).as("one look-up and the query").hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "javac Empty.java > Empty.class",
        "jar cf empty.jar Empty.java > empty.jar",
        "keytool -genkeypair -keyalg EC -dname CN=test -storepass unused -keypass unused"
            + " -keystore keys > keys"
      })
  void theJdksToolsWorkAsEver(String commandAndItsOutput) throws Exception {
    String[] parts = commandAndItsOutput.split(" > ", -1);
    List<String> words = List.of(parts[0].split(" ", -1));
    Files.writeString(folder.resolve("Empty.java"), "class Empty {}");
    ProcessBuilder tool = new ProcessBuilder(jdk.tool(words.get(0)).toString());
    tool.command().addAll(words.subList(1, words.size()));
    tool.environment().put("JAVA_TOOL_OPTIONS", FLEET_FLAG);
    Process process = tool.directory(folder.toFile()).redirectErrorStream(true).start();

    List<String> printed = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as("%s", printed).isZero();
    assertThat(folder.resolve(parts[1])).isNotEmptyFile();
    assertThat(printed).startsWith(JVM_NOTICE).noneMatch(line -> line.matches(".*(WARN|warn).*"));
  }
}
