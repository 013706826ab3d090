package dev.snowtag.cli.emulator;

import dev.snowtag.cli.command.BaseCommand;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Style;
import dev.snowtag.emulator.Emulator;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "emulator",
    description = "Run a local stand-in for Snowflake, and print its JDBC URL.",
    footer = "  snowtag emulator --port 8084")
public final class EmulatorCommand extends BaseCommand {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The loopback port. Default: any free one.")
  private int port;

  @Option(
      names = "--password",
      paramLabel = "P",
      description = "The password. Default: a random one.")
  private @Nullable String password;

  @Option(
      names = "--skip-unsupported",
      description =
          "Let a statement that the emulator cannot run succeed with no rows, and name it.")
  private boolean skipUnsupported;

  @Option(
      names = "--stage",
      paramLabel = "NAME=DIR",
      description = "Read an external stage's files from a local folder. May be repeated.")
  private final Map<String, Path> stages = new LinkedHashMap<>();

  @Override
  protected ExitCode run() {
    Emulator emulator = start();
    out().line(Style.PLAIN, emulator.jdbcUrl());
    out().out().flush();
    err().line(Style.FAINT, "The emulator is running. Ctrl-C stops it and discards its data.");
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return ExitCode.OK;
  }

  private Emulator start() {
    try {
      Emulator.Builder builder = Emulator.builder().port(port).skipUnsupported(skipUnsupported);
      Emulator emulator = (password == null ? builder : builder.password(password)).start();
      Runtime.getRuntime().addShutdownHook(new Thread(emulator::close));
      stages.forEach(emulator::mapStage);
      return emulator;
    } catch (IllegalArgumentException e) {
      throw Failure.badInput(String.valueOf(e.getMessage()));
    } catch (UncheckedIOException e) {
      throw Failure.failed(String.valueOf(e.getMessage()));
    }
  }
}
