package dev.snowtag.cli.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** A file that is replaced only once its new content is whole. */
public final class OutputFile {
  /** Writes a file's content. */
  public interface Content {
    void writeTo(Writer writer) throws IOException;
  }

  private final Path file;

  /** Checks the place now, so that a typing mistake shows before a long read and not after it. */
  public OutputFile(Path file, @Nullable Path input) {
    this.file = file.toAbsolutePath().normalize();
    Path folder = this.file.getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw Failure.badInput(file + " is a folder. Give a file's name.");
    }
    if (!Files.isDirectory(folder)) {
      throw Failure.badInput("The folder " + folder + " does not exist.");
    }
    try {
      if (input != null
          && Files.exists(file)
          && Files.exists(input)
          && Files.isSameFile(file, input)) {
        throw Failure.badInput(file + " is the file being read. Give another name to write to.");
      }
    } catch (IOException e) {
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
      Path draft = Path.of(target + "." + ProcessHandle.current().pid() + ".part");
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
