package dev.snowtag.cli.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One span, and its form in OTLP's JSON encoding.
 *
 * @param isClient whether it is a call to the database, and not a phase or a run
 * @param attributes with text or whole numbers as values
 * @param error null for success; may be empty
 */
record Span(
    String traceId,
    String id,
    @Nullable String parentId,
    String name,
    boolean isClient,
    long startMs,
    long endMs,
    Map<String, Object> attributes,
    @Nullable String error) {
  private static final int KIND_INTERNAL = 1;
  private static final int KIND_CLIENT = 3;
  private static final int STATUS_ERROR = 2;
  private static final long NANOS_PER_MILLI = 1_000_000;

  Span stretchedTo(long laterEndMs) {
    return new Span(
        traceId,
        id,
        parentId,
        name,
        isClient,
        startMs,
        Math.max(endMs, laterEndMs),
        attributes,
        error);
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("traceId", traceId);
    json.writeStringField("spanId", id);
    if (parentId != null) {
      json.writeStringField("parentSpanId", parentId);
    }
    json.writeStringField("name", name);
    json.writeNumberField("kind", isClient ? KIND_CLIENT : KIND_INTERNAL);
    json.writeStringField("startTimeUnixNano", Long.toString(startMs * NANOS_PER_MILLI));
    json.writeStringField("endTimeUnixNano", Long.toString(endMs * NANOS_PER_MILLI));
    writeAttributes(attributes, json);
    if (error != null) {
      json.writeObjectFieldStart("status");
      json.writeNumberField("code", STATUS_ERROR);
      json.writeStringField("message", error);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  static void writeAttributes(Map<String, Object> attributes, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart("attributes");
    for (Map.Entry<String, Object> attribute : attributes.entrySet()) {
      json.writeStartObject();
      json.writeStringField("key", attribute.getKey());
      json.writeObjectFieldStart("value");
      json.writeStringField(
          attribute.getValue() instanceof Number ? "intValue" : "stringValue",
          attribute.getValue().toString());
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
