package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.workloads.Client;
import dev.snowtag.cli.workloads.Workload;
import dev.snowtag.emulator.History.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepsTest {
  private static final String[] FIGURES = {
    "step",
    "executions",
    "failed",
    "queries",
    "queries_p50",
    "queries_p95",
    "p50_ms",
    "p95_ms",
    "site"
  };
  private static final Workload SHOP = new Workload("shop", 18, Past.T0);

  @TempDir static Path folder;
  private static Path export;

  /** In the new version, request n sends n look-ups. Each has a filter's query before it. */
  @BeforeAll
  static void serve() throws IOException {
    Client old = SHOP.run("old", 0).version("1.0");
    old.at("App.main:3", "create table t (a int)").takes(100);
    old.step("GET /owners").at("Api.list:3 > Dao.all:7", "select * from t").takes(200);
    old.step("GET /legacy").at("Api.legacy:30", "select * from u").takes(100);

    Client server = SHOP.run("new", 12).version("1.1");
    for (int n = 1; n <= 20; n++) {
      server.step("GET /*").key("tenant", n <= 10 ? "a" : "b");
      server.at("Auth.filter:5", "select * from users where id = ?").takes(50);
      server.key("step", "GET /owners");
      for (int i = 0; i < n; i++) {
        server.at("Api.list:4 > Dao.find:9", "select * from t" + i % 2).takes(100);
      }
    }
    server.key("tenant", null).step("POST /owners");
    server.at("Api.add:8", "insert into t values (1)").fails().takes(30);
    server.at("Api.add:8", "insert into t values (1)").takes(30);
    server.step("POST /owners");
    server.at("Api.add:8", "insert into t values (2)").fails().takes(30);
    server.at("Api.add:8", "insert into t values (2)").fails().takes(30);
    server.step("POST /owners").at("Api.add:8", "insert into t values (2)").takes(30);
    export = Workload.export(folder.resolve("shop.csv"), List.of(SHOP));
  }

  @Test
  void eachStepHasItsExecutionsFailuresPercentilesAndDearestSite() {
    Cli answer = steps("--where", "version=1.1");

    assertThat(answer.fields(FIGURES))
        .containsExactly(
            "GET /owners 20 0 230 11 20 1050 1950 com.acme.shop.Dao.find:9",
            "POST /owners 3 1 5 2 2 60 60 com.acme.shop.Api.add:8");
    assertThat(answer.fields("app", "credits").get(0)).isEqualTo("shop 0.009777778");
  }

  @Test
  void anAccountGivesTheSame() {
    Account.has();
    Account.EMULATOR.history().add(View.QUERY_HISTORY, SHOP.rows);

    assertThat(Account.ask("steps", "-o", "json").fields(FIGURES))
        .hasSize(3)
        .isEqualTo(steps().fields(FIGURES));
  }

  @Test
  void aKeySplitsAStepAndAnExecutionCountsOnceForASite() {
    assertThat(
            steps("--by", "tenant", "--where", "version=1.1")
                .fields("step", "tenant", "executions", "queries_p50"))
        .containsExactly("GET /owners b 10 16", "GET /owners a 10 6", "POST /owners null 3 2");
    assertThat(steps("--by", "site").fields("step", "site", "executions", "queries_p95"))
        .startsWith(
            "GET /owners com.acme.shop.Dao.find:9 20 19",
            "GET /owners com.acme.shop.Auth.filter:5 20 1");
  }

  @Test
  void itComparesWithTheVersionOrThePeriodBefore() {
    String[] compared = {
      "step", "executions", "queries_p50", "previous_executions", "previous_queries_p50"
    };
    List<String> expected =
        List.of("GET /owners 20 11 1 1", "POST /owners 3 2 null null", "GET /legacy 0 null 1 1");

    assertThat(steps("--compare").fields(compared)).isEqualTo(expected);
    assertThat(steps("--compare", "version").fields("version", "previous_version"))
        .startsWith("1.1 1.0");
    assertThat(
            steps("--compare", "--since", Past.at(40_000), "--until", Past.at(80_000))
                .fields(compared))
        .isEqualTo(expected);
    assertThat(Cli.run("steps", "--from", export, "--compare").out())
        .containsPattern("GET /owners +20 .*\n\\(in 1.0\\) +1 ");
  }

  @Test
  void requestsWithNoUnitAreNotCountedAsOne() throws IOException {
    Workload older = new Workload("older", 18, Past.T0);
    Client server = older.run("a", 0).key("step", "/owners");
    server.at("Api.list:3", "select * from t").takes(100);
    server.at("Api.list:3", "select * from t").takes(100);
    server.key("step", "/vets").newTrace().at("Api.vets:3", "select * from v").takes(50);

    Cli answer =
        Cli.run(
            "steps",
            "--from",
            Workload.export(folder.resolve("older.csv"), List.of(older)),
            "-o",
            "json");

    assertThat(answer.fields("step", "executions", "queries", "queries_p50"))
        .containsExactly("/owners null 2 null", "/vets 1 1 1");
    assertThat(answer.err()).contains("Upgrade their agent");
  }

  @Test
  void aBadOptionIsNamed() {
    assertThat(steps("--by", "tennant").err()).contains("tennant", "tenant");
    assertThat(steps("--compare", "day").err()).contains("--compare takes period or version");
    assertThat(steps("--compare", "period").err()).contains("needs --since");
    assertThat(Cli.run("steps", "--from", export, "--app", "none").succeeded().out())
        .contains("No query in the period has a step.");
  }

  private static Cli steps(Object... options) {
    return Cli.run(
        Stream.concat(Stream.of("steps", "--from", export, "-o", "json"), Stream.of(options))
            .toArray());
  }
}
