package dev.snowtag.cli.internal.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.analysis.Query;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A report as the JSON that its page reads. It is stored by column, and each text once, since a job
 * sends the same few callers and statements again and again.
 */
final class ReportData {
  /** Browsers cannot hold a string of much over 500 million characters. */
  private static final long MAX_CHARACTERS = 300_000_000;

  private final Report report;
  private final JsonGenerator json;
  private final Map<String, Integer> texts = new LinkedHashMap<>();

  private ReportData(Report report, JsonGenerator json) {
    this.report = report;
    this.json = json;
  }

  static void write(Report report, Writer out) throws IOException {
    JsonGenerator json =
        new JsonFactory().createGenerator(out).setCharacterEscapes(new ScriptEscapes());
    new ReportData(report, json).write();
    json.flush();
  }

  private void write() throws IOException {
    json.writeStartObject();
    // Browsers know regions and plain offsets, but not Java's "Z" or "GMT+02:00".
    json.writeStringField("zone", report.zone().normalized().getId().replaceFirst("^Z$", "UTC"));
    json.writeBooleanField("priced", report.priced());
    json.writeObjectField("price", report.price());
    json.writeNumberField("idleCredits", report.idleCredits());
    json.writeNumberField("sqlLimit", Report.SQL_CHARACTERS);
    writeStrings("labels", report.labels());
    writeStrings("costNotes", report.costNotes());
    writeStrings("coverage", report.coverage());

    json.writeObjectFieldStart("figures");
    writeColumn("start", Query::startMs);
    writeColumn("elapsed", Query::elapsedMs);
    writeColumn("compile", Query::compileMs);
    writeColumn("queue", Query::queueMs);
    writeColumn("rows", Query::rows);
    writeColumn("bytes", Query::bytesScanned);
    writeColumn("credits", Query::credits);
    writeColumn("cloud", Query::cloudCredits);
    writeColumn("ambiguous", query -> query.ambiguous() ? 1 : 0);
    json.writeEndObject();

    json.writeObjectFieldStart("fields");
    writeTextColumn("id", Query::id);
    writeTextColumn("parentId", Query::parentId);
    writeTextColumn("status", query -> query.outcome().word());
    writeTextColumn("errorCode", Query::errorCode);
    writeTextColumn("error", Query::errorMessage);
    writeTextColumn("warehouse", Query::warehouse);
    writeTextColumn("user", Query::user);
    writeTextColumn("place", query -> query.place().brief());
    writeTextColumn("sql", Query::sql);
    json.writeEndObject();

    json.writeObjectFieldStart("tags");
    for (String key :
        report.queries().stream()
            .flatMap(query -> query.tag().keySet().stream())
            .distinct()
            .toList()) {
      writeTextColumn(key, query -> query.tag().get(key));
    }
    for (String key : report.labels()) {
      writeTextColumn(key, query -> query.labels().get(key));
    }
    json.writeEndObject();

    if (texts.keySet().stream().mapToLong(String::length).sum() > MAX_CHARACTERS) {
      throw Failure.badInput(
          "The queries have over 300 MB of text, which is too much for one page. Name a run, or narrow --since, --until or --app.");
    }
    writeStrings("texts", texts.keySet());
    json.writeEndObject();
  }

  private void writeStrings(String name, Collection<String> strings) throws IOException {
    json.writeFieldName(name);
    json.writeArray(strings.toArray(String[]::new), 0, strings.size());
  }

  private void writeTextColumn(String name, Function<Query, @Nullable String> text)
      throws IOException {
    writeColumn(name, query -> indexOf(text.apply(query)));
  }

  private int indexOf(@Nullable String text) {
    return text == null ? -1 : texts.computeIfAbsent(text, added -> texts.size());
  }

  private void writeColumn(String name, Function<Query, @Nullable Number> value)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Query query : report.queries()) {
      json.writeObject(value.apply(query));
    }
    json.writeEndArray();
  }

  /** With no "less than" sign in it, no text can close the script element that holds the JSON. */
  private static final class ScriptEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] escapes = standardAsciiEscapesForJSON();
      escapes['<'] = ESCAPE_STANDARD;
      return escapes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return null;
    }
  }
}
