package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.sqltext.SqlStrings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Sends PUT and GET. A file that fails to move throws {@link UncheckedIOException}. */
public final class Transfers {
  private static final List<String> SUCCESSES = List.of("UPLOADED", "DOWNLOADED", "SKIPPED");

  private final QueryRunner runner;

  public Transfers(QueryRunner runner) {
    this.runner = runner;
  }

  public List<ReportRow> put(String localFiles, StagePath target, FileOptions options) {
    List<ReportRow> report =
        transfer("put", "PUT " + local(localFiles) + " " + target.sql() + options.sql());
    if (report.isEmpty()) {
      throw new UncheckedIOException(new FileNotFoundException("No file matches " + localFiles));
    }
    return report;
  }

  /** As {@link #get}, but a path that names a folder or a file is no prefix. */
  public List<ReportRow> getNamed(StagePath source, String directory, FileOptions options) {
    if (source.isFolder()) {
      return get(source, directory, options);
    }
    StageListing listing = StageListing.of(runner, source);
    if (listing.isFolder()) {
      return get(source.asFolder(), directory, options);
    }
    List<String> files = listing.namedFiles();
    return get(
        source,
        directory,
        files.isEmpty() ? options : options.orDefault("PATTERN", StagePath.pattern(files)));
  }

  public List<ReportRow> get(StagePath source, String directory, FileOptions options) {
    return transfer("get", "GET " + source.sql() + " " + local(directory) + options.sql());
  }

  /** The driver reports a file that failed as a row, and throws nothing. */
  private List<ReportRow> transfer(String action, String sql) {
    List<ReportRow> report = runner.action(action, () -> runner.report(sql));
    for (ReportRow file : report) {
      String status = file.text("status");
      if (!SUCCESSES.contains(status)) {
        String message =
            "Cannot %s %s: %s %s".formatted(action, file.values()[0], status, file.text("message"));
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
    return SqlStrings.quote("file://" + bare);
  }
}
