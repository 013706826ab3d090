package dev.snowtag.cli.review;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A finding of {@code check} that one unit sends another number of queries. */
record CheckedChange(
    @Nullable String step, String site, @Nullable String sql, long expected, long actual) {
  private static final Set<String> COUNTING = Set.of("new", "more", "fewer", "gone");

  static List<CheckedChange> read(Path file) {
    JsonNode rows = parse(file);
    if (!rows.isArray()) {
      throw notOfCheck(file, "it holds no array");
    }
    List<CheckedChange> changes = new ArrayList<>();
    for (JsonNode row : rows) {
      if (!row.path("change").isTextual()) {
        throw notOfCheck(file, "a row has no field \"change\"");
      }
      long expected = row.path("expected").asLong();
      long actual = row.path("actual").asLong();
      if (COUNTING.contains(row.path("change").asText())
          && row.path("site").isTextual()
          && expected != actual) {
        changes.add(
            new CheckedChange(
                row.path("step").textValue(),
                row.path("site").asText(),
                row.path("sql").textValue(),
                expected,
                actual));
      }
    }
    return changes;
  }

  private static JsonNode parse(Path file) {
    if (!Files.exists(file)) {
      throw Failure.badInput("--changes needs a file, and there is no " + file + ".");
    }
    try {
      return new ObjectMapper().readTree(file.toFile());
    } catch (JsonProcessingException e) {
      throw notOfCheck(file, "it is no JSON");
    } catch (IOException e) {
      throw Failure.failed("Cannot read " + file, e);
    }
  }

  private static Failure notOfCheck(Path file, String why) {
    return Failure.badInput(
        "%s is not what snowtag check --output json prints: %s.".formatted(file, why));
  }
}
