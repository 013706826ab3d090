package dev.snowtag.cli.output;

import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A file that is no input of its command, and is replaced only once its new content is whole. */
public final class OutputFile {
  /** Writes a file's content. */
  public interface Content {
    void writeTo(Writer writer) throws IOException;
  }

  /**
   * A file or a folder that the command reads.
   *
   * @param takes which of a folder's files are read, by their paths within it
   */
  public record Input(Path place, Predicate<String> takes) {
    public static Input file(Path file) {
      return new Input(file, name -> false);
    }

    /** Whether it is read now, or would be once it is written, under any of its names. */
    private boolean has(Path file) throws IOException {
      if (!Files.isDirectory(place)) {
        return Files.exists(place) && Files.exists(file) && Files.isSameFile(place, file);
      }
      Path folder = requireNonNull(file.getParent());
      try (Stream<Path> all = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
        for (Path path : all.filter(Files::exists).toList()) {
          boolean holdsIt = Files.isSameFile(path, folder);
          Path name = place.relativize(holdsIt ? path.resolve(file.getFileName()) : path);
          if (takes.test(name.toString())
              && (holdsIt || (Files.exists(file) && Files.isSameFile(path, file)))) {
            return true;
          }
        }
        return false;
      }
    }
  }

  private final Path file;

  /** Checks the place now, so that a typing mistake shows before a long read and not after it. */
  public OutputFile(Path file, List<Input> inputs) {
    this.file = file.toAbsolutePath();
    Path folder = this.file.getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw Failure.badInput(file + " is a folder. Give a file's name.");
    }
    if (!Files.isDirectory(folder)) {
      throw Failure.badInput("The folder " + folder + " does not exist.");
    }
    try {
      for (Input input : inputs) {
        if (input.has(this.file)) {
          throw Failure.badInput(
              Files.isDirectory(input.place)
                  ? "%s would be read as a part of the folder %s. Write it to another folder."
                      .formatted(file, input.place)
                  : file + " is the file being read. Give another name to write to.");
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw Failure.failed("Could not check " + file, e);
    }
  }

  public void write(Content content) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        writeTo(file, content); // A device or a pipe cannot be replaced.
        return;
      }
      Path target = Files.exists(file) ? file.toRealPath() : file;
      // No reader of a folder takes this name, even where a killed process leaves the draft behind.
      Path draft = target.resolveSibling(".snowtag-" + ProcessHandle.current().pid() + ".part");
      draft.toFile().deleteOnExit();
      try {
        if (Files.exists(target)) {
          // For its permissions: a file that was kept private must stay so.
          Files.copy(
              target,
              draft,
              StandardCopyOption.COPY_ATTRIBUTES,
              StandardCopyOption.REPLACE_EXISTING);
        }
        writeTo(draft, content);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException | UncheckedIOException e) {
      throw Failure.failed("Could not write " + file + ": " + e);
    }
  }

  private static void writeTo(Path path, Content content) throws IOException {
    // Unlike Files.newBufferedWriter, this does not stop at half a surrogate pair.
    try (Writer writer =
        new BufferedWriter(
            new OutputStreamWriter(Files.newOutputStream(path), StandardCharsets.UTF_8))) {
      content.writeTo(writer);
    }
  }
}
