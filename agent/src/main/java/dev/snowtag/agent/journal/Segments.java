package dev.snowtag.agent.journal;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ThreadLocalRandom;

/** The files of one journal: the one that grows, and the closed ones, within a limit of size. */
final class Segments implements Closeable {
  private static final long MAX_SEGMENT_BYTES = 16L << 20;

  /** What each file's name starts with. */
  final String id =
      "snowtag-"
          + System.currentTimeMillis()
          + "-"
          + Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);

  private final File folder;
  private final long maxBytes;
  private final long segmentBytes;
  private final Deque<File> closed = new ArrayDeque<>();
  private long number;
  private JournalFile current;

  Segments(File folder, long maxBytes) throws IOException {
    this.folder = folder;
    this.maxBytes = maxBytes;
    segmentBytes = Math.min(MAX_SEGMENT_BYTES, maxBytes / 8);
    current = create();
  }

  JournalFile current() {
    return current;
  }

  /** Of the current segment, from 1. */
  long number() {
    return number;
  }

  /** The most that one write may add. */
  long maxWrite() {
    return maxBytes / 2;
  }

  /** The size at which a segment is closed. */
  long segmentBytes() {
    return segmentBytes;
  }

  /** Moves on to a new file, and deletes the oldest until it has room for so many bytes. */
  void next(int bytes) throws IOException {
    JournalFile last = current;
    // The new file is locked before the last is let go, so that the JVM never seems dead.
    current = create();
    boolean isOurs = !last.wasTakenAway();
    last.close();
    if (isOurs) {
      closed.add(last.compress());
    }
    // Half as much again, for the time in which the segment exists in both forms.
    long room = Math.max(segmentBytes, bytes) * 3 / 2;
    long used = 0;
    for (File file : closed) {
      used += file.length();
    }
    while (used + room > maxBytes && !closed.isEmpty()) {
      File oldest = closed.remove();
      used -= oldest.length();
      oldest.delete();
    }
  }

  @Override
  public void close() throws IOException {
    current.close();
  }

  private JournalFile create() throws IOException {
    Files.createDirectories(folder.toPath());
    String digits = Long.toString(number + 1);
    String padded = "000000".substring(Math.min(6, digits.length())) + digits;
    JournalFile file = new JournalFile(new File(folder, id + "-" + padded + ".jsonl"));
    number++;
    return file;
  }
}
