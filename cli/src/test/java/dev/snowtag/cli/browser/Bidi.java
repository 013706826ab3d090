package dev.snowtag.cli.browser;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * A connection in WebDriver BiDi, which Firefox speaks with no driver, and Debian has none for it.
 */
final class Bidi implements WebSocket.Listener {
  private static final ObjectMapper JSON = new ObjectMapper();

  final List<JsonNode> events = new CopyOnWriteArrayList<>();

  private final Map<Integer, CompletableFuture<JsonNode>> awaited = new ConcurrentHashMap<>();
  private final StringBuilder message = new StringBuilder();
  private final WebSocket socket;
  private int lastId;

  Bidi(String address) {
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(URI.create(address), this)
            .join();
  }

  JsonNode send(String method, Map<String, ?> parameters) {
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    awaited.put(++lastId, answer);
    socket
        .sendText(json(Map.of("id", lastId, "method", method, "params", parameters)), true)
        .join();
    JsonNode reply = answer.orTimeout(2, TimeUnit.MINUTES).join();
    if (reply.has("error")) {
      throw new AssertionError(method + ": " + reply.path("message").asText());
    }
    return reply.get("result");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean isLast) {
    message.append(part);
    if (isLast) {
      JsonNode received = parse(message.toString());
      message.setLength(0);
      if (received.hasNonNull("id")) {
        awaited.remove(received.get("id").asInt()).complete(received);
      } else {
        events.add(received.get("params"));
      }
    }
    from.request(1);
    return null;
  }

  static String json(Object value) {
    return JSON.valueToTree(value).toString();
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
