package dev.snowtag.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** What the goals share: the plugin's jars, and the folder of this build's journals. */
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
abstract class SnowtagMojo extends AbstractMojo {
  static final String AGENT = "snowtag-agent";

  /** Leaves out the agent and the check. */
  @Parameter(property = "skipSnowtag")
  boolean skip;

  @Parameter(defaultValue = "${project.build.directory}", readonly = true)
  File target;

  @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
  List<Artifact> jars;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped, as skipSnowtag is set.");
      return;
    }
    try {
      run();
    } catch (IOException e) {
      throw new MojoExecutionException(e.toString(), e);
    }
  }

  abstract void run() throws IOException, MojoExecutionException, MojoFailureException;

  /** It is made as the build starts, so it also tells which test reports are this build's. */
  final Path startMark() {
    return target.toPath().resolve("snowtag/started");
  }

  final Path journal() {
    return target.toPath().resolve("snowtag/journal");
  }

  /** None where the folder is missing. */
  static List<Path> filesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
