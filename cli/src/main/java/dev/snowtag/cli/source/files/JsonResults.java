package dev.snowtag.cli.source.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.HistoryColumn;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes results out of the JSON that SQL tools wrap them in: an array of them for a script, one
 * after another, or an object that names each by its statement. A result is an array of objects.
 */
final class JsonResults {
  private static final JsonFactory JSON = new JsonFactory();

  private JsonResults() {}

  /** A plain file for each result that is about queries, and none for such as that of USE ROLE. */
  static List<ExportFile> in(ExportFile file, Path folder) {
    List<ExportFile> results = new ArrayList<>();
    boolean hasRows = false;
    try (Reader text = file.open();
        JsonParser json = JSON.createParser(text)) {
      JsonToken previous = null;
      for (JsonToken token; (token = json.nextToken()) != null; previous = json.currentToken()) {
        hasRows |= token == JsonToken.START_OBJECT;
        if (previous == JsonToken.START_ARRAY && token == JsonToken.START_OBJECT) {
          Path copy = Files.createTempFile(folder, "result", ".jsonl");
          Header header = Header.of(copyRows(json, copy));
          if (Stream.of(HistoryColumn.QUERY_ID, HistoryColumn.QUERY_TAG, HistoryColumn.START_MS)
              .anyMatch(header::has)) {
            results.add(new ExportFile(copy, file.name(), results.size() + "-" + file.idPrefix()));
          }
        }
      }
    } catch (JsonProcessingException e) {
      throw Failure.badInput(
          "%s is not valid JSON%s: %s."
              .formatted(
                  file.name(),
                  e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr(),
                  e.getOriginalMessage().replaceFirst("(?s)( \\(|:).*", "")));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    if (!hasRows) {
      throw Failure.badInput(file.name() + " has no rows.");
    }
    return results;
  }

  /** Copies to the end of the array, with every digit of a number, and returns the rows' names. */
  private static List<String> copyRows(JsonParser json, Path copy) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    try (JsonGenerator out = JSON.createGenerator(Files.newOutputStream(copy))) {
      for (int depth = 0; depth > 0 || !json.hasToken(JsonToken.END_ARRAY); json.nextToken()) {
        JsonToken token = json.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 1 && token == JsonToken.FIELD_NAME) {
          names.add(json.currentName());
        }
        out.copyCurrentEventExact(json);
        if (depth == 0) {
          out.writeRaw('\n');
        }
      }
    }
    return List.copyOf(names);
  }
}
