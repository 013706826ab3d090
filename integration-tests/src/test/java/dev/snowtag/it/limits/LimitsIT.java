package dev.snowtag.it.limits;

import static dev.snowtag.it.limits.Service.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.hosts.OneQueryJob;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.emulator.RequestLog;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each part of a rule, in a web service with a pool. */
@Timeout(120)
class LimitsIT {
  private static final String EXPORTS = "exports.when.step=POST /exports/*\n";

  @AutoClose private static Account account;
  @AutoClose private static Service service;
  @TempDir private static Path shared;
  private static RequestLog log;

  @BeforeAll
  static void start() throws Exception {
    account = new Account();
    account.execute("create table t (n int)");
    log = account.emulator().recordRequests();
    service = new Service(account, shared, Built.NEWEST_DRIVER, 4);
  }

  @BeforeEach
  void forgetRequests() {
    log.clear();
  }

  @Test
  void oneTenantsLoopIsStoppedAndAnothersRequestsGoOn() throws Exception {
    service.limit("loop.when.tenant=acme\nloop.max_queries=2");
    String[] loop = {"select 1", "select 2", "select 'over'", "select 'over'"};
    String refusal =
        "54000 Snowtag's limit 'loop' refused a statement: one execution of a step may send 2.";

    assertThat(service.post("/orders/1?acme", loop))
        .containsExactly("ok 1", "ok 2", refusal, refusal);
    assertThat(sent()).doesNotContain("select 'over'");
    assertThat(service.post("/orders/1?other", loop)).allMatch(line -> line.startsWith("ok"));
    assertThat(service.post("/orders/2?acme", "select 3")).containsExactly("ok 3");
    assertThat(service.agentLines()).filteredOn(line -> line.contains("'loop'")).hasSize(1);

    String journal = "--journal=" + service.journal;
    String listed =
        Jvm.cli().run("queries", "--where=limit=loop", "-o", "json", journal).ok().out();
    assertThat(Query.parse(listed).findValuesAsText("error_message"))
        .containsExactly("Refused by the limit 'loop'.", "Refused by the limit 'loop'.");
  }

  @Test
  void aBlockStopsEveryKindOfStatementButThoseThatEndATransaction() throws Exception {
    service.limit("all.when.tenant=blocked\nall.block=true");
    List<String> outcomes =
        service.post(
            "/orders/1?blocked",
            "select 1",
            "@batch delete from t;delete from t",
            "@rows 2",
            "@async select 1",
            "put file:///nothing @~",
            "@begin",
            "@commit",
            "@rollback");

    assertThat(outcomes.subList(0, 5)).allMatch(line -> line.matches("54000 .*'all'.*"));
    assertThat(outcomes.subList(5, 8)).containsOnly("ok");
    assertThat(sent()).allMatch(sql -> sql.matches("commit|rollback|alter session .*autocommit.*"));
  }

  @Test
  void aMethodIsBlockedAnywhereInThePathAndARunIsCountedAcrossRequests() throws Exception {
    service.limit(
        """
        rebuild.when.method=com.example.limits.Script.rebuild
        rebuild.block=true
        run.when.method=*.doPost
        run.max_queries=2
        run.per=run""");
    assertThat(service.post("/orders/1?a", "@rebuild select 1", "select 1"))
        .satisfiesExactly(
            line -> assertThat(line).contains("'rebuild'"),
            line -> assertThat(line).contains("ok"));
    assertThat(service.post("/orders/1?a", "select 2")).containsExactly("ok 2");
    assertThat(service.post("/orders/1?a", "select 3").get(0)).contains("one run may send 2");
  }

  @Test
  void aWarningOnlyMarksTheTagAndLogsOneLine() throws Exception {
    service.limit("soft.max_queries=1\nsoft.timeout=1s\nsoft.mode=warn");
    assertThat(service.post("/orders/1?a", "select 'under'", "select 'w'", "call system$wait(2)"))
        .allMatch(line -> line.startsWith("ok"));
    assertThat(account.query("select 'under'").get("limit")).isNull();
    assertThat(account.query("select 'w'").get("limit")).isEqualTo("soft");
    assertThat(service.agentLines())
        .filteredOn(line -> line.contains("'soft' would have refused"))
        .hasSize(1);
  }

