package dev.snowtag.it.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Everything that a journal has stored, for tests that search it. */
final class JournalText {
  private JournalText() {}

  /** Every segment, byte for character, since the agent may be half-way through a write. */
  static String textOf(Path journal) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> segments = Files.list(journal)) {
      for (Path segment : segments.toList()) {
        text.append(Files.readString(segment, ISO_8859_1));
      }
    }
    return text.toString();
  }
}
