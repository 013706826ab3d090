package dev.snowtag.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.UUID;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Adds the agent to the property from which Surefire and Failsafe take their JVMs' flags. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class PrepareAgentMojo extends SnowtagMojo {
  /** The property to add to. What it holds already stays, such as JaCoCo's agent. */
  @Parameter(defaultValue = "argLine")
  String propertyName;

  @Parameter(defaultValue = "${project.properties}", readonly = true)
  Properties properties;

  @Override
  void run() throws IOException {
    File agent =
        jars.stream()
            .filter(jar -> jar.getArtifactId().equals(AGENT))
            .map(Artifact::getFile)
            .findFirst()
            .orElseThrow();
    String flag = quoted("-javaagent:" + agent);
    String before = properties.getProperty(propertyName, "");
    // A build such as "mvn verify site" passes this phase again, after its tests.
    if (before.contains(flag)) {
      return;
    }
    for (Path earlier : filesIn(journal())) {
      Files.delete(earlier);
    }
    Files.createDirectories(journal());
    // One name makes one run of all the tests' JVMs.
    String run = "tests-" + UUID.randomUUID().toString().substring(0, 8);
    Files.writeString(startMark(), run);
    // Unlike the agent's own options, a property may hold a comma.
    String flags =
        String.join(
            " ", before, flag, quoted("-Dsnowtag.journal=" + journal()), "-Dsnowtag.run=" + run);
    properties.setProperty(propertyName, flags.strip());
    getLog().info(propertyName + " set to " + flags.strip());
  }

  private static String quoted(String flag) {
    return '"' + flag + '"';
  }
}