  @Test
  void aTimeoutShortensTheJobsOwnAndNeverLengthensIt() throws Exception {
    service.limit(
        "short.when.method=*.rebuild\nshort.timeout=1s\nlong.when.tenant=long\nlong.timeout=1h");
    assertThat(service.post("/orders/1?a", "@rebuild call system$wait(60)", "call system$wait(2)"))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("57014"),
            line -> assertThat(line).startsWith("ok"));
    assertThat(service.post("/orders/1?long", "@timeout 1", "call system$wait(600)").get(1))
        .startsWith("57014");

    String parameter = "STATEMENT_TIMEOUT_IN_SECONDS";
    service.post(
        "/orders/1?long",
        "@async select 'limited'",
        "alter session set " + parameter + " = 100",
        "@async select 'own'",
        "alter session unset " + parameter);
    assertThat(log.requests())
        .filteredOn(QueryRequest::async)
        .map(request -> request.parameters().get(parameter))
        .containsExactly("3600", null);
  }

  @Test
  void anAsynchronousQueryIsTimedOutBySnowflakeAndHoldsNoTurn() throws Exception {
    service.limit("async.timeout=2s\nasync.max_concurrent=1");
    String slow = "select system$wait(600)";
    assertThat(service.post("/orders/1?a", "@async " + slow, "select 1"))
        .containsExactly("ok", "ok 1");
    await(() -> account.query(slow).failed());
  }

  @Test
  void aWarningOfTooManyAtOnceDelaysNone() throws Exception {
    service.limit("busy.max_concurrent=1\nbusy.mode=warn");
    CompletableFuture<Void> release = new CompletableFuture<>();
    try (Emulator.Rule ignored = hold("select 'held'", release)) {
      CompletableFuture<List<String>> holder = service.send("/orders/1?a", "select 'held'");
      await(() -> sent().contains("select 'held'"));
      assertThat(service.post("/orders/1?a", "select 'beside'")).containsExactly("ok beside");
      release.complete(null);
      assertThat(holder.join()).containsExactly("ok held");
    } finally {
      release.complete(null);
    }
    assertThat(account.query("select 'beside'").get("limit")).isEqualTo("busy");
  }

  @Test
  void aStatementThatWaitsForItsTurnObeysTimeoutCancelAndInterrupt() throws Exception {
    service.limit(EXPORTS + "exports.max_concurrent=1");
    CompletableFuture<Void> release = new CompletableFuture<>();
    try (Emulator.Rule ignored = hold("select 'held'", release)) {
      CompletableFuture<List<String>> holder = service.send("/exports/1?a", "select 'held'");
      await(() -> sent().contains("select 'held'"));
      CompletableFuture<List<String>> patient = service.send("/exports/1?a", "select 'waits'");

      for (String disturbance : List.of("@timeout 1", "@cancel 1000", "@interrupt 1000")) {
        String outcome = service.post("/exports/1?a", disturbance, "select 'waits'").get(1);
        assertThat(outcome).startsWith("57014 Snowtag's limit 'exports' held a statement back");
        assertThat(outcome.endsWith("(interrupted)")).isEqualTo(disturbance.contains("interrupt"));
      }
      assertThat(service.post("/orders/1?a", "select 1")).containsExactly("ok 1");
      assertThat(sent()).doesNotContain("select 'waits'");
      release.complete(null);
      assertThat(holder.join()).containsExactly("ok held");
      assertThat(patient.join()).containsExactly("ok waits");
    } finally {
      release.complete(null);
    }
  }

  @Test
  void neitherATransactionThatHasWrittenNorTheDriversOwnUploadWaits() throws Exception {
    service.limit("one.when.method=*.rebuild\none.max_concurrent=1\nall.max_concurrent=2");
    CompletableFuture<Void> release = new CompletableFuture<>();
    try (Emulator.Rule ignored = hold("select 'held'", release)) {
      CompletableFuture<List<String>> holder =
          service.send("/orders/1?a", "@rebuild select 'held'");
      await(() -> sent().contains("select 'held'"));

      assertThat(service.post("/orders/1?a", "@rows 70000")).containsExactly("ok");
      assertThat(log.requests()).anyMatch(request -> request.bindStage() != null);
      String[] script = {
        "@begin", "delete from t", "@rebuild select 1", "@commit", "@timeout 1", "@rebuild select 1"
      };
      assertThat(service.post("/orders/1?a", script))
          .map(line -> line.substring(0, 2))
          .containsExactly("ok", "ok", "ok", "ok", "ok", "57");
      release.complete(null);
      assertThat(holder.join()).containsExactly("ok");
    } finally {
      release.complete(null);
    }
  }

  @Test
  void aBadFileIsNamedInOneLineAndLeavesTheLastGoodRules() throws Exception {
    assertThat(service.agentLines().get(0))
        .endsWith("does not exist. Until it is mended, there are no limits.");
    service.limit("few.max_queries=20\nfew.when.tenant=a\nnone.when.tenant=b\nnone.block=true");

    assertThat(service.change(() -> service.replace("r.wen.tenant=a\nr.block=true\n")))
        .contains("WARN", "the rule 'r': 'wen.tenant'", "The last good rules stay in force");
    assertThat(service.change(() -> Files.writeString(service.file, "few.max_queries=2")))
        .contains("is half-written");
    assertThat(service.change(() -> Files.deleteIfExists(service.file))).contains("does not exist");
    assertThat(service.post("/orders/1?a", "select 1", "select 1", "select 1"))
        .containsOnly("ok 1");
    assertThat(service.post("/orders/1?b", "select 1").get(0)).startsWith("54000");
  }

  @Test
  void aLinkIsFollowedAsKubernetesSwapsIt(@TempDir Path volume) throws Exception {
    for (String version : List.of("true", "false")) {
      Path folder = Files.createDirectory(volume.resolve(version));
      Files.writeString(folder.resolve("limits"), "all.block=" + version);
      Path link = Files.createSymbolicLink(volume.resolve("..data_tmp"), folder);
      service.change(
          () -> {
            Files.move(link, volume.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
            if (!Files.isSymbolicLink(service.file)) {
              Path toData = Files.createSymbolicLink(link, volume.resolve("..data/limits"));
              Files.move(toData, service.file, StandardCopyOption.REPLACE_EXISTING);
            }
            return null;
          });
      assertThat(service.post("/orders/1?a", "select 1").get(0))
          .startsWith(version.equals("true") ? "54000" : "ok");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.12.17", Built.NEWEST_DRIVER})
  void aRefusalLeavesItsConnectionInThePool(String driver, @TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("limits.properties"), "r.max_queries=1\nr.timeout=1s\n");
    try (Service small = new Service(account, folder, driver, 1)) {
      List<String> first = small.post("/orders/1?a", "select current_session()", "select 1");
      assertThat(first.get(1)).startsWith("54000");
      assertThat(small.post("/orders/1?a", "select current_session()")).containsOnly(first.get(0));
      assertThat(small.post("/orders/1?a", "call system$wait(60)").get(0)).startsWith("57014");
    }
  }

  @Test
  void withoutTheOptionNoneOfItIsLoaded() throws Exception {
    Jvm jvm = new Jvm(Jdk.current()).driver(Built.NEWEST_DRIVER).url(account.url()).agent("");
    assertThat(jvm.flags("-verbose:class").run(OneQueryJob.class).ok().out().lines())
        .anyMatch(line -> line.contains("DriverHook"))
        .noneMatch(line -> line.matches(".* dev\\.snowtag\\S*\\.limits\\..*"));
  }

  private static Emulator.Rule hold(String sql, CompletableFuture<Void> release) {
    return account
        .emulator()
        .onRequest(
            request -> {
              if (request.sql().equals(sql)) {
                release.join();
              }
            });
  }

  private static List<String> sent() {
    return log.requests().stream()
        .map(QueryRequest::sql)
        .filter(sql -> !sql.startsWith("SHOW PARAMETERS"))
        .toList();
  }
}
