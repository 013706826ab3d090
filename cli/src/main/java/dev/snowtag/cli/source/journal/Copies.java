package dev.snowtag.cli.source.journal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Private copies of the files that DuckDB cannot read where they are. */
final class Copies {
  /** Longer than any record, and shorter than what DuckDB refuses. */
  private static final int MAX_LINE_BYTES = 8 << 20;

  private Copies() {}

  /** For a file that its JVM may compress or delete at any time. Null where it is gone. */
  static @Nullable Path snapshot(Path file, Path folder) throws IOException {
    for (Path form : List.of(file, file.resolveSibling(file.getFileName() + ".gz"))) {
      try (InputStream in = Files.newInputStream(form)) {
        Path copy = Files.createTempFile(folder, null, Segment.isCompressed(form) ? ".gz" : null);
        try (OutputStream out = Files.newOutputStream(copy)) {
          in.transferTo(out);
        }
        return copy;
      } catch (NoSuchFileException compressedOrDeleted) {
        // Try the other form.
      }
    }
    return null;
  }

  /** What can be read of a damaged file, without the NULs that {@code copytruncate} leaves. */
  static Path salvage(Path file, Path folder) throws IOException {
    Path copy = Files.createTempFile(folder, null, null);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
      try (InputStream in = Segment.open(file)) {
        copyLines(in, out);
      } catch (IOException damaged) {
        // It counts as a damaged line.
        out.write(new byte[] {'\n', '!', '\n'});
      }
    }
    return copy;
  }

  private static void copyLines(InputStream in, OutputStream out) throws IOException {
    byte[] bytes = new byte[64 << 10];
    int line = 0;
    for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (bytes[i] != 0) {
          line = bytes[i] == '\n' || line == MAX_LINE_BYTES ? 0 : line + 1;
          bytes[kept++] = line == 0 ? (byte) '\n' : bytes[i];
        }
      }
      out.write(bytes, 0, kept);
    }
  }
}
