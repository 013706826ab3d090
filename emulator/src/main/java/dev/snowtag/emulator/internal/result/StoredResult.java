package dev.snowtag.emulator.internal.result;

import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A finished result, as one JSON array a line. A small one is in memory and goes out with the
 * reply. A large one is in a file, which the driver fetches chunk by chunk.
 */
public final class StoredResult {
  /** A run of whole lines in the file. */
  public record Chunk(long offset, int bytes, int rows) {}

  private final List<Column> columns;
  private final long count;
  private final byte[] inline;
  private final List<Chunk> chunks;
  private final Path file;
  private boolean onDisk;

  StoredResult(List<Column> columns, long count, byte[] inline, List<Chunk> chunks, Path file) {
    this.columns = List.copyOf(columns);
    this.count = count;
    this.inline = inline;
    this.chunks = List.copyOf(chunks);
    this.file = file;
    this.onDisk = !chunks.isEmpty();
  }

  public List<Column> columns() {
    return columns;
  }

  public long count() {
    return count;
  }

  public List<Chunk> chunks() {
    return chunks;
  }

  public long bytes() {
    return inline.length + chunks.stream().mapToLong(Chunk::bytes).sum();
  }

  /** The rows that go out with the reply. */
  public byte[] inline(ResultFormat format) throws IOException {
    return format.encode(inline, columns);
  }

  /** The rows that the driver fetches by this index. */
  public byte[] chunk(int index, ResultFormat format) throws IOException {
    Chunk chunk = chunks.get(index);
    byte[] lines = new byte[chunk.bytes()];
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(chunk.offset());
      in.readFully(lines);
    }
    return format.encode(lines, columns);
  }

  /** These rows for DuckDB to read, in order, until they are {@linkplain #discard discarded}. */
  public synchronized Relation relation() {
    if (!onDisk) {
      try {
        Files.write(file, inline);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      onDisk = true;
    }
    String values =
        IntStream.range(0, columns.size())
            .mapToObj(i -> WireText.decoder("cells[" + (i + 1) + "]", columns.get(i).type()))
            .collect(Collectors.joining(", "));
    int longestLine = chunks.stream().mapToInt(Chunk::bytes).max().orElse(inline.length);
    return new Relation(
        """
        SELECT %s FROM read_json(%s, format = 'newline_delimited', records = false,
          columns = {cells: 'VARCHAR[]'}, maximum_object_size = %s)
        """
            .formatted(values, Value.quote(file.toString()), Math.max(longestLine, 1 << 16)),
        columns);
  }

  /** Frees the file, if there is one. */
  public synchronized void discard() {
    if (onDisk) {
      // One that cannot be deleted now goes with the emulator's directory.
      file.toFile().delete();
    }
  }
}
