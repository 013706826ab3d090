package dev.snowtag.agent.journal;

import dev.snowtag.tagging.config.Diagnostics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns entries into the segments' records, and accounts for those left out. */
final class JournalWriter {
  private static final int FORMAT = 2;
  private static final int CHUNK_BYTES = 64 << 10;

  private enum Loss {
    BACKLOG("backlog", "its disk is slower than the job"),
    DISK("disk", "its disk is full or failing"),
    SIZE("size", "one takes more than half of journal_mb");

    final String reason;
    final String cause;

    Loss(String reason, String cause) {
      this.reason = reason;
      this.cause = cause;
    }
  }

  private final Segments segments;
  private final Diagnostics diagnostics;
  private final Fingerprints fingerprints = new Fingerprints();
  private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
  private final OpenRequests open;
  private int queriesInChunk;
  private long written;
  private long dropped;
  private String app = "";
  private String run = "";
  private long segmentStartMillis;
  private long writtenEarlier;

  // These records wait for room on the disk. The file is of no use without them.
  private boolean lacksHeader = true;
  private @Nullable Line firstLoss;

  JournalWriter(Segments segments, long startMillis, Diagnostics diagnostics) {
    this.segments = segments;
    this.diagnostics = diagnostics;
    segmentStartMillis = startMillis;
    open = new OpenRequests(segments.segmentBytes() / 4);
  }

  void name(String newApp, String newRun) {
    lacksHeader |= !newApp.equals(app) || !newRun.equals(run);
    app = newApp;
    run = newRun;
  }

  /** Writes the entries; {@code unheard} more queries found no room in the backlog. */
  void write(List<Entry> entries, long unheard) throws ReflectiveOperationException {
    if (segments.current().wasTakenAway()) {
      startSegment(0);
    }
    if (unheard > 0) {
      open.forget();
      lose(unheard, Loss.BACKLOG);
    }
    writeNotices();
    for (Entry entry : entries) {
      add(entry);
    }
    flush();
    writeNotices();
  }

  void end(Line last) {
    last.put("end_ms", System.currentTimeMillis()).put("dropped", dropped);
    if (lacksHeader || !append(last.bytes())) {
      diagnostics.warn("The journal is left unfinished, because " + Loss.DISK.cause + ".");
    }
  }

  private void add(Entry entry) throws ReflectiveOperationException {
    int queries = entry.isEnd() ? 1 : 0;
    byte[] line = entry.line(fingerprints).bytes();
    if (entry.isEnd()) {
      open.ended(entry.number);
    }
    if (line.length > segments.maxWrite()) {
      lose(queries, Loss.SIZE);
      return;
    }
    if (segments.current().length() + chunk.size() + line.length > segments.segmentBytes()) {
      flush();
      if (!startSegment(line.length)) {
        lose(queries, Loss.DISK);
        return;
      }
    }
    if (!entry.isEnd()) {
      open.started(entry.number, line);
    }
    chunk.write(line, 0, line.length);
    queriesInChunk += queries;
    if (chunk.size() >= CHUNK_BYTES) {
      flush();
    }
  }

  private boolean startSegment(int bytes) {
    try {
      segments.next(bytes);
    } catch (IOException full) {
      return false;
    }
    segmentStartMillis = System.currentTimeMillis();
    writtenEarlier = written;
    lacksHeader = true;
    writeNotices();
    open.writeTo(chunk);
    return true;
  }

  private void flush() {
    if (chunk.size() == 0) {
      return;
    } else if (lacksHeader
        || segments.current().wouldFillDisk(chunk.size())
        || !append(chunk.toByteArray())) {
      lose(queriesInChunk, Loss.DISK);
    } else {
      written += queriesInChunk;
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
    if (lacksHeader && append(header().bytes())) {
      lacksHeader = false;
    }
    if (!lacksHeader && firstLoss != null && append(firstLoss.bytes())) {
      firstLoss = null;
    }
  }

  private Line header() {
    JournalFile file = segments.current();
    return new Line("journal")
        .put("format", FORMAT)
        .put("id", segments.id)
        .put("segment", segments.number())
        .put("earlier", writtenEarlier)
        .put("app", app)
        .put("run", run)
        .put("start_ms", file.length() == 0 ? segmentStartMillis : System.currentTimeMillis())
        .put("alive_while", file.isLocked() ? "locked" : null);
  }

  private boolean append(byte[] lines) {
    try {
      segments.current().append(lines);
      return true;
    } catch (IOException full) {
      return false;
    }
  }
}
