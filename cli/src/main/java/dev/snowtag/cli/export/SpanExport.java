package dev.snowtag.cli.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.output.JsonOutput;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns a stream of queries into OTLP export requests, in JSON, of a size that collectors take. */
public final class SpanExport {
  private static final int BATCH_CHARACTERS = 1_000_000;
  private static final int USUAL_SPAN_CHARACTERS = 500;

  private record Root(String service, Span span) {}

  private final boolean withSql;
  private final Consumer<String> destination;
  private final Map<String, List<Span>> batchByService = new LinkedHashMap<>();
  private final Map<String, Root> rootsByTrace = new LinkedHashMap<>();
  private int batchCharacters;
  private long queries;

  public SpanExport(boolean withSql, Consumer<String> destination) {
    this.withSql = withSql;
    this.destination = destination;
  }

  /** Skips a query that is still running, as a span cannot be changed once it is sent. */
  public void add(Query query) {
    // The CLI's own queries belong to no run.
    if (query.outcome().isInProgress()
        || ("snowtag".equals(query.tag().get("app")) && !query.tag().containsKey("run"))) {
      return;
    }
    queries++;
    String service = query.tag().getOrDefault("app", "unknown_service");
    if (!QuerySpans.isTraced(query)) {
      Span root = QuerySpans.rootOfRun(query);
      rootsByTrace.merge(
          root.traceId(),
          new Root(service, root),
          (a, b) -> new Root(service, a.span.stretchedTo(root.endMs())));
    }
    batchCharacters += query.sql() == null ? 0 : query.sql().length();
    add(service, QuerySpans.of(query, withSql));
  }

  /** Sends what is left, and returns the number of queries exported. */
  public long finish() {
    rootsByTrace.values().forEach(root -> add(root.service, List.of(root.span)));
    if (!batchByService.isEmpty()) {
      send();
    }
    return queries;
  }

  private void add(String service, List<Span> spans) {
    batchByService.computeIfAbsent(service, name -> new ArrayList<>()).addAll(spans);
    batchCharacters += spans.size() * USUAL_SPAN_CHARACTERS;
    if (batchCharacters >= BATCH_CHARACTERS) {
      send();
    }
  }

  private void send() {
    StringWriter request = new StringWriter();
    try (JsonGenerator json = JsonOutput.to(request)) {
      json.writeStartObject();
      json.writeArrayFieldStart("resourceSpans");
      for (Map.Entry<String, List<Span>> service : batchByService.entrySet()) {
        writeService(service.getKey(), service.getValue(), json);
      }
      json.writeEndArray();
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    destination.accept(request.toString());
    batchByService.clear();
    batchCharacters = 0;
  }

  private static void writeService(String name, List<Span> spans, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeObjectFieldStart("resource");
    Span.writeAttributes(Map.of("service.name", name), json);
    json.writeEndObject();
    json.writeArrayFieldStart("scopeSpans");
    json.writeStartObject();
    json.writeObjectFieldStart("scope");
    json.writeStringField("name", "dev.snowtag");
    json.writeEndObject();
    json.writeArrayFieldStart("spans");
    for (Span span : spans) {
      span.write(json);
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
  }
}
