package dev.snowtag.cli.source.journal;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The files that one JVM wrote, as far as a period needs them.
 *
 * @param segments oldest first; none is empty
 * @param skipped the queries of older segments, which all ended before the period
 */
record JvmJournal(String id, List<Segment> segments, long skipped, Life life) {
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  /** Whether the JVM still ran just before its files were read. */
  enum Life {
    ALIVE,
    DEAD,
    UNKNOWN
  }

  static JvmJournal of(String id, List<Segment> files, long sinceMs) {
    List<Segment> segments = new ArrayList<>();
    Set<Long> begun = new HashSet<>();
    long skipped = 0;
    for (Segment segment : fullestFirst(files)) {
      Segment.Header header = segment.header();
      // A segment may be there twice: while it is being compressed, or as somebody's copy.
      if (segment.bytes() == 0 || (header != null && !begun.add(segment.number()))) {
        continue;
      } else if (header != null && header.startMs() < sinceMs) {
        segments.clear();
        skipped = header.earlier();
      }
      segments.add(segment);
    }
    return new JvmJournal(id, segments, skipped, life(files));
  }

  /** How many queries the JVM wrote before the first segment that is here, and in the period. */
  long deleted() {
    return headers().isEmpty() ? 0 : headers().get(0).earlier() - skipped;
  }

  /** How many queries the segments before {@link #lastBegun} must hold. */
  long promised() {
    List<Segment.Header> headers = headers();
    return headers.isEmpty()
        ? 0
        : headers.get(headers.size() - 1).earlier() - headers.get(0).earlier();
  }

  /** The number of the last segment that has its header. */
  long lastBegun() {
    return segments.stream()
        .filter(segment -> segment.header() != null)
        .mapToLong(Segment::number)
        .max()
        .orElse(0);
  }

  /** Whether a file was cut, and no later header can say how many queries that cost. */
  boolean endsInACutFile() {
    long lastBegun = lastBegun();
    return segments.stream().anyMatch(it -> it.header() == null && it.number() >= lastBegun);
  }

  private List<Segment.Header> headers() {
    return segments.stream().map(Segment::header).filter(Objects::nonNull).toList();
  }

  private static List<Segment> fullestFirst(List<Segment> files) {
    return files.stream()
        .sorted(
            comparing(Segment::number)
                .thenComparing(segment -> segment.header() == null)
                .thenComparing(segment -> Segment.isCompressed(segment.path()))
                .thenComparing(segment -> -segment.bytes()))
        .toList();
  }

  /** After log rotation, the locked file may be an empty one. */
  private static Life life(List<Segment> files) {
    boolean showsLife =
        files.stream().anyMatch(it -> it.header() != null && it.header().showsLife());
    Life life = showsLife ? Life.DEAD : Life.UNKNOWN;
    for (Segment file : files) {
      try {
        if (!Segment.isCompressed(file.path()) && isLocked(file.path())) {
          return Life.ALIVE;
        }
      } catch (IOException fileSystemWithoutLocks) {
        life = Life.UNKNOWN;
      }
    }
    return life;
  }

  private static boolean isLocked(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path);
        FileLock lock = channel.tryLock(LOCKED_BYTE, 1, true)) {
      return lock == null;
    } catch (OverlappingFileLockException heldByThisJvm) {
      return true;
    }
  }
}
