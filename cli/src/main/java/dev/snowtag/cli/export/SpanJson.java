package dev.snowtag.cli.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.snowtag.cli.output.JsonOutput;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Spans in OTLP's JSON encoding. Nearly all of it is fixed text, digits and hex, which a JSON
 * library takes several times as long to write, so that is left only the strings that need it.
 */
final class SpanJson {
  enum Kind {
    INTERNAL(1),
    CLIENT(3);

    final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  private static final long NANOS_PER_MILLI = 1_000_000;

  private final StringBuilder json = new StringBuilder();

  /** Starts a span, whose attributes may follow. IDs are in hex. */
  SpanJson begin(
      String traceId,
      String id,
      @Nullable String parentId,
      String name,
      Kind kind,
      long startMs,
      long endMs) {
    separate().append("{\"traceId\":\"").append(traceId).append("\",\"spanId\":\"").append(id);
    if (parentId != null) {
      json.append("\",\"parentSpanId\":\"").append(parentId);
    }
    json.append("\",\"name\":");
    quote(name)
        .append(",\"kind\":")
        .append(kind.code)
        .append(",\"startTimeUnixNano\":\"")
        .append(startMs * NANOS_PER_MILLI)
        .append("\",\"endTimeUnixNano\":\"")
        .append(endMs * NANOS_PER_MILLI)
        .append("\",\"attributes\":[");
    return this;
  }

  /** Leaves out one that has no value. */
  SpanJson attribute(String key, @Nullable Object value) {
    if (value != null) {
      separate().append("{\"key\":");
      quote(key)
          .append(
              value instanceof Number
                  ? ",\"value\":{\"intValue\":"
                  : ",\"value\":{\"stringValue\":");
      quote(value.toString()).append("}}");
    }
    return this;
  }

  /** Adds the text of another of these, which has only attributes. */
  SpanJson attributes(String written) {
    if (!written.isEmpty()) {
      separate().append(written);
    }
    return this;
  }

  void end() {
    json.append("]}");
  }

  void endWithError(String message) {
    json.append("],\"status\":{\"code\":2,\"message\":");
    quote(message).append("}}");
  }

  int length() {
    return json.length();
  }

  /** Adds these spans to a request's {@code resourceSpans}, as those of one service. */
  void appendTo(StringBuilder request, String service) {
    request
        .append("{\"resource\":{\"attributes\":[")
        .append(new SpanJson().attribute("service.name", service))
        .append("]},\"scopeSpans\":[{\"scope\":{\"name\":\"dev.snowtag\"},\"spans\":[")
        .append(json)
        .append("]}]}");
  }

  @Override
  public String toString() {
    return json.toString();
  }

  private StringBuilder separate() {
    return json.isEmpty() || json.charAt(json.length() - 1) == '[' ? json : json.append(',');
  }

  private StringBuilder quote(String text) {
    if (isPlain(text)) {
      return json.append('"').append(text).append('"');
    }
    StringWriter quoted = new StringWriter();
    try (JsonGenerator generator = JsonOutput.to(quoted)) {
      generator.writeString(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return json.append(quoted.getBuffer());
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      if (each < ' ' || each > '~' || each == '"' || each == '\\') {
        return false;
      }
    }
    return true;
  }
}
