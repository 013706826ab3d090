package dev.snowtag.emulator.internal.files.format;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.brotli.BrotliCompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** The ways in which a whole file can be compressed. */
public enum Compression {
  NONE(""),
  GZIP(".gz"),
  BZ2(".bz2"),
  BROTLI(".br"),
  ZSTD(".zst"),
  DEFLATE(".deflate"),
  RAW_DEFLATE(".raw_deflate");

  private static final int BUFFER = 1 << 16;

  private final String extension;

  Compression(String extension) {
    this.extension = extension;
  }

  /** What AUTO means for a file. As in Snowflake, Brotli and raw Deflate must be asked for. */
  public static Compression detect(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = HexFormat.of().formatHex(in.readNBytes(10));
      if (start.startsWith("1f8b")) {
        return GZIP;
      } else if (start.matches("425a683.(314159265359|177245385090)")) {
        return BZ2;
      } else if (start.startsWith("28b52ffd")) {
        return ZSTD;
      }
      return start.matches("78(01|9c|da).*") ? DEFLATE : NONE;
    }
  }

  public String extension() {
    return extension;
  }

  /** The file's bytes, decompressed. */
  public InputStream read(Path file) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    try {
      return switch (this) {
        case NONE -> in;
        case GZIP -> new GZIPInputStream(in, BUFFER);
        case BZ2 -> new BZip2CompressorInputStream(in, true);
        case BROTLI -> new BrotliCompressorInputStream(in);
        case ZSTD -> new ZstdInputStream(in);
        case DEFLATE, RAW_DEFLATE -> new DeflateCompressorInputStream(in, deflateParameters());
      };
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** A stream that compresses into the file, favouring speed over size. */
  public OutputStream write(Path file) throws IOException {
    if (this == BROTLI) {
      throw SqlError.unsupported("unloading with BROTLI");
    }
    OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER);
    GzipParameters gzip = new GzipParameters();
    gzip.setCompressionLevel(Deflater.BEST_SPEED);
    return switch (this) {
      case NONE, BROTLI -> out;
      case GZIP -> new GzipCompressorOutputStream(out, gzip);
      case BZ2 -> new BZip2CompressorOutputStream(out);
      case ZSTD -> new ZstdOutputStream(out);
      case DEFLATE, RAW_DEFLATE -> new DeflateCompressorOutputStream(out, deflateParameters());
    };
  }

  private DeflateParameters deflateParameters() {
    DeflateParameters parameters = new DeflateParameters();
    parameters.setWithZlibHeader(this == DEFLATE);
    parameters.setCompressionLevel(Deflater.BEST_SPEED);
    return parameters;
  }
}
