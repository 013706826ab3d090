package dev.snowtag.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CollectorTest {
  private static final String BASE = "OTEL_EXPORTER_OTLP_ENDPOINT";

  private final List<String> paths = new CopyOnWriteArrayList<>();
  private final Queue<HttpHandler> replies = new ArrayDeque<>();
  private HttpServer server;
  private String url;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          paths.add(exchange.getRequestURI().getPath());
          (replies.isEmpty() ? reply(200, "0", "{}") : replies.remove()).handle(exchange);
          exchange.close();
        });
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private static HttpHandler reply(int status, String retryAfter, String body) {
    return exchange -> {
      exchange.getResponseHeaders().add("Retry-After", retryAfter);
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    };
  }

  private static void send(Map<String, String> environment) {
    Collector.of(null, environment).orElseThrow().send("{}");
  }

  @Test
  void theBaseVariableGetsThePathAndTheOneForTracesWinsUnchanged() {
    send(Map.of(BASE, url + "/otlp/"));
    send(Map.of(BASE, url, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", url + "/own"));

    assertThat(paths).containsExactly("/otlp/v1/traces", "/own");
    assertThat(Collector.of(null, Map.of())).isEmpty();
  }

  @Test
  void aDroppedConnectionAndABusyCollectorAreTriedAgain() {
    replies.add(exchange -> {});
    replies.add(reply(429, "0", ""));
    replies.add(reply(503, "Sat, 02 Jan 2010 10:00:00 GMT", ""));

    send(Map.of(BASE, url));

    assertThat(paths).hasSize(4);
  }

  @Test
  void aLongWaitOrAnotherErrorEndsTheExportWithItsReason() {
    replies.add(reply(429, "3600", ""));
    replies.add(reply(500, "0", "{\"code\":13,\"message\":\"disk is full\"}"));

    assertThatThrownBy(() -> send(Map.of(BASE, url))).hasMessageContaining("wait 3600 s");
    assertThatThrownBy(() -> send(Map.of(BASE, url))).hasMessageContaining("500: disk is full");
    assertThat(paths).hasSize(2);
  }
}
