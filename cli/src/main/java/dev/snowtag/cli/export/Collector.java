package dev.snowtag.cli.export;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Words;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** An OTLP/HTTP endpoint. */
public final class Collector {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Set<Integer> TRY_AGAIN = Set.of(429, 502, 503, 504);
  private static final int ATTEMPTS = 6;
  private static final long FIRST_PAUSE_MS = 250;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
  private static final int REASON_WIDTH = 300;
  private static final String TRACES = "/v1/traces";

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();
  private final HttpRequest.Builder request;
  private final String name;

  /**
   * The collector that the option, or else OpenTelemetry's variables, name.
   *
   * @param given a collector's base URL, or its URL for traces
   */
  public static Optional<Collector> of(@Nullable URI given, Map<String, String> environment) {
    String forTraces = environment.getOrDefault("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "").strip();
    String base = environment.getOrDefault("OTEL_EXPORTER_OTLP_ENDPOINT", "").strip();
    String url;
    if (given != null) {
      boolean isBase = given.getPath() != null && given.getPath().matches("/?");
      url = (isBase ? given.resolve(TRACES) : given).toString();
    } else if (!forTraces.isEmpty() || !base.isEmpty()) {
      url = forTraces.isEmpty() ? base.replaceFirst("/*$", TRACES) : forTraces;
    } else {
      return Optional.empty();
    }
    String headers = environment.getOrDefault("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "");
    return Optional.of(
        new Collector(
            endpoint(url),
            headers.isBlank()
                ? environment.getOrDefault("OTEL_EXPORTER_OTLP_HEADERS", "")
                : headers));
  }

  private static URI endpoint(String url) {
    try {
      URI endpoint = new URI(url);
      if (endpoint.getHost() != null && String.valueOf(endpoint.getScheme()).matches("https?")) {
        return endpoint;
      }
    } catch (URISyntaxException e) {
      // Its message would quote the URL, which may hold a key.
    }
    throw Failure.badInput(
        "The collector's endpoint should be a URL such as http://localhost:4318.");
  }

  private Collector(URI endpoint, String headers) {
    name = "collector at " + endpoint.getHost();
    request =
        HttpRequest.newBuilder(endpoint)
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json");
    try {
      for (String header : headers.isBlank() ? new String[0] : headers.split(",", -1)) {
        String[] parts = header.split("=", 2);
        request.header(
            parts[0].strip(),
            URLDecoder.decode(parts[1].strip().replace("+", "%2B"), StandardCharsets.UTF_8));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // The exception's message would quote the header, which usually holds a key.
      throw Failure.badInput("OTEL_EXPORTER_OTLP_HEADERS should look like name=value,name=value.");
    }
  }

  public String name() {
    return name;
  }

  /** Tries again where the collector is busy or cannot be reached, as the specification asks. */
  public void send(String json) {
    HttpRequest post = request.POST(HttpRequest.BodyPublishers.ofString(json)).build();
    try {
      for (int attempt = 1; ; attempt++) {
        Duration pause = backOff(attempt);
        try {
          HttpResponse<String> response = client.send(post, HttpResponse.BodyHandlers.ofString());
          if (attempt == ATTEMPTS || !TRY_AGAIN.contains(response.statusCode())) {
            check(response);
            return;
          }
          pause = response.headers().firstValue("Retry-After").flatMap(this::wanted).orElse(pause);
        } catch (IOException e) {
          if (attempt == ATTEMPTS || e instanceof SSLException) {
            throw Failure.failed("Could not reach the " + name, e);
          }
        }
        Thread.sleep(pause.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.failed("The export was interrupted.");
    }
  }

  private static Duration backOff(int attempt) {
    long millis = FIRST_PAUSE_MS << (attempt - 1);
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis, millis * 5 / 4));
  }

  /** The header has seconds or a date. */
  private Optional<Duration> wanted(String retryAfter) {
    Duration pause;
    try {
      pause =
          retryAfter.matches("\\d{1,18}")
              ? Duration.ofSeconds(Long.parseLong(retryAfter))
              : Duration.between(
                  Instant.now(), RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
    } catch (DateTimeException unreadable) {
      return Optional.empty();
    }
    if (pause.compareTo(LONGEST_PAUSE) > 0) {
      throw Failure.failed(
          "The "
              + name
              + " is busy, and asks to wait "
              + pause.toSeconds()
              + " s. Export again later.");
    }
    return Optional.of(pause.isNegative() ? Duration.ZERO : pause.plusMillis(1));
  }

  /** The message of the Status that explains an error, or else the start of the body. */
  private static String reason(String body) {
    String reason;
    try {
      reason = new ObjectMapper().readTree(body).path("message").asText(body);
    } catch (JsonProcessingException e) {
      reason = body;
    }
    return reason.isBlank() ? "." : ": " + Words.cut(Words.oneLine(reason), REASON_WIDTH);
  }

  private void check(HttpResponse<String> response) {
    if (response.statusCode() / 100 != 2) {
      throw Failure.failed(
          "The "
              + name
              + " answered with HTTP status "
              + response.statusCode()
              + reason(response.body()));
    }
    try {
      JsonNode partial = new ObjectMapper().readTree(response.body()).path("partialSuccess");
      long rejected = partial.path("rejectedSpans").asLong();
      if (rejected > 0) {
        throw Failure.failed(
            "The "
                + name
                + " rejected "
                + rejected
                + " spans: "
                + partial.path("errorMessage").asText());
      }
    } catch (JsonProcessingException e) {
      throw Failure.failed("The " + name + " did not answer in OTLP's JSON. Is the URL right?");
    }
  }
}
