package dev.snowtag.emulator.internal.result;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a result, holding at most one chunk in memory. Closing it unfinished drops the rows. */
public final class ResultWriter implements AutoCloseable {
  private static final int INLINE_BYTES = 128 << 10;
  private static final int CHUNK_BYTES = 2 << 20;

  private final List<Column> columns;
  private final Path file;
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final JsonGenerator json;
  private final List<StoredResult.Chunk> chunks = new ArrayList<>();
  private long count;
  private long spilledBytes;
  private int bufferedRows;
  private boolean finished;

  /** The file is made only if the rows need it. */
  public ResultWriter(List<Column> columns, Path file) throws IOException {
    this.columns = columns;
    this.file = file;
    this.json = WireText.JSON.createGenerator(buffer).setRootValueSeparator(null);
  }

  /** Adds a row of values of the classes that {@link DuckValues#read} names. */
  public void add(List<? extends @Nullable Object> row) throws IOException {
    json.writeStartArray();
    for (int i = 0; i < columns.size(); i++) {
      write(row.get(i), columns.get(i).type());
    }
    endRow();
  }

  /** Adds DuckDB's current row. */
  public void add(ResultSet row) throws IOException, SQLException {
    json.writeStartArray();
    for (int i = 0; i < columns.size(); i++) {
      SqlType type = columns.get(i).type();
      write(DuckValues.read(row, i + 1, type), type);
    }
    endRow();
  }

  public StoredResult finish() throws IOException {
    json.close();
    if (bufferedRows > 0 && (spilledBytes > 0 || buffer.size() > INLINE_BYTES)) {
      spill();
    }
    finished = true;
    return new StoredResult(columns, count, buffer.toByteArray(), chunks, file);
  }

  @Override
  public void close() throws IOException {
    if (!finished) {
      Files.deleteIfExists(file);
    }
  }

  private void write(@Nullable Object value, SqlType type) throws IOException {
    if (value == null) {
      json.writeNull();
    } else {
      json.writeString(WireText.encode(value, type));
    }
  }

  private void endRow() throws IOException {
    json.writeEndArray();
    json.writeRaw('\n');
    count++;
    bufferedRows++;
    if (buffer.size() >= CHUNK_BYTES) {
      json.flush();
      spill();
    }
  }

  private void spill() throws IOException {
    try (OutputStream out =
        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      buffer.writeTo(out);
    }
    chunks.add(new StoredResult.Chunk(spilledBytes, buffer.size(), bufferedRows));
    spilledBytes += buffer.size();
    bufferedRows = 0;
    buffer.reset();
  }
}
