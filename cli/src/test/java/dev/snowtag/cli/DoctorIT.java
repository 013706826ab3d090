package dev.snowtag.cli;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.History.View;
import dev.snowtag.emulator.QueryRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole command, with the agent's jar. {@code ProbesTest} has accounts that differ. */
class DoctorIT {
  private static final List<String> VIEWS =
      List.of(
          "query-history",
          "query-attribution-history",
          "query-metering-history",
          "warehouse-metering-history",
          "sessions",
          "access-history",
          "query-insights",
          "lock-wait-history");

  @AutoClose private final Emulator emulator = Emulator.start();
  @TempDir Path folder;

  private Cli printed;
  private Map<String, Map<String, String>> checks;

  @Test
  void aSoundAccountPassesAndNothingIsLeftOrMadeWithoutScratch() throws Exception {
    try (var log = emulator.recordRequests()) {
      printed = Cli.run("doctor", "--url", emulator.jdbcUrl(), "--timeout", 200);

      // A login may ask a person to confirm it: the CLI's, the probes' and the job's.
      assertThat(log.requests().stream().map(QueryRequest::sessionId).distinct()).hasSize(3);
      assertThat(log.requests())
          .noneMatch(request -> request.sql().matches("(?is).*\\b(CREATE|DROP|GRANT) .*"));
    }
    assertThat(printed.succeeded().out())
        .containsPattern("ok +agent-tag +History has the tags of a job on snowflake-jdbc 4")
        .containsPattern("ok +session-tag ")
        .containsPattern("ok +analysis +These ran .*runs, show, .*advise, .*cost, .*report, export")
        .containsPattern("ok +tag-limit +A tag's limit is 2,000 bytes.\n +Assumed: 2,000 bytes")
        .containsPattern("unknown +view-sees-tag .*\n.*\n +Remedy: Allow them with --scratch")
        .contains("0 warning, 0 failed")
        .doesNotContain(emulator.password());
    assertThat(Cli.run("show", "latest", "--url", emulator.jdbcUrl()).err())
        .contains("no tagged run");
  }

  @Test
  void aRefusedLoginIsTheOnlyLineAndHidesThePassword() throws Exception {
    examine(emulator.jdbcUrl().replace(emulator.password(), "hunter2"));

    assertThat(checks).containsOnlyKeys("login");
    expect("login", "failed", "Cannot log in", "credentials");
    assertThat(printed.out() + printed.err()).doesNotContain("hunter2");
    assertThat(printed.exitCode()).isEqualTo(4);
  }

  @Test
  void aRoleWithNoRightsGetsEachGrant() throws Exception {
    emulator.history().allowAccountUsage(false);
    emulator.refuse(request -> request.sql().contains("RANDOM()"));
    emulator.refuse(request -> request.sql().startsWith("CREATE TEMPORARY"));
    Path export = Files.writeString(folder.resolve("h.csv"), "QUERY_TAG,START_TIME\nx,private\n");

    examine(
        emulator.jdbcUrl() + "&role=etl",
        "--scratch",
        "public",
        "--csv",
        export,
        "--driver",
        emptyJar());

    expect(
        "warehouse", "failed", "runs no query", "GRANT USAGE ON WAREHOUSE COMPUTE_WH TO ROLE ETL;");
    VIEWS.forEach(view -> expect(view, "warning", "It would add", "TO ROLE ETL;"));
    expect("query-history", "warning", "year", "GRANT DATABASE ROLE SNOWFLAKE.GOVERNANCE_VIEWER ");
    expect("warehouse-metering-history", "warning", "bill", "SNOWFLAKE.USAGE_VIEWER ");
    expect("sessions", "warning", "JVMs", "SNOWFLAKE.SECURITY_VIEWER ");
    expect("lock-wait-history", "warning", "lock", "IMPORTED PRIVILEGES ON DATABASE SNOWFLAKE ");
    expect("view-sees-tag", "unknown", "3001", "CREATE VIEW, CREATE PROCEDURE ON SCHEMA public ");
    expect("views-on-tag", "unknown", "None in the current database", "OBJECT_VIEWER");
    expect("policies-on-tag", "unknown", "cannot list", "GOVERNANCE_VIEWER");
    expect("script-parents", "unknown", "ACCOUNT_USAGE", "GOVERNANCE_VIEWER");
    expect("agent-tag", "failed", "no snowflake-jdbc", "thin jar");
    expect("export", "failed", "START_TIME", "snowtag cost --from");
    assertThat(printed.out()).doesNotContain("private");
    assertThat(printed.exitCode()).isEqualTo(4);
  }

