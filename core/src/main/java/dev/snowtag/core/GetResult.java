package dev.snowtag.core;

import dev.snowtag.core.internal.jdbc.ReportRow;

/** What became of one file of {@link FileOperation#get}. */
public final class GetResult {
  private final ReportRow row;

  GetResult(ReportRow row) {
    this.row = row;
  }

  public String getFileName() {
    return row.text("file");
  }

  public long getSizeBytes() {
    return row.count("size");
  }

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
    return getFileName() + ": " + getStatus();
  }
}
