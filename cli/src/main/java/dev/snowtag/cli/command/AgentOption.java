package dev.snowtag.cli.command;

import dev.snowtag.cli.output.Failure;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that load the agent. */
public final class AgentOption {
  private static final String AGENT_JAR = "snowtag-agent.jar";

  @Option(
      names = "--agent",
      paramLabel = "JAR",
      order = 30,
      description = "The agent. Default: snowtag-agent.jar beside this program's jar.")
  private @Nullable Path agent;

  public Path jar() {
    if (agent != null && !Files.isRegularFile(agent)) {
      throw Failure.badInput("There is no agent jar at " + agent + ".");
    }
    Path jar = (agent == null ? besideThisProgram() : agent).toAbsolutePath().normalize();
    if (jar.toString().contains("=")) {
      throw Failure.badInput(
          "A JVM ends an agent's path at the first \"=\". Copy "
              + jar
              + " to a path without one, and name it with --agent.");
    }
    return jar;
  }

  /** The jar or folder that a class came from. */
  public static Path sourceOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  private static Path besideThisProgram() {
    Path self = sourceOf(AgentOption.class);
    return Stream.of(
            self.resolveSibling(AGENT_JAR), self.resolveSibling("../../agent/target/" + AGENT_JAR))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.badInput(
                    "There is no " + AGENT_JAR + " beside " + self + ". Name it with --agent."));
  }
}
