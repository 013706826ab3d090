package dev.snowtag.cli.export;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Gathers spans into OTLP export requests of a size that collectors take. */
final class Batches {
  /** Collectors take a few megabytes, but the JVM handles smaller arrays faster. */
  private static final int CHARACTERS = 400_000;

  private final Consumer<String> destination;
  private final Map<String, SpanJson> byService = new LinkedHashMap<>();
  private final StringBuilder request = new StringBuilder();
  private int characters;

  Batches(Consumer<String> destination) {
    this.destination = destination;
  }

  void add(String service, Consumer<SpanJson> writer) {
    SpanJson spans = byService.computeIfAbsent(service, first -> new SpanJson());
    int before = spans.length();
    writer.accept(spans);
    characters += spans.length() - before;
    if (characters >= CHARACTERS) {
      send();
    }
  }

  /** Sends what has been gathered, if anything. */
  void send() {
    if (byService.isEmpty()) {
      return;
    }
    request.setLength(0);
    byService.forEach(
        (service, spans) ->
            spans.appendTo(
                request.append(request.isEmpty() ? "{\"resourceSpans\":[" : ","), service));
    destination.accept(request.append("]}").toString());
    byService.clear();
    characters = 0;
  }
}
