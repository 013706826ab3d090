package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.ReportRow;

/** What became of one file of {@link FileOperation#put}. */
public final class PutResult {
  private final ReportRow row;

  PutResult(ReportRow row) {
    this.row = row;
  }

  public String getSourceFileName() {
    return row.text("source");
  }

  /** The name on the stage, which ends in {@code .gz} if the file was compressed on the way. */
  public String getTargetFileName() {
    return row.text("target");
  }

  public long getSourceSizeBytes() {
    return row.count("source_size");
  }

  public long getTargetSizeBytes() {
    return row.count("target_size");
  }

  public String getSourceCompression() {
    return row.text("source_compression");
  }

  public String getTargetCompression() {
    return row.text("target_compression");
  }

  /** {@code UPLOADED}, or {@code SKIPPED} if the stage already has a file of this name. */
  public String getStatus() {
    return row.text("status");
  }

  public String getEncryption() {
    return row.text("encryption");
  }

  public String getMessage() {
    return row.text("message");
  }

  @Override
  public String toString() {
    return getSourceFileName() + ": " + getStatus();
  }
}
