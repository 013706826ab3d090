package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.loading.TempDirectory;
import dev.snowtag.core.internal.loading.Transfers;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.StagePath;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private final QueryRunner runner;
  private final Transfers transfers;

  FileOperation(QueryRunner runner) {
    this.runner = runner;
    this.transfers = new Transfers(runner);
  }

  /** Uploads a file, or those that match {@code *} and {@code ?} in its name. */
  public PutResult[] put(String localFileName, String stageLocation) {
    return put(localFileName, stageLocation, Map.of());
  }

  /** Uploads with PUT's options, such as {@code AUTO_COMPRESS} and {@code OVERWRITE}. */
  public PutResult[] put(String localFileName, String stageLocation, Map<String, String> options) {
    List<ReportRow> report =
        transfers.put(
            localFileName, StagePath.parse(stageLocation), FileOptions.NONE.with(options));
    return report.stream().map(PutResult::new).toArray(PutResult[]::new);
  }

  /** Downloads the folder or file that the location names, or else all files that begin with it. */
  public GetResult[] get(String stageLocation, String targetDirectory) {
    return get(stageLocation, targetDirectory, Map.of());
  }

  /** Downloads with GET's options, such as {@code PATTERN}. */
  public GetResult[] get(
      String stageLocation, String targetDirectory, Map<String, String> options) {
    List<ReportRow> report =
        runner.action(
            "get",
            () ->
                transfers.getNamed(
                    StagePath.parse(stageLocation),
                    targetDirectory,
                    FileOptions.NONE.with(options)));
    return report.stream().map(GetResult::new).toArray(GetResult[]::new);
  }

  /**
   * Writes the stream to one staged file, and replaces a file of that name. The stream stays open.
   *
   * @param compress whether to gzip the data, which adds {@code .gz} to a name that lacks it
   */
  public void uploadStream(String stageLocation, InputStream inputStream, boolean compress) {
    StagePath target = StagePath.parse(stageLocation);
    String name = target.fileName() + (compress && !target.fileName().endsWith(".gz") ? ".gz" : "");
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
      runner.action("uploadStream", () -> transfers.put(file.toString(), target.parent(), asItIs));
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
        runner.action("downloadStream", () -> transfers.get(source, target, thisFile));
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
}
