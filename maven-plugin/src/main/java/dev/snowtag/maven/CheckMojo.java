package dev.snowtag.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Fails the build if its tests sent SQL that the baseline does not allow. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class CheckMojo extends SnowtagMojo {
  private static final int DOES_NOT_PASS = 4;

  /** The queries that are allowed. Commit this file. */
  @Parameter(defaultValue = "${project.basedir}/queries.txt")
  File baseline;

  /** Accepts what the tests sent, and writes the baseline. */
  @Parameter(property = "snowtag.update")
  boolean update;

  /** More arguments for {@code snowtag check}, such as a budget. */
  @Parameter List<String> arguments = List.of();

  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  File basedir;

  @Parameter(defaultValue = "${project.build.testOutputDirectory}", readonly = true)
  File testClasses;

  @Parameter(property = "skipTests", readonly = true)
  boolean skipTests;

  @Parameter(property = "maven.test.skip", readonly = true)
  boolean skipTestCode;

  @Parameter(property = "skipITs", readonly = true)
  boolean skipIntegrationTests;

  @Parameter(property = "test", readonly = true)
  @Nullable String selectedTests;

  @Parameter(property = "it.test", readonly = true)
  @Nullable String selectedIntegrationTests;

  @Override
  void run() throws IOException, MojoExecutionException, MojoFailureException {
    if (filesIn(journal()).isEmpty()) {
      explainMissingJournal();
      return;
    } else if (update && isPartOfTheTests()) {
      throw new MojoFailureException(
          "snowtag.update needs a run of all the tests, or it would drop the entries of the others.");
    }
    int exitCode = check();
    if (exitCode == DOES_NOT_PASS) {
      throw new MojoFailureException(
          "The tests' queries do not pass the check, as listed above."
              + (update
                  ? ""
                  : " If the changes are meant, run mvn verify -Dsnowtag.update and commit "
                      + baseline.getName()
                      + "."));
    } else if (exitCode != 0) {
      throw new MojoFailureException(
          baseline.exists() || update
              ? "The check could not run, for the reason above."
              : baseline
                  + " does not exist. Write it with mvn verify -Dsnowtag.update, and commit it.");
    }
  }

  /** Each JVM that the agent ran in leaves a journal, whether or not it sent SQL. */
  private void explainMissingJournal() throws IOException, MojoFailureException {
    if (skipTests
        || skipTestCode
        || filesIn(testClasses.toPath()).isEmpty()
        || (isPartOfTheTests() && !hasNewReports())) {
      getLog().info("No tests ran, so there is nothing to check.");
      return;
    }
    throw new MojoFailureException(
        Files.exists(startMark())
            ? "The agent did not run in the tests. If Surefire or Failsafe has an <argLine> of its"
                + " own, start it with @{argLine}. They must also fork a JVM, so forkCount cannot be 0."
            : "The agent did not run in the tests. Give this plugin the goal prepare-agent too.");
  }

  private boolean isPartOfTheTests() {
    return skipIntegrationTests || selectedTests != null || selectedIntegrationTests != null;
  }

  private boolean hasNewReports() throws IOException {
    long start = startMark().toFile().lastModified();
    for (String folder : List.of("surefire-reports", "failsafe-reports")) {
      for (Path report : filesIn(target.toPath().resolve(folder))) {
        if (report.toString().endsWith(".txt") && report.toFile().lastModified() >= start) {
          return true;
        }
      }
    }
    return false;
  }

  /** In a JVM of its own: DuckDB's native library can be loaded by only one class loader. */
  private int check() throws IOException, MojoExecutionException {
    String classPath =
        jars.stream()
            .filter(jar -> !jar.getArtifactId().equals(AGENT))
            .map(jar -> jar.getFile().getPath())
            .collect(joining(File.pathSeparator));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath));
    command.addAll(List.of("dev.snowtag.cli.Snowtag", "check", "--update=" + update));
    command.addAll(List.of("--journal=" + journal(), "--baseline=" + baseline));
    command.add("--source=" + basedir);
    command.addAll(arguments);
    Process cli = new ProcessBuilder(command).directory(basedir).redirectErrorStream(true).start();
    try (BufferedReader output = cli.inputReader(UTF_8)) {
      output
          .lines()
          .map(line -> line.replace("--update", "-Dsnowtag.update"))
          .forEach(getLog()::info);
      return cli.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("The check was interrupted.", e);
    } finally {
      cli.destroy();
    }
  }
}
