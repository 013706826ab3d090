package dev.snowtag.it.limits;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class RandomLimitsIT {
  private static final int THREADS = 64;
  private static final int MOST = 3;

  @AutoClose private Account account;
  @TempDir private Path folder;

  private record Request(String target, List<String> script) {
    List<String> sendTo(Service service) {
      return service.post(target, script.toArray(String[]::new));
    }
  }

  @BeforeEach
  void start() throws Exception {
    account = new Account();
  }

  @Test
  void theReplayOfAJournalNamesWhatTheAgentThenRefuses() throws Exception {
    Random random = new Random(30);
    List<Request> requests = Stream.generate(() -> request(random)).limit(30).toList();
    Path past = Files.createDirectory(folder.resolve("past"));
    try (Service unlimited = new Service(account, past, Built.NEWEST_DRIVER, 1)) {
      requests.forEach(request -> request.sendTo(unlimited));
    }
    Set<String> rulesThatRefused = new TreeSet<>();
    try (Service service = new Service(account, folder, Built.NEWEST_DRIVER, 1)) {
      for (int round = 0; round < 4; round++) {
        String rules = rules(random, round);
        service.limit(rules);
        Map<String, String> refused = refusals(service, requests);
        assertThat(replay(service.file, past)).as(rules).isEqualTo(refused);
        rulesThatRefused.addAll(refused.keySet());
      }
    }
    assertThat(rulesThatRefused).hasSizeGreaterThan(4);
  }

  @Test
  void underManyThreadsAndAChangingFileNoTurnIsLostAndNoLimitExceeded() throws Exception {
    AtomicInteger running = new AtomicInteger();
    AtomicInteger mostSeen = new AtomicInteger();
    CompletableFuture<Void> allAtOnce = new CompletableFuture<>();
    Files.writeString(folder.resolve("limits.properties"), "b.max_concurrent=" + MOST);
    ExecutorService clients = Executors.newFixedThreadPool(THREADS);
    try (Service service = new Service(account, folder, Built.NEWEST_DRIVER, THREADS);
        Emulator.Rule watch =
            account
                .emulator()
                .onRequest(
                    request -> {
                      if (request.sql().startsWith("select")) {
                        int now = running.incrementAndGet();
                        mostSeen.accumulateAndGet(now, Math::max);
                        if (request.sql().contains("last") && now == MOST) {
                          allAtOnce.complete(null);
                        }
                        pause(request.sql().contains("last") ? allAtOnce : null);
                        running.decrementAndGet();
                      }
                    })) {
      AtomicBoolean isOver = new AtomicBoolean();
      Set<String> states = ConcurrentHashMap.newKeySet();
      List<Future<?>> work = new ArrayList<>();
      for (int seed = 0; seed < THREADS; seed++) {
        Random random = new Random(seed * 7919L);
        work.add(clients.submit(() -> disturbUntil(isOver, service, random, states)));
      }
      for (String change :
          List.of(
              "b.max_concurrent=1",
              "b.max_concurrent=3\na.when.tenant=x\na.max_concurrent=1\na.timeout=1s",
              "b.max_concurent=9",
              "c.max_concurrent=2\nc.when.tenant=y\nb.max_concurrent=2",
              "b.max_concurrent=3")) {
        service.change(() -> service.replace(change));
      }
      isOver.set(true);
      for (Future<?> client : work) {
        client.get();
      }

      assertThat(states).contains("ok", "57014", "42000");
      Stream.generate(() -> service.send("/orders/1?x", "select 'last'"))
          .limit(MOST + 2)
          .toList()
          .forEach(last -> assertThat(last.join()).containsExactly("ok last"));
      assertThat(mostSeen).hasValue(MOST);
      assertThat(service.agentLines()).noneMatch(line -> line.contains("Failed while"));
    } finally {
      clients.shutdownNow();
    }
  }

  private static void disturbUntil(
      AtomicBoolean isOver, Service service, Random random, Set<String> states) {
    while (!isOver.get()) {
      String disturbance =
          pick(random, "@timeout 0", "@timeout 1", "@cancel " + random.nextInt(900));
      String sql = pick(random, "select 1", "select 1", "select nothing");
      String outcome = service.post("/orders/1?" + pick(random, "x", "y"), disturbance, sql).get(1);
      states.add(outcome.split(" ", 2)[0]);
    }
  }

  private static void pause(CompletableFuture<Void> until) {
    if (until == null) {
      new CompletableFuture<>().completeOnTimeout(null, 30, MILLISECONDS).join();
    } else {
      until.orTimeout(60, SECONDS).join();
    }
  }

  /** For each rule, how many statements it refused, and from which methods. */
  private static Map<String, String> refusals(Service service, List<Request> requests) {
    Map<String, List<String>> methods = new TreeMap<>();
    for (Request request : requests) {
      List<String> outcomes = request.sendTo(service);
      for (int i = 0; i < outcomes.size(); i++) {
        if (outcomes.get(i).startsWith("54000")) {
          methods
              .computeIfAbsent(outcomes.get(i).split("'", -1)[2], any -> new ArrayList<>())
              .add(request.script.get(i).startsWith("@rebuild") ? "rebuild" : "take");
        }
      }
    }
    Map<String, String> refusals = new TreeMap<>();
    methods.forEach((rule, all) -> refusals.put(rule, all.size() + " " + new TreeSet<>(all)));
    return refusals;
  }

  private static Map<String, String> replay(Path file, Path past) throws Exception {
    String journal = past.resolve("journal").toString();
    String json = Jvm.cli().run("limits", "" + file, "--journal", journal, "-o", "json").ok().out();
    Map<String, String> refusals = new TreeMap<>();
    for (JsonNode row : Query.parse(json)) {
      Set<String> methods = new TreeSet<>();
      row.get("sites").forEach(site -> methods.add(site.asText().replaceAll(".*\\.|:.*", "")));
      if (!row.get("rule").asText().endsWith("warns") && row.get("refused").asInt() > 0) {
        refusals.put(row.get("rule").asText(), row.get("refused") + " " + methods);
      }
    }
    return refusals;
  }

  private static Request request(Random random) {
    String target = pick(random, "/orders/1?", "/exports/2?") + pick(random, "acme", "ace", "zed");
    Stream<String> lines =
        Stream.generate(() -> pick(random, "select 1", "select 2", "@rebuild select 3", "commit"));
    return new Request(target, lines.limit(1 + random.nextInt(9)).toList());
  }

  private static String rules(Random random, int round) {
    StringBuilder rules = new StringBuilder();
    for (int i = 0; i < 6; i++) {
      boolean warns = random.nextInt(6) == 0;
      List<String> lines = new ArrayList<>();
      lines.add(
          pick(random, "when.tenant=ac*", "when.tenant=zed", "when.tenant=*me", "when.scope=work"));
      lines.add(
          pick(
              random, "when.step=* /exports/*", "when.method=*.rebuild", "when.method=*Service.*"));
      int kind = random.nextInt(6);
      lines.add(
          kind == 0 ? "block=true" : "max_queries=" + (1 + random.nextInt(kind == 1 ? 20 : 4)));
      lines.add(warns ? "mode=warn" : "mode=enforce");
      if (kind == 1) {
        lines.add("per=run");
      }
      String name = "r" + round + "_" + i + (warns ? "warns" : "");
      lines.forEach(line -> rules.append(name).append('.').append(line).append('\n'));
    }
    return rules.toString();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
