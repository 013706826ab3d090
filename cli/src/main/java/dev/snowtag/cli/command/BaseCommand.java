package dev.snowtag.cli.command;

import static java.util.Collections.singletonList;

import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.OutputFile;
import dev.snowtag.cli.output.OutputFile.Input;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.source.files.ExportSource;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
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

  /** The options of this class that the command has mixed in. */
  final <T> Optional<T> mixin(Class<T> type) {
    return spec.mixins().values().stream()
        .map(CommandSpec::userObject)
        .filter(type::isInstance)
        .map(type::cast)
        .findAny();
  }

  protected final Screen out() {
    return screen(spec.commandLine().getOut());
  }

  protected final Screen err() {
    return screen(spec.commandLine().getErr());
  }

  /**
   * The one way to write a file. It refuses one that any other option or argument has the command
   * read, so a new command is guarded with no word of its own.
   *
   * @param file the very value of the option that names it
   */
  @SuppressWarnings("ReferenceEquality") // An input may have an equal path.
  protected final OutputFile output(Path file) {
    List<Input> inputs = new ArrayList<>();
    for (ArgSpec argument : spec.args()) {
      Object value = argument.getValue();
      for (Object each : value instanceof List<?> several ? several : singletonList(value)) {
        if (each instanceof Path path && path != file) {
          inputs(argument, path).ifPresent(inputs::add);
        }
      }
    }
    return new OutputFile(file, inputs);
  }

  /** Of any other folder, such as a checkout, no command reads a file that it could write. */
  private static Optional<Input> inputs(ArgSpec argument, Path path) {
    List<String> names =
        argument instanceof OptionSpec option ? List.of(option.names()) : List.of();
    if (names.contains("--csv")) {
      return Optional.of(new Input(path, ExportSource::readsInFolder));
    } else if (names.contains("--journal")) {
      return Optional.of(new Input(path, name -> name.endsWith(".jsonl")));
    }
    return Files.isDirectory(path) ? Optional.empty() : Optional.of(Input.file(path));
  }

  private static Screen screen(PrintWriter writer) {
    String columns = System.getenv().getOrDefault("COLUMNS", "");
    return new Screen(
        writer,
        Ansi.AUTO.enabled(),
        columns.matches("\\d{2,4}") ? Integer.parseInt(columns) : USUAL_WIDTH);
  }
}
