package dev.snowtag.emulator.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.result.ResultWriter;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the gzipped file in which the driver stages a large batch. A CSV library would misread it:
 * a carriage return stands unquoted, and an empty line is a row of one NULL.
 */
final class BindFile {
  private BindFile() {}

  static void read(Path file, int width, ResultWriter rows) throws IOException {
    String text;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), 1 << 16)) {
      // The driver starts a new file after 10 MB.
      text = new String(in.readAllBytes(), UTF_8);
    }
    List<@Nullable String> row = new ArrayList<>();
    int start = 0;
    boolean quoted = false;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == '"') {
        quoted = !quoted;
      } else if (!quoted && (next == ',' || next == '\n')) {
        row.add(value(text, start, at));
        start = at + 1;
        if (next == '\n') {
          if (row.size() != width) {
            throw SqlError.bindNotSet("?");
          }
          rows.add(row);
          row.clear();
        }
      }
    }
  }

  private static @Nullable String value(String text, int start, int end) {
    if (start == end) {
      return null;
    }
    return text.charAt(start) == '"'
        ? text.substring(start + 1, end - 1).replace("\"\"", "\"")
        : text.substring(start, end);
  }
}
