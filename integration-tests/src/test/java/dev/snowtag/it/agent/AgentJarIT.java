package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.jobs.Snowflake;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class AgentJarIT {
  /** A job that never loads the driver. */
  static final class Idle {
    private Idle() {}

    public static void main(String[] args) {}
  }

  @Test
  void isSmallRelocatedJava8AndHasItsNotices() throws Exception {
    assertThat(Files.size(Built.AGENT)).isLessThan(800_000);
    try (JarFile jar = new JarFile(Built.AGENT.toFile())) {
      List<JarEntry> files = jar.stream().filter(entry -> !entry.isDirectory()).toList();
      assertThat(files)
          .map(JarEntry::getName)
          .allMatch(name -> name.matches("dev/snowtag/agent/.*|META-INF/(?!services).*"))
          .contains("META-INF/LICENSE", "META-INF/NOTICE", "META-INF/licenses/ASM");
      for (JarEntry file : files) {
        try (InputStream bytes = jar.getInputStream(file)) {
          if (file.getName().endsWith(".class")) {
            assertThat(bytes.readNBytes(8)[7]).as(file.getName()).isLessThanOrEqualTo((byte) 52);
          }
        }
      }
    }
  }

  @Test
  void aJobWithoutSnowflakeLoadsAlmostNothing() throws Exception {
    List<String> loaded =
        new Jvm(Jdk.current())
            .classPathOf(Snowflake.class)
            .classPath(Built.driver(Built.NEWEST_DRIVER))
            .flags("-verbose:class")
            .agent("run=r,label.team=finance")
            .run(Idle.class)
            .ok()
            .out()
            .lines()
            .map(line -> line.replaceAll(".*] (\\S+) source.*", "$1"))
            .toList();
    assertThat(loaded)
        .filteredOn(name -> name.startsWith("dev.snowtag.agent."))
        .hasSizeBetween(1, 24);
    assertThat(loaded)
        .noneMatch(
            name ->
                name.matches(
                    ".*(bytebuddy|slf4j|util\\.logging|management|java\\.sql|snowflake).*"
                        + "|dev\\.snowtag.*Lambda.*"));
  }
}
