package dev.snowtag.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a build that goes well does not show. {@code maven-recipe} is such a build. */
class GoalsTest {
  private static final String JOURNAL =
      """
      {"type":"journal","format":1,"app":"shop","run":"r","start_ms":1798989544000}
      {"type":"query","n":1,"query_id":"q","outcome":"ok","start_ms":1798989544100,"end_ms":1798989544200,"session":"5","tag":"{\\"snowtag\\":1,\\"app\\":\\"shop\\",\\"run\\":\\"r\\",\\"caller\\":\\"a.B.c\\",\\"line\\":6}","sql":"%s"}
      {"type":"end","how":"return","end_ms":1798989544300,"dropped":0}
      """;

  @TempDir private Path project;
  private final PrepareAgentMojo prepare = new PrepareAgentMojo();
  private final CheckMojo check = new CheckMojo();
  private final List<String> log = new ArrayList<>();

  @BeforeEach
  void configure() throws Exception {
    List<Artifact> jars = new ArrayList<>(List.of(jar(SnowtagMojo.AGENT, "agent.jar")));
    jars.add(jar("all", System.getProperty("java.class.path")));
    for (SnowtagMojo goal : List.of(prepare, check)) {
      goal.jars = jars;
      goal.target = project.resolve("target").toFile();
      goal.setLog(
          new SystemStreamLog() {
            @Override
            public void info(CharSequence line) {
              log.add(line.toString());
            }
          });
    }
    prepare.propertyName = "argLine";
    prepare.properties = new Properties();
    check.basedir = project.toFile();
    check.baseline = project.resolve("queries.txt").toFile();
    check.testClasses = project.resolve("target/test-classes").toFile();
    Files.createDirectories(project.resolve("target/test-classes/a"));
  }

  @Test
  void theAgentJoinsOtherFlagsOnceAndAnEarlierBuildsJournalGoes() throws Exception {
    Path earlier = sent("select ?");
    prepare.properties.setProperty("argLine", "-javaagent:jacoco.jar");
    prepare.execute();
    assertThat(earlier).doesNotExist();

    Path current = sent("select ?");
    prepare.execute();
    assertThat(current).exists();
    assertThat(prepare.properties.getProperty("argLine"))
        .startsWith("-javaagent:jacoco.jar \"-javaagent:agent.jar\" \"-Dsnowtag.journal=")
        .containsOnlyOnce("-Dsnowtag.run=");
  }

  @Test
  void newSqlFailsTheBuildUntilItIsAccepted() throws Exception {
    sent("select a from t");
    assertThatThrownBy(check::execute).hasMessageContaining("does not exist. Write it with");
    check.update = true;
    check.execute();
    assertThat(check.baseline).content().contains("select a from t");

    check.update = false;
    sent("select b from t");
    assertThatThrownBy(check::execute).hasMessageContaining("mvn verify -Dsnowtag.update");
    assertThat(log).contains("NEW     a.B.c:6");
  }

  @Test
  void aPartOfTheTestsCannotUpdate() throws Exception {
    sent("select a from t");
    check.update = true;
    check.selectedTests = "OneTest";
    assertThatThrownBy(check::execute).hasMessageContaining("needs a run of all the tests");
  }

  @Test
  void testsThatRanWithoutTheAgentFailTheBuildAndNoTestsDoNot() throws Exception {
    assertThatThrownBy(check::execute).hasMessageContaining("the goal prepare-agent");
    prepare.execute();
    assertThatThrownBy(check::execute).hasMessageContaining("start it with @{argLine}");

    check.selectedTests = "TestOfAnotherModule";
    check.execute();
    assertThat(log).contains("No tests ran, so there is nothing to check.");
    Files.writeString(
        Files.createDirectories(project.resolve("target/surefire-reports")).resolve("a.txt"), "");
    assertThatThrownBy(check::execute).hasMessageContaining("The agent did not run");
  }

  private Path sent(String sql) throws Exception {
    Path file = Files.createDirectories(check.journal()).resolve("snowtag-1-a.jsonl");
    return Files.writeString(file, JOURNAL.formatted(sql));
  }

  private static Artifact jar(String name, String file) {
    Artifact jar = new DefaultArtifact("dev.snowtag", name, "1", "runtime", "jar", "", null);
    jar.setFile(new File(file));
    return jar;
  }
}
