package dev.snowtag.agent.journal;

import dev.snowtag.tagging.config.Diagnostics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns entries into the file's records, within its limits, and accounts for those left out. */
final class JournalWriter {
  private static final int FORMAT = 1;
  private static final int CHUNK_BYTES = 64 << 10;

  /** Of the size limit, what is kept back for the records that say what was dropped. */
  private static final int RESERVE_BYTES = 4 << 10;

  private enum Loss {
    BACKLOG("backlog", "its disk is slower than the job"),
    DISK("disk", "its disk is full or failing"),
    SIZE("size", "it has reached its size limit, journal_mb");

    final String reason;
    final String cause;

    Loss(String reason, String cause) {
      this.reason = reason;
      this.cause = cause;
    }
  }

  private final JournalFile file;
  private final long maxBytes;
  private final Diagnostics diagnostics;
  private final Fingerprints fingerprints = new Fingerprints();
  private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
  private int queriesInChunk;
  private long dropped;
  private boolean isFull;
  private String name = "";

  /** Records that wait for room on the disk. The file is of no use without them. */
  private @Nullable Line header;

  private @Nullable Line firstLoss;

  JournalWriter(JournalFile file, long maxBytes, Diagnostics diagnostics) {
    this.file = file;
    this.maxBytes = maxBytes;
    this.diagnostics = diagnostics;
  }

  void name(String app, String run) {
    String newName = app + '\n' + run;
    if (!newName.equals(name)) {
      name = newName;
      header =
          new Line("journal")
              .put("format", FORMAT)
              .put("app", app)
              .put("run", run)
              .put("start_ms", System.currentTimeMillis())
              .put("alive_while", file.isLocked() ? "locked" : null);
    }
  }

  /** Writes the entries; {@code unheard} more queries found no room in the backlog. */
  void write(List<Entry> entries, long unheard) throws ReflectiveOperationException {
    lose(unheard, Loss.BACKLOG);
    writeNotices();
    for (Entry entry : entries) {
      add(entry);
      if (chunk.size() >= CHUNK_BYTES) {
        flush();
      }
    }
    flush();
    writeNotices();
  }

  void end(Line last) {
    last.put("end_ms", System.currentTimeMillis()).put("dropped", dropped);
    if (header != null || !append(last.bytes())) {
      diagnostics.warn("The journal is left unfinished, because " + Loss.DISK.cause + ".");
    }
  }

  private void add(Entry entry) throws ReflectiveOperationException {
    int queries = entry.isEnd() ? 1 : 0;
    byte[] line = isFull ? new byte[0] : entry.line(fingerprints).bytes();
    isFull |= file.length() + chunk.size() + line.length > maxBytes - RESERVE_BYTES;
    if (isFull) {
      lose(queries, Loss.SIZE);
    } else {
      chunk.write(line, 0, line.length);
      queriesInChunk += queries;
    }
  }

  private void flush() {
    if (chunk.size() > 0
        && (header != null || file.wouldFillDisk(chunk.size()) || !append(chunk.toByteArray()))) {
      lose(queriesInChunk, Loss.DISK);
    }
    chunk.reset();
    queriesInChunk = 0;
  }

  /** The first loss is noted at once, in case the JVM is killed; the last record has the count. */
  private void lose(long queries, Loss loss) {
    if (queries > 0 && dropped == 0) {
      firstLoss =
          new Line("dropped")
              .put("reason", loss.reason)
              .put("start_ms", System.currentTimeMillis());
      diagnostics.warn("The journal leaves queries out, because " + loss.cause + ".");
    }
    dropped += queries;
  }

  private void writeNotices() {
    if (header != null && append(header.bytes())) {
      header = null;
    }
    if (header == null && firstLoss != null && append(firstLoss.bytes())) {
      firstLoss = null;
    }
  }

  private boolean append(byte[] lines) {
    try {
      file.append(lines);
      return true;
    } catch (IOException full) {
      return false;
    }
  }
}
