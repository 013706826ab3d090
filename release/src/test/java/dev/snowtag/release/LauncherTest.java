package dev.snowtag.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/snowtag}, on a JDK that only prints its arguments and writes the archive. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class LauncherTest {
  private static final String QUICK = "-XX:TieredStopAtLevel=1";
  private static final Map<String, String> ON_CI = Map.of("CI", "true");

  @TempDir Path folder;
  private Path home;

  @BeforeEach
  void install() throws IOException {
    home = folder.resolve("my tools");
    Files.copy(
        Path.of("src/bin/snowtag"),
        Files.createDirectories(home.resolve("bin")).resolve("snowtag"));
    Files.writeString(Files.createDirectories(home.resolve("lib")).resolve("snowtag.jar"), "one");
    Path java =
        Files.writeString(
            home.resolve("bin/java"),
            """
            #!/bin/sh
            for it; do
              case $it in -XX:ArchiveClassesAtExit=*) echo classes >"${it#*=}" ;; esac
            done
            printf '%s\\n' "$@"
            """);
    assertThat(java.toFile().setExecutable(true)).isTrue();
  }

  @Test
  void theFirstCommandLeavesAnArchiveThatLaterOnesUseUntilTheJarChanges() throws Exception {
    assertThat(launch(Map.of(), "cost", "--by", "a b")).endsWith("cost", "--by", "a b");
    while (!usesArchive()) {
      Thread.sleep(200);
    }

    Files.writeString(home.resolve("lib/snowtag.jar"), "a newer one");

    assertThat(usesArchive()).isFalse();
  }

  @Test
  void onlyWorkThatRunsLongKeepsTheOptimisingCompiler() throws Exception {
    byte[] noise = new byte[5_000_000];
    new Random(1).nextBytes(noise);
    Path large = Files.write(folder.resolve("large.csv"), noise);
    Path small = Files.writeString(folder.resolve("small.csv"), "x");

    assertThat(launch(ON_CI, "cost", "--connection", "prod")).contains(QUICK);
    assertThat(launch(ON_CI, "report", "--from", small.toString())).contains(QUICK);
    assertThat(launch(ON_CI, "cost", "--from=" + large)).doesNotContain(QUICK);
    assertThat(launch(ON_CI, "emulator")).doesNotContain(QUICK);
    assertThat(folder.resolve("cache")).doesNotExist();
  }

  @Test
  void aCollectorOfTheUsersIsTheOnlyOne() throws Exception {
    assertThat(launch(Map.of("CI", "true", "JAVA_OPTS", "-Xmx2g -XX:+UseG1GC"), "runs"))
        .contains("-Xmx2g", "-XX:+UseG1GC")
        .doesNotContain("-XX:+UseSerialGC");
  }

  private boolean usesArchive() throws Exception {
    return launch(ON_CI, "runs").stream().anyMatch(it -> it.startsWith("-XX:SharedArchiveFile="));
  }

  private List<String> launch(Map<String, String> variables, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("sh", home.resolve("bin/snowtag").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("JAVA_HOME", home.toString());
    builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    builder.environment().putAll(variables);
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed.lines().toList();
  }
}
