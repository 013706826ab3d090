package dev.snowtag.core;

import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.internal.text.Strings;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Moves files between this machine and a stage. A local path may begin with {@code file://}, and a
 * stage location with {@code @}. A file that fails to move throws {@link UncheckedIOException}.
 *
 * <p>Streams pass through a private temporary file and an ordinary PUT or GET, which every driver
 * has, and which is tagged like any other statement.
 */
public final class FileOperation {
  private static final List<String> SUCCESSES = List.of("UPLOADED", "DOWNLOADED", "SKIPPED");

  private final Session session;

  FileOperation(Session session) {
    this.session = session;
  }

  /** Uploads a file, or those that match {@code *} and {@code ?} in its name. */
  public PutResult[] put(String localFileName, String stageLocation) {
    return put(localFileName, stageLocation, Map.of());
  }

  /** Uploads with PUT's options, such as {@code AUTO_COMPRESS} and {@code OVERWRITE}. */
  public PutResult[] put(String localFileName, String stageLocation, Map<String, String> options) {
    Row[] report =
        put(localFileName, StagePath.parse(stageLocation), FileOptions.NONE.with(options));
    return Arrays.stream(report).map(PutResult::new).toArray(PutResult[]::new);
  }

  /** Downloads the folder or file that the location names, or else all files that begin with it. */
  public GetResult[] get(String stageLocation, String targetDirectory) {
    return get(stageLocation, targetDirectory, Map.of());
  }

  /** Downloads with GET's options, such as {@code PATTERN}. */
  public GetResult[] get(
      String stageLocation, String targetDirectory, Map<String, String> options) {
    Row[] report =
        session
            .runner()
            .action(
                "get",
                () ->
                    getNamed(
                        StagePath.parse(stageLocation),
                        targetDirectory,
                        FileOptions.NONE.with(options)));
    return Arrays.stream(report).map(GetResult::new).toArray(GetResult[]::new);
  }

  /**
   * Writes the stream to one staged file, and replaces a file of that name. The stream stays open.
   *
   * @param compress whether to gzip the data, which adds {@code .gz} to the name
   */
  public void uploadStream(String stageLocation, InputStream inputStream, boolean compress) {
    StagePath target = StagePath.parse(stageLocation);
    String name = target.fileName() + (compress ? ".gz" : "");
    if (name.matches(".*([*?\\\\]|\\[.*]).*")) {
      throw new IllegalArgumentException(
          "The driver would take '" + name + "' for a pattern. Name it without *, ?, \\ and [].");
    }
    try (TempDirectory directory = TempDirectory.create()) {
      Path file = directory.path().resolve(name);
      try (OutputStream plain = Files.newOutputStream(file);
          OutputStream out = compress ? new GZIPOutputStream(plain) : plain) {
        inputStream.transferTo(out);
      }
      FileOptions asItIs = FileOptions.NONE.with("AUTO_COMPRESS", false).with("OVERWRITE", true);
      session.runner().action("uploadStream", () -> put(file.toString(), target.parent(), asItIs));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot upload " + target + ": " + e.getMessage(), e);
    }
  }

  /**
   * Reads one staged file. Close the stream, to delete its local copy.
   *
   * @param decompress whether to gunzip the data
   */
  public InputStream downloadStream(String stageLocation, boolean decompress) {
    StagePath source = StagePath.parse(stageLocation);
    String name = source.fileName();
    // A location is a prefix, which a.csv shares with a.csv.bak.
    FileOptions thisFile = FileOptions.NONE.with("PATTERN", StagePath.pattern(List.of(name)));
    try {
      TempDirectory directory = TempDirectory.create();
      try {
        String target = directory.path().toString();
        session.runner().action("downloadStream", () -> get(source, target, thisFile));
        return open(directory, name, decompress);
      } catch (IOException | RuntimeException e) {
        directory.close();
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot download " + source + ": " + e.getMessage(), e);
    }
  }

  private static InputStream open(TempDirectory directory, String name, boolean decompress)
      throws IOException {
    Path file = directory.path().resolve(name);
    if (!Files.isRegularFile(file)) {
      throw new FileNotFoundException("the stage has no such file");
    }
    InputStream plain = Files.newInputStream(file);
    try {
      return new FilterInputStream(decompress ? new GZIPInputStream(plain) : plain) {
        @Override
        public void close() throws IOException {
          try (directory) {
            super.close();
          }
        }
      };
    } catch (IOException notGzip) {
      plain.close();
      throw notGzip;
    }
  }

  Row[] put(String localFiles, StagePath target, FileOptions options) {
    Row[] report = transfer("put", "PUT " + local(localFiles) + " " + target.sql() + options.sql());
    if (report.length == 0) {
      throw new UncheckedIOException(new FileNotFoundException("No file matches " + localFiles));
    }
    return report;
  }

  private Row[] getNamed(StagePath source, String directory, FileOptions options) {
    if (source.isFolder()) {
      return get(source, directory, options);
    }
    StageListing listing = StageListing.of(session.runner(), source);
    if (listing.isFolder()) {
      return get(source.asFolder(), directory, options);
    }
    List<String> files = listing.namedFiles();
    return get(
        source,
        directory,
        files.isEmpty() ? options : options.orDefault("PATTERN", StagePath.pattern(files)));
  }

  private Row[] get(StagePath source, String directory, FileOptions options) {
    return transfer("get", "GET " + source.sql() + " " + local(directory) + options.sql());
  }

  /** The driver reports a file that failed as a row, and throws nothing. */
  private Row[] transfer(String action, String sql) {
    Row[] report = session.runner().action(action, () -> session.runner().rows(Sql.of(sql)));
    for (Row file : report) {
      String status = Reports.text(file, "status");
      if (!SUCCESSES.contains(status)) {
        String message =
            "Cannot %s %s: %s %s"
                .formatted(action, file.get(0), status, Reports.text(file, "message"));
        throw new UncheckedIOException(message, new IOException(message));
      }
    }
    return report;
  }

  private static String local(String path) {
    String bare = path.strip().replaceFirst("^'(.*)'$", "$1").replaceFirst("^file://", "");
    // The driver finds the path in the SQL by itself, and knows no escape for these.
    if (bare.matches("(?s).*['\r\n].*")) {
      throw new IllegalArgumentException(
          "The driver cannot move files whose local path has a quote or a line break: " + bare);
    }
    return Strings.quote("file://" + bare);
  }
}
