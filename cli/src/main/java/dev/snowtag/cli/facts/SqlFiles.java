package dev.snowtag.cli.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The named relations: one query a file, in the resources under {@code dev/snowtag/cli/sql}. */
final class SqlFiles {
  private SqlFiles() {}

  static Optional<String> find(String name) {
    try (InputStream file =
        SqlFiles.class.getResourceAsStream("/dev/snowtag/cli/sql/" + name + ".sql")) {
      return file == null ? Optional.empty() : Optional.of(new String(file.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
