package dev.snowtag.core.internal.loading;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private local folder for files on their way to or from a stage. Closing deletes it. */
public record TempDirectory(Path path) implements Closeable {

  public static TempDirectory create() throws IOException {
    return new TempDirectory(Files.createTempDirectory("snowtag"));
  }

  @Override
  public void close() throws IOException {
    if (Files.notExists(path)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
