package dev.snowtag.cli.source.journal;

import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The journals that {@code --journal} names.
 *
 * @param gaps a sentence on each file that was passed over
 */
record JournalFiles(List<JvmJournal> jvms, List<String> gaps) {
  /** A JVM that moves on to its next segment while we look would seem to have died. */
  private static final int LOOKS = 3;

  static JournalFiles at(Path place, long sinceMs) {
    if (!Files.exists(place)) {
      throw Failure.badInput(
          place + " does not exist. The agent makes it, under journal=" + place + ".");
    }
    SortedSet<Path> paths = list(place);
    JournalFiles found = read(paths, sinceMs);
    for (int look = 1; look < LOOKS && !paths.equals(list(place)); look++) {
      paths = list(place);
      found = read(paths, sinceMs);
    }
    if (found.jvms.isEmpty()) {
      throw Failure.badInput(
          found.gaps.isEmpty()
              ? place
                  + " has no journal. Run the job with -javaagent:snowtag-agent.jar=journal="
                  + place
                  + "."
              : String.join("\n", found.gaps));
    }
    return found;
  }

  long bytes() {
    return jvms.stream().flatMap(jvm -> jvm.segments().stream()).mapToLong(Segment::bytes).sum();
  }

  private static JournalFiles read(SortedSet<Path> paths, long sinceMs) {
    Map<String, List<Segment>> byJvm = new LinkedHashMap<>();
    List<String> gaps = new ArrayList<>();
    for (Path path : paths) {
      Segment segment = Segment.read(path);
      if (!Files.isReadable(path)) {
        gaps.add(path + " is left out: only its owner can read it.");
      } else if (segment == null) {
        gaps.add(
            path
                + (path.toFile().length() == 0 ? " is empty." : " is not a journal of Snowtag's."));
      } else {
        byJvm.computeIfAbsent(segment.journalId(), id -> new ArrayList<>()).add(segment);
      }
    }
    List<JvmJournal> jvms = new ArrayList<>();
    byJvm.forEach(
        (id, files) -> {
          JvmJournal jvm = JvmJournal.of(id, files, sinceMs);
          if (jvm.segments().isEmpty()) {
            gaps.add(files.get(0).path() + " is empty.");
          } else {
            jvms.add(jvm);
          }
        });
    return new JournalFiles(jvms, gaps);
  }

  /** Takes the names that log rotation makes too, such as {@code ….jsonl.1.gz}. */
  private static SortedSet<Path> list(Path place) {
    SortedSet<Path> paths = new TreeSet<>();
    try {
      Path root = place.toRealPath();
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
              String name = path.getFileName().toString();
              boolean isJournal = name.contains(".jsonl") && !name.endsWith(".tmp");
              if ((isJournal || path.equals(root)) && Files.isRegularFile(path)) {
                paths.add(path);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException failure) {
              // One that a JVM has just deleted is no loss. Any other is named as unreadable.
              if (!(failure instanceof NoSuchFileException)) {
                paths.add(path);
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw Failure.failed("Could not read " + place, e);
    }
    return paths;
  }
}
