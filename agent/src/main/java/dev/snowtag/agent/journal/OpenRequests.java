package dev.snowtag.agent.journal;

import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The start records of the requests that are running. Each segment repeats them, or a query that
 * runs for hours would be deleted with the segment that it started in.
 */
final class OpenRequests {
  private final Map<Long, byte[]> lines = new LinkedHashMap<>();
  private final long maxBytes;
  private long bytes;

  OpenRequests(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Where there is no room, the requests that have run for longest keep their place. */
  void started(long number, byte[] line) {
    if (bytes + line.length <= maxBytes) {
      lines.put(number, line);
      bytes += line.length;
    }
  }

  void ended(long number) {
    byte[] line = lines.remove(number);
    bytes -= line == null ? 0 : line.length;
  }

  /** After a loss, since a request whose end was lost would seem to run for ever. */
  void forget() {
    lines.clear();
    bytes = 0;
  }

  void writeTo(ByteArrayOutputStream segment) {
    for (byte[] line : lines.values()) {
      segment.write(line, 0, line.length);
    }
  }
}
