import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Joins a jar and its class path into one executable jar, which keeps the first jar's manifest.
 *
 * <p>The Shade and Assembly plugins compress every entry anew, and the driver and DuckDB unpack to
 * half a gigabyte. This compresses nothing anew.
 *
 * <p>Arguments: the jar to write, the main jar, and the class path.
 */
final class ExecutableJar {
  private static final Pattern LEFT_OUT =
      Pattern.compile("META-INF/([^/]+\\.(SF|RSA|DSA|EC)|INDEX\\.LIST)|(.*/)?module-info\\.class");
  private static final Pattern LICENCE =
      Pattern.compile("(?i)(META-INF/)?[^/]*(LICENSE|NOTICE)[^/]*");

  /** DuckDB unpacks its library at each start. Inflating it is an eighth of a short command. */
  private static final String UNCOMPRESSED = "libduckdb";

  private static final String SERVICES = "META-INF/services/";

  /** Fixed, so that the same sources give the same jar. */
  private static final long TIME =
      LocalDateTime.of(2000, 1, 1, 0, 0).atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();

  private final Set<String> written = new HashSet<>();
  private final Map<String, ByteArrayOutputStream> merged = new TreeMap<>();

  public static void main(String[] args) throws IOException {
    List<String> jars = new ArrayList<>(List.of(args[1]));
    jars.addAll(List.of(args[2].split(File.pathSeparator, -1)));
    ExecutableJar executable = new ExecutableJar();
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(Path.of(args[0]))) {
      for (String jar : jars) {
        executable.copy(Path.of(jar), out);
      }
      executable.writeMerged(out);
    }
  }

  private void copy(Path jar, ZipArchiveOutputStream out) throws IOException {
    try (ZipFile in = ZipFile.builder().setPath(jar).get()) {
      for (ZipArchiveEntry entry : Collections.list(in.getEntriesInPhysicalOrder())) {
        String name = entry.getName();
        if (entry.isDirectory() || LEFT_OUT.matcher(name).matches()) {
          continue;
        }
        if (name.startsWith(SERVICES)) {
          merge(name, in, entry);
        } else if (LICENCE.matcher(name).matches()) {
          merge(
              "META-INF/licenses/" + jar.getFileName() + "/" + Path.of(name).getFileName(),
              in,
              entry);
        } else if (written.add(name)) {
          write(entry, in, out);
        }
      }
    }
  }

  private static void write(ZipArchiveEntry entry, ZipFile in, ZipArchiveOutputStream out)
      throws IOException {
    if (entry.getName().startsWith(UNCOMPRESSED)) {
      ZipArchiveEntry stored = new ZipArchiveEntry(entry);
      stored.setMethod(ZipArchiveEntry.STORED);
      stored.setCompressedSize(entry.getSize());
      out.addRawArchiveEntry(stored, in.getInputStream(entry));
    } else {
      out.addRawArchiveEntry(entry, in.getRawInputStream(entry));
    }
  }

  private void merge(String name, ZipFile in, ZipArchiveEntry entry) throws IOException {
    ByteArrayOutputStream content =
        merged.computeIfAbsent(name, key -> new ByteArrayOutputStream());
    in.getInputStream(entry).transferTo(content);
    content.writeBytes("\n".getBytes(UTF_8));
  }

  private void writeMerged(ZipArchiveOutputStream out) throws IOException {
    for (Map.Entry<String, ByteArrayOutputStream> file : merged.entrySet()) {
      ZipArchiveEntry entry = new ZipArchiveEntry(file.getKey());
      entry.setTime(TIME);
      out.putArchiveEntry(entry);
      file.getValue().writeTo(out);
      out.closeArchiveEntry();
    }
  }
}
