package dev.snowtag.core.internal.loading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.values.Cells;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes rows to gzipped CSV files, several for much data, which Snowflake loads side by side. */
final class CsvFiles implements Closeable {
  /**
   * Text is always quoted, so only NULL is an empty field. Every field ends in a comma, because a
   * row of one NULL would otherwise be a blank line.
   */
  static final FileOptions FORMAT =
      FileOptions.NONE
          .with("FIELD_OPTIONALLY_ENCLOSED_BY", "\"")
          .with("ESCAPE_UNENCLOSED_FIELD", "NONE")
          .with("NULL_IF", List.of())
          .with("ERROR_ON_COLUMN_COUNT_MISMATCH", false)
          .with("BINARY_FORMAT", "HEX");

  private static final int BUFFER_CHARS = 1 << 16;
  private static final long FILE_BYTES = 32 << 20;

  private final Path directory;
  private final Cells cells;
  private final StringBuilder buffer = new StringBuilder();
  private @Nullable OutputStream file;
  private long bytesInFile;
  private int fileCount;

  CsvFiles(Path directory, Cells cells) {
    this.directory = directory;
    this.cells = cells;
  }

  void write(@Nullable String[] texts) throws IOException {
    for (int i = 0; i < texts.length; i++) {
      String text = texts[i];
      if (text != null) {
        switch (cells.kind(i)) {
          case WHOLE_NUMBER, BOOLEAN, DECIMAL, DOUBLE -> buffer.append(text);
          default -> buffer.append('"').append(text.replace("\"", "\"\"")).append('"');
        }
      }
      buffer.append(',');
    }
    buffer.append('\n');
    if (buffer.length() >= BUFFER_CHARS) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (file != null && bytesInFile >= FILE_BYTES) {
      file.close();
      file = null;
    }
    if (file == null) {
      file = new QuickGzip(Files.newOutputStream(directory.resolve(fileCount++ + ".csv.gz")));
      bytesInFile = 0;
    }
    byte[] bytes = buffer.toString().getBytes(UTF_8);
    buffer.setLength(0);
    file.write(bytes);
    bytesInFile += bytes.length;
  }

  @Override
  public void close() throws IOException {
    try {
      if (!buffer.isEmpty()) {
        flush();
      }
    } finally {
      if (file != null) {
        file.close();
      }
    }
  }

  /** At the default level, compressing takes several times as long as all the rest. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_CHARS);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
