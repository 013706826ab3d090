package dev.snowtag.emulator.internal.files.scan;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The METADATA$ columns of staged files. */
public enum Metadata {
  FILENAME,
  FILE_ROW_NUMBER,
  FILE_CONTENT_KEY,
  FILE_LAST_MODIFIED,
  START_SCAN_TIME;

  public static @Nullable Metadata named(String name) {
    return Arrays.stream(values())
        .filter(it -> it.columnName().equals(name))
        .findFirst()
        .orElse(null);
  }

  /** What tells one content of a file from another, at a fraction of the cost of MD5. */
  public static String contentKey(StagedFile file) throws IOException {
    CRC32C checksum = new CRC32C();
    try (FileChannel in = FileChannel.open(file.file())) {
      ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
      while (in.read(buffer.clear()) >= 0) {
        checksum.update(buffer.flip());
      }
      return "%016x%08x".formatted(in.size(), checksum.getValue());
    }
  }

  /** All the values, beside the fields of a {@link Scan} of that file. */
  public static Map<Metadata, Value> of(StagedFile file, String contentKey, Execution execution)
      throws IOException {
    Map<Metadata, Value> all = new EnumMap<>(Metadata.class);
    for (Metadata which : values()) {
      all.put(which, which.value(file, contentKey, execution));
    }
    return all;
  }

  public static Map<Metadata, Value> ofNoFile() {
    Map<Metadata, Value> all = new EnumMap<>(Metadata.class);
    Arrays.stream(values()).forEach(which -> all.put(which, Value.nullOf(which.type())));
    return all;
  }

  public String columnName() {
    return "METADATA$" + name();
  }

  private Value value(StagedFile file, String contentKey, Execution execution) throws IOException {
    String sql =
        switch (this) {
          case FILENAME ->
              Value.quote(
                  requireNonNullElse(file.stage().url(), "")
                          .replaceFirst("^(azure://[^/]+|\\w+:/)/[^/]+/", "")
                      + file.path());
          case FILE_ROW_NUMBER -> Scan.ROW;
          case FILE_CONTENT_KEY -> Value.quote(contentKey);
          case FILE_LAST_MODIFIED ->
              Value.of(
                      LocalDateTime.ofInstant(
                          Files.getLastModifiedTime(file.file()).toInstant(), ZoneOffset.UTC))
                  .sql();
          case START_SCAN_TIME -> Value.of(execution.query().started()).sql();
        };
    return new Value(sql, type());
  }

  private SqlType type() {
    return switch (this) {
      case FILENAME, FILE_CONTENT_KEY -> SqlType.VARCHAR;
      case FILE_ROW_NUMBER -> SqlType.number(18, 0);
      case FILE_LAST_MODIFIED -> SqlType.TIMESTAMP_NTZ;
      case START_SCAN_TIME -> SqlType.TIMESTAMP_LTZ;
    };
  }
}