  @Test
  void whatReadsTheTagIsListedWithoutItsSql() throws Exception {
    try (Connection connection = emulator.connect();
        Statement sql = connection.createStatement()) {
      sql.execute("create view gated as select current_query_tag() = 'literal-1' as open");
      sql.execute("create view harmless as select 1 as n");
      sql.execute("create table audit (source varchar default current_query_tag())");
      sql.execute("create function tenant() returns varchar as 'current_query_tag()'");
    }
    Instant old = Instant.now().minus(Duration.ofDays(1));
    emulator
        .history()
        .add(
            View.ROW_ACCESS_POLICIES,
            List.of(policy("RAP", old, false), policy("GONE", old, true)));
    addQueries(
        Past.query("q1", 0, 1).with("QUERY_TAG", "nightly_17"),
        Past.query("q2", 2, 3).with("QUERY_TAG", "nightly_18"),
        Past.query("q3", 2, 3).with("QUERY_TAG", "mail=literal-3@example.com"),
        Past.query("q4", 2, 3).with("QUERY_TAG", "{\"team\": \"json\"}"),
        Past.query("q5", 2, 3)
            .with("USER_NAME", "BI")
            .sql("select 1 where query_tag = 'literal-4'"),
        Past.query("q6", 2, 3).with("USER_NAME", "DBT").sql("alter session set query_tag = 'x'"));
    // A script whose statement names some other query as its root.
    Past script = Past.query("s", 2 * 86_400, 2 * 86_400 + 9).session(7);
    Past child = Past.query("c", 2 * 86_400 + 1, 2 * 86_400 + 2).session(7);
    addQueries(script.with("QUERY_TYPE", "MULTI_STATEMENT"), child);
    emulator
        .history()
        .add(
            View.QUERY_ATTRIBUTION_HISTORY,
            List.of(
                Map.of(
                    "QUERY_ID",
                    "c",
                    "ROOT_QUERY_ID",
                    "other",
                    "START_TIME",
                    child.columns.get("START_TIME"),
                    "END_TIME",
                    child.columns.get("END_TIME"))));
    // The agent then cannot know the job's own tag, and leaves its first query alone.
    emulator.refuse(request -> request.sql().matches("(?i)show parameters.* in session.*"));
    emulator.refuse(request -> request.sql().contains("AS their_client"));

    examine(emulator.jdbcUrl(), "--scratch", "no_such_schema");

    expect("text-tags", "warning", "2 text tags would move into prior", "existing=keep");
    assertThat(checks.get("text-tags").get("details").lines())
        .containsExactly(
            "nightly_#: 2 queries, the latest q2",
            "(a tag that may be private): 1 query, the latest q3");
    expect("queries-on-tag", "warning", "2 users", "snowtag show ID");
    assertThat(checks.get("queries-on-tag").get("details"))
        .contains("User BI: 1 query, the latest q5");
    expectListed("views-on-tag", "SNOWTAG.PUBLIC.GATED");
    expectListed("routines-on-tag", "SNOWTAG.PUBLIC.TENANT");
    expectListed("defaults-on-tag", "SNOWTAG.PUBLIC.AUDIT.SOURCE");
    expectListed("policies-on-tag", "D.S.RAP");
    expect("script-parents", "failed", "and 1 another", "children=session");
    expect("scratch", "failed", "error 2", "ON SCHEMA no_such_schema");
    expect("analysis", "failed", "3001", "--journal");
    assertThat(checks.get("analysis").get("details"))
        .contains("coverage: ")
        .doesNotContain("cost: ");
    expect("agent-tag", "failed", "History lacks the tags", "do not roll");
    assertThat(printed.out()).doesNotContain("literal-");
  }

  @Test
  void withNoWarehouseOrTimeNothingIsCalledOk() throws Exception {
    emulator.onRequest(
        request -> {
          if (request.sql().contains("LAST_QUERY_ID(1)")) {
            LockSupport.parkNanos(Duration.ofSeconds(4).toNanos());
          }
        });

    examine(
        emulator.jdbcUrl().replaceFirst("&warehouse=\\w+", ""),
        "--timeout",
        3,
        "--driver",
        emptyJar());

    expect("warehouse", "failed", "has none", "GRANT USAGE ON WAREHOUSE <warehouse> TO ROLE");
    expect("first-query", "unknown", "No answer in time", "--timeout");
  }

  private Path emptyJar() throws IOException {
    Path jar = folder.resolve("empty.jar");
    new JarOutputStream(Files.newOutputStream(jar)).close();
    return jar;
  }

  private void addQueries(Past... queries) {
    emulator.history().add(View.QUERY_HISTORY, Stream.of(queries).map(it -> it.columns).toList());
  }

  private static Map<String, Object> policy(String name, Instant created, boolean dropped) {
    return Map.of(
        "POLICY_CATALOG",
        "D",
        "POLICY_SCHEMA",
        "S",
        "POLICY_NAME",
        name,
        "POLICY_BODY",
        "CURRENT_QUERY_TAG() = 'literal-2'",
        "CREATED",
        created,
        dropped ? "DELETED" : "created",
        created);
  }

  private void examine(String url, Object... options) throws IOException {
    Stream<Object> patient =
        List.of(options).contains("--timeout") ? Stream.of() : Stream.of("--timeout", 200);
    printed =
        Cli.run(
            Stream.of(Stream.of("doctor", "-o", "json", "--url", url), patient, Stream.of(options))
                .flatMap(words -> words)
                .toArray());
    checks =
        Cli.JSON
            .readValue(printed.out(), new TypeReference<List<Map<String, String>>>() {})
            .stream()
            .collect(toMap(row -> row.get("check"), identity()));
  }

  private void expect(String name, String status, String found, String remedy) {
    Map<String, String> check = checks.get(name);
    assertThat(check).containsEntry("status", status);
    assertThat(check.get("found")).contains(found);
    assertThat(check.get("remedy")).contains(remedy);
  }

  private void expectListed(String name, String object) {
    expect(name, "warning", "named by 1 ", "existing=keep");
    assertThat(checks.get(name)).containsEntry("details", object);
  }
}
