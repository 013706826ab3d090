package dev.snowtag.cli.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts a browser from the PATH, with no window and no way to look a host up. */
final class Launcher {
  private static final String FIREFOX_PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("network.trr.mode", 5);
      user_pref("toolkit.telemetry.enabled", false);
      user_pref("datareporting.policy.dataSubmissionEnabled", false);
      user_pref("general.smoothScroll", false);
      """;

  private Launcher() {}

  static Bidi start(String browser) throws IOException, InterruptedException {
    Path profile = Files.createTempDirectory(Path.of("target"), browser).toAbsolutePath();
    return switch (browser) {
      case "chromium" -> chromium(profile);
      case "firefox" -> firefox(profile);
      default -> throw new IllegalArgumentException("test.browser is chromium or firefox");
    };
  }

  private static Bidi chromium(Path profile) throws IOException, InterruptedException {
    String port = launch("successfully on port (\\d+)", "chromedriver", "--port=0");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--headless",
                "--user-data-dir=" + profile,
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-smooth-scrolling",
                "--host-resolver-rules=MAP * ~NOTFOUND"));
    if (System.getProperty("user.name").equals("root")) {
      arguments.add("--no-sandbox");
    }
    Object wanted = Map.of("webSocketUrl", true, "goog:chromeOptions", Map.of("args", arguments));
    String body = Bidi.json(Map.of("capabilities", Map.of("alwaysMatch", wanted)));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/session"))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    String answer =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    String socket = Bidi.parse(answer).at("/value/capabilities/webSocketUrl").asText();
    if (socket.isEmpty()) {
      throw new IOException("Chromium did not start: " + answer);
    }
    return new Bidi(socket);
  }

  private static Bidi firefox(Path profile) throws IOException {
    Files.writeString(profile.resolve("user.js"), FIREFOX_PREFERENCES);
    String address =
        launch(
            "listening on (ws://\\S+)",
            "firefox",
            "--headless",
            "--no-remote",
            "--profile",
            profile.toString(),
            "--remote-debugging-port=0");
    Bidi bidi = new Bidi(address + "/session");
    bidi.send("session.new", Map.of("capabilities", Map.of()));
    return bidi;
  }

  /** Returns what the pattern's group finds in the program's output. It ends with this JVM. */
  private static String launch(String ready, String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // No report is in this zone, so a time that is read on the reader's clocks shows.
    builder.environment().put("TZ", "America/Denver");
    Process process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(process)));
    CompletableFuture<String> found = new CompletableFuture<>();
    Thread reader = new Thread(() -> drain(process, Pattern.compile(ready), found));
    reader.setDaemon(true);
    reader.start();
    return found.orTimeout(2, TimeUnit.MINUTES).join();
  }

  private static void drain(Process process, Pattern ready, CompletableFuture<String> found) {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line; (line = output.readLine()) != null; ) {
        Matcher match = ready.matcher(line);
        if (match.find()) {
          found.complete(match.group(1));
        }
      }
      throw new IOException("The browser ended before it was ready");
    } catch (IOException e) {
      found.completeExceptionally(e);
    }
  }

  private static void end(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
