package dev.snowtag.cli.command;

import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Screen;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command, with its two output streams. */
public abstract class BaseCommand implements Callable<Integer> {
  private static final int USUAL_WIDTH = 120;

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  private CommandSpec spec;

  protected abstract ExitCode run();

  @Override
  public final Integer call() {
    return run().number();
  }

  protected final Screen out() {
    return screen(spec.commandLine().getOut());
  }

  protected final Screen err() {
    return screen(spec.commandLine().getErr());
  }

  private static Screen screen(PrintWriter writer) {
    String columns = System.getenv().getOrDefault("COLUMNS", "");
    return new Screen(
        writer,
        Ansi.AUTO.enabled(),
        columns.matches("\\d{2,4}") ? Integer.parseInt(columns) : USUAL_WIDTH);
  }
}
