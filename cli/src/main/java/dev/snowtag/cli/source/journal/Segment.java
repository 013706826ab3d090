package dev.snowtag.cli.source.journal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One file of a JVM's journal.
 *
 * @param journalId the same for each file of one JVM
 * @param header null where log rotation or damage has taken it, so that only the name tells
 */
record Segment(Path path, String journalId, long number, @Nullable Header header) {
  private static final int KNOWN_FORMAT = 2;
  private static final JsonFactory JSON = new JsonFactory();

  /** Log rotation adds to a name, and keeps its start. Format 1 has no segment number. */
  private static final Pattern NAME =
      Pattern.compile("(snowtag-\\d+-\\p{XDigit}{16})(?:-(\\d{6,18})\\.jsonl)?");

  /**
   * What a file's first record says.
   *
   * @param earlier how many queries the JVM wrote to its segments before this one
   */
  record Header(int format, long startMs, long earlier, boolean showsLife) {}

  /** Null for a file that is no journal. */
  static @Nullable Segment read(Path path) {
    Map<String, String> first = firstRecord(path);
    Matcher name = NAME.matcher(path.getFileName().toString());
    boolean isNamed = name.lookingAt();
    String id = isNamed ? name.group(1) : path.toString();
    long format = number(first, "format");
    if (!"journal".equals(first.get("type")) || format == 0) {
      return isNamed
          ? new Segment(path, id, name.group(2) == null ? 1 : Long.parseLong(name.group(2)), null)
          : null;
    } else if (format > KNOWN_FORMAT) {
      throw Failure.badInput(
          path + " has journal format " + format + ", which needs a newer release of snowtag.");
    }
    return new Segment(
        path,
        first.getOrDefault("id", id),
        Math.max(1, number(first, "segment")),
        new Header(
            (int) format,
            number(first, "start_ms"),
            number(first, "earlier"),
            "locked".equals(first.get("alive_while"))));
  }

  static boolean isCompressed(Path path) {
    return path.toString().endsWith(".gz");
  }

  static InputStream open(Path path) throws IOException {
    InputStream in = Files.newInputStream(path);
    try {
      return isCompressed(path) ? new GZIPInputStream(in) : in;
    } catch (IOException damaged) {
      in.close();
      throw damaged;
    }
  }

  long bytes() {
    return path.toFile().length();
  }

  private static long number(Map<String, String> fields, String name) {
    String text = fields.getOrDefault(name, "");
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
  }

  private static Map<String, String> firstRecord(Path path) {
    Map<String, String> fields = new HashMap<>();
    try (InputStream in = open(path);
        JsonParser json = JSON.createParser(in)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
          json.nextToken();
          fields.put(name, json.getValueAsString(""));
          json.skipChildren();
        }
      }
      return fields;
    } catch (IOException notJson) {
      return Map.of();
    }
  }
}
