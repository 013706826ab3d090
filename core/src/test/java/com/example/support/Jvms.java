package com.example.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program in a JVM of its own. */
public final class Jvms {
  private Jvms() {}

  /** What it printed. It must end well. */
  public static String run(
      Path directory, String classPath, List<String> flags, Class<?> main, String... args)
      throws Exception {
    Path log = Files.createTempFile(directory, "jvm", ".log");
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath));
    line.addAll(flags);
    line.add(main.getName());
    line.addAll(List.of(args));
    ProcessBuilder command =
        new ProcessBuilder(line).redirectErrorStream(true).redirectOutput(log.toFile());
    command.environment().put("DISABLE_REDIRECT_STDERR", "true");
    Process process = command.start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).describedAs("ended in time").isTrue();
      assertThat(process.exitValue()).describedAs("%s", Files.readString(log)).isZero();
    } finally {
      process.destroyForcibly();
    }
    return Files.readString(log);
  }
}
