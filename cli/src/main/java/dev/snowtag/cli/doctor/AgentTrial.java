package dev.snowtag.cli.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Secrets;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What {@link TrialJob} saw, in a JVM of its own under the agent.
 *
 * @param warnings the agent's lines
 */
record AgentTrial(String run, Properties seen, String warnings) {
  /** The settings that say how this machine reaches Snowflake. */
  private static final String NETWORK =
      "(https?\\.|javax\\.net\\.ssl\\.|net\\.snowflake\\.|java\\.net\\.).*";

  private static final int LINES_OF_CAUSE = 3;

  static AgentTrial run(Path agent, String driverPath, Credentials credentials)
      throws IOException, InterruptedException {
    String run = "doctor-" + UUID.randomUUID().toString().substring(0, 8);
    Path folder = Files.createTempDirectory("snowtag-doctor");
    try {
      copyJob(folder);
      Path result = folder.resolve("seen.properties");
      Path log = folder.resolve("log");
      ProcessBuilder jvm =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "--add-opens=java.base/java.nio=ALL-UNNAMED",
                  "-javaagent:" + agent + "=app=snowtag,run=" + run,
                  "-cp",
                  folder + File.pathSeparator + driverPath,
                  TrialJob.class.getName(),
                  result.toString())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      // The trial is of the agent's defaults.
      jvm.environment().keySet().removeIf(name -> name.startsWith("SNOWTAG_"));
      await(jvm.start(), input(credentials));
      return read(run, result, log, credentials.secrets());
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static void copyJob(Path folder) throws IOException {
    String name = TrialJob.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(requireNonNull(folder.resolve(name).getParent()));
    try (InputStream in = requireNonNull(TrialJob.class.getResourceAsStream("/" + name))) {
      Files.copy(in, folder.resolve(name));
    }
  }

  /** It goes through a pipe, as other users of the machine can read a command line. */
  private static Properties input(Credentials credentials) {
    Properties input = (Properties) credentials.properties.clone();
    input.setProperty(TrialJob.URL, credentials.url);
    // Drivers before 4.4 ignore the system property for this.
    input.putIfAbsent("disablePlatformDetection", "true");
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.matches(NETWORK))
        .forEach(name -> input.setProperty(TrialJob.SYSTEM + name, System.getProperty(name)));
    return input;
  }

  private static void await(Process jvm, Properties input) throws InterruptedException {
    try (OutputStream pipe = jvm.getOutputStream()) {
      input.store(pipe, null);
    } catch (IOException endedEarly) {
      // Its log says why.
    }
    try {
      jvm.waitFor();
    } finally {
      jvm.destroyForcibly();
    }
  }

  private static AgentTrial read(String run, Path result, Path log, Secrets secrets)
      throws IOException {
    List<String> lines =
        new String(Files.readAllBytes(log), Charset.defaultCharset()).lines().toList();
    Properties seen = new Properties();
    if (Files.exists(result)) {
      try (InputStream in = Files.newInputStream(result)) {
        seen.load(in);
      }
    } else {
      seen.setProperty(
          TrialJob.ERROR,
          lines.stream()
              .filter(line -> !line.startsWith("\t") && !line.startsWith("Picked up "))
              .limit(LINES_OF_CAUSE)
              .collect(joining(" ", "The JVM ended early. ", "")));
    }
    seen.computeIfPresent(TrialJob.ERROR, (key, error) -> secrets.hide((String) error));
    return new AgentTrial(
        run,
        seen,
        lines.stream().filter(line -> line.startsWith("[snowtag] WARN")).collect(joining(" ")));
  }
}
