package dev.snowtag.it.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.limits.TenantService;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jars;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** A running {@link TenantService} under the shipped agent, with a file of limits and a journal. */
final class Service implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Path file;
  final Path journal;

  private final Path err;
  private final Process process;
  private final String port;

  /** The file is {@code limits.properties} in the folder. */
  Service(Account account, Path folder, String driver, int connections) throws Exception {
    file = folder.resolve("limits.properties");
    journal = folder.resolve("journal");
    err = folder.resolve("err");
    process =
        new Jvm(Jdk.current())
            .driver(driver)
            .url(account.url())
            .classPathOf(TenantService.class)
            .classPath(Built.jarsNamed("(jetty-.*|jakarta.servlet-api|HikariCP|slf4j-api)-\\d.*"))
            .classPath(Jars.tags())
            .agent("limits=" + file + ",journal=" + journal)
            .process(TenantService.class.getName(), "" + connections)
            .redirectError(err.toFile())
            .start();
    port = process.inputReader(UTF_8).readLine();
    if (port == null) {
      throw new AssertionError(Files.readString(err));
    }
    // The first statement has the file read.
    post("/orders/1?first", "commit");
  }

  /** Renames new rules over the file, and waits until they are in force. */
  void limit(String rules) throws Exception {
    change(() -> replace(rules + "\n# " + System.nanoTime() + "\n"));
  }

  Path replace(String text) throws IOException {
    Path draft = Files.writeString(file.resolveSibling("draft"), text);
    return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns the agent's line about what was done to the file. */
  String change(Callable<?> edit) throws Exception {
    int before = linesAboutTheFile().size();
    edit.call();
    await(() -> linesAboutTheFile().size() > before);
    return linesAboutTheFile().get(before);
  }

  List<String> agentLines() throws IOException {
    return Files.readAllLines(err).stream().filter(line -> line.startsWith("[snowtag]")).toList();
  }

  /** Returns the outcome of each line. */
  List<String> post(String target, String... script) {
    return send(target, script).join();
  }

  CompletableFuture<List<String>> send(String target, String... script) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target))
            .POST(HttpRequest.BodyPublishers.ofString(String.join("\n", script)))
            .build();
    return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .thenApply(response -> response.body().lines().toList());
  }

  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  private List<String> linesAboutTheFile() throws IOException {
    return agentLines().stream().filter(line -> line.contains(file.toString())).toList();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
