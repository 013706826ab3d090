package dev.snowtag.cli.source.journal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The journals that {@code --journal} names.
 *
 * @param gaps a sentence on each file that was passed over
 */
record JournalFiles(List<File> files, List<String> gaps) {
  private static final int KNOWN_FORMAT = 1;
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  /** Whether a file's JVM still ran just before the file was read. */
  enum Life {
    ALIVE,
    DEAD,
    UNKNOWN
  }

  record File(Path path, Life life) {}

  static JournalFiles at(Path place) {
    if (!Files.exists(place)) {
      throw Failure.badInput(
          place + " does not exist. The agent makes it, under journal=" + place + ".");
    }
    List<File> files = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    try (Stream<Path> all = Files.walk(place.toRealPath())) {
      boolean isFolder = Files.isDirectory(place);
      for (Path path : all.filter(Files::isRegularFile).sorted().toList()) {
        if (!isFolder || path.toString().endsWith(".jsonl")) {
          add(path, files, gaps);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw Failure.failed("Could not read " + place, e);
    }
    if (files.isEmpty()) {
      throw Failure.badInput(
          gaps.isEmpty()
              ? place
                  + " has no journal. Run the job with -javaagent:snowtag-agent.jar=journal="
                  + place
                  + "."
              : String.join("\n", gaps));
    }
    return new JournalFiles(files, gaps);
  }

  long bytes() {
    return files.stream().mapToLong(file -> file.path().toFile().length()).sum();
  }

  private static void add(Path path, List<File> files, List<String> gaps) throws IOException {
    if (!Files.isReadable(path)) {
      gaps.add(path + " is left out: only its owner can read it.");
      return;
    }
    Map<String, String> first = firstRecord(path);
    String format = first.getOrDefault("format", "");
    if (!"journal".equals(first.get("type")) || !format.matches("\\d{1,9}")) {
      gaps.add(path + (Files.size(path) == 0 ? " is empty." : " is not a journal of Snowtag's."));
    } else if (Integer.parseInt(format) > KNOWN_FORMAT) {
      throw Failure.badInput(
          path + " has journal format " + format + ", which needs a newer release of snowtag.");
    } else {
      files.add(
          new File(path, "locked".equals(first.get("alive_while")) ? life(path) : Life.UNKNOWN));
    }
  }

  private static Map<String, String> firstRecord(Path path) throws IOException {
    Map<String, String> fields = new HashMap<>();
    try (JsonParser json = new JsonFactory().createParser(path.toFile())) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
          json.nextToken();
          fields.put(name, json.getValueAsString(""));
          json.skipChildren();
        }
      }
      return fields;
    } catch (JsonProcessingException notJson) {
      return Map.of();
    }
  }

  private static Life life(Path path) {
    try (FileChannel channel = FileChannel.open(path);
        FileLock lock = channel.tryLock(LOCKED_BYTE, 1, true)) {
      return lock == null ? Life.ALIVE : Life.DEAD;
    } catch (OverlappingFileLockException heldByThisJvm) {
      return Life.ALIVE;
    } catch (IOException fileSystemWithoutLocks) {
      return Life.UNKNOWN;
    }
  }
}
