package dev.snowtag.core.internal.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the small text files that users write by hand. */
public final class TextFile {
  private TextFile() {}

  /** The lines, without the spaces around them or an editor's byte order mark. */
  public static List<String> lines(Path file) {
    try {
      return Files.readString(file).replace("\uFEFF", "").lines().map(String::strip).toList();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file + " as UTF-8 text: " + e, e);
    }
  }
}
