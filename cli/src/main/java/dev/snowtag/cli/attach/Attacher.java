package dev.snowtag.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Loads the agent into another JVM. Apart from its command, since a JRE lacks the Attach API. */
final class Attacher {
  /** For the jar's path and the options together. Only the newest JVMs take more. */
  private static final int MAX_ARGUMENT_BYTES = 1024;

  private Attacher() {}

  static void load(long pid, Path agent, String options) {
    ProcessHandle process =
        ProcessHandle.of(pid)
            .orElseThrow(() -> Failure.badInput("There is no process " + pid + "."));
    // Attaching starts with SIGQUIT, which would end any process but a JVM.
    if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))
        && !runsJava(process)) {
      throw Failure.badInput(
          "Process " + pid + " is not a JVM of this user. The jps command lists those.");
    }
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
      try {
        jvm.loadAgent(agent.toString(), options);
      } finally {
        jvm.detach();
      }
    } catch (AgentLoadException e) {
      Optional<String> problem = problem(requireNonNullElse(e.getMessage(), e.toString()));
      if (problem.isPresent()) {
        throw Failure.explaining(e, "Could not attach to JVM " + pid + ": " + problem.get());
      }
    } catch (AttachNotSupportedException | AgentInitializationException | IOException e) {
      // A JVM hangs up on a longer argument, with no reason.
      if (e instanceof IOException
          && (agent + "=" + options).getBytes(UTF_8).length > MAX_ARGUMENT_BYTES) {
        throw Failure.badInput(
            "JVM %d takes at most %d bytes for the agent's path and options. Shorten them."
                .formatted(pid, MAX_ARGUMENT_BYTES));
      }
      throw Failure.failed("Could not attach to JVM " + pid, e);
    }
  }

  /**
   * What a failed load's message means. Java 8 answers with a bare code, which later JDKs throw as
   * an error even if it says success.
   */
  static Optional<String> problem(String message) {
    return switch (message.replaceFirst("^Failed to load agent library: ", "").strip()) {
      case "0" -> Optional.empty();
      case "-4" -> Optional.of("It is out of memory.");
      case "100" -> Optional.of("It cannot read the jar, or the jar has no Agent-Class.");
      case "101" -> Optional.of("Its system class loader does not take the jar.");
      case "102" -> Optional.of("The agent did not start; see that JVM's standard error.");
      default -> Optional.of(message);
    };
  }

  /** A JVM that was started with -XX:-UsePerfData is not listed. */
  private static boolean runsJava(ProcessHandle process) {
    return process
        .info()
        .command()
        .filter(command -> command.matches(".*[/\\\\]javaw?(\\.exe)?"))
        .isPresent();
  }
}
