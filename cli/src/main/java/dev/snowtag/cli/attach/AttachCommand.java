package dev.snowtag.cli.attach;

import dev.snowtag.cli.command.AgentOption;
import dev.snowtag.cli.command.BaseCommand;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Style;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "attach",
    description = "Start tagging in a JVM that is already running.",
    footer = {
      "  snowtag attach 4711",
      "  snowtag attach 4711 run=incident-7 label.team=finance",
      "  snowtag attach 4711 existing=replace"
    })
public final class AttachCommand extends BaseCommand {
  @Parameters(
      index = "0",
      paramLabel = "PID",
      description = "The JVM's process ID, as jps shows it.")
  private long pid;

  @Parameters(
      index = "1..*",
      paramLabel = "OPTION",
      description = "The agent's options, as name=value.")
  private List<String> agentOptions = List.of();

  @Mixin private final AgentOption agent = new AgentOption();

  @Override
  protected ExitCode run() {
    for (String option : agentOptions) {
      if (!option.contains("=")) {
        throw Failure.badInput("The agent option \"" + option + "\" should be name=value.");
      }
    }
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw Failure.failed("Attaching needs a JDK; this Java has no jdk.attach module.");
    }
    String options = String.join(",", agentOptions);
    Attacher.load(pid, agent.jar(), options);
    out()
        .line(
            Style.PLAIN,
            "Loaded the agent into JVM "
                + pid
                + ". It reports any problem on that JVM's standard error.");
    if (!options.contains("existing=replace")) {
      out()
          .line(
              Style.FAINT,
              "Connections that were already open stay untagged, as their own tag cannot be known; existing=replace tags them too.");
    }
    return ExitCode.OK;
  }
}
