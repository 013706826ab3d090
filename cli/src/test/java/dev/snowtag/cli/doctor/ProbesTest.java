package dev.snowtag.cli.doctor;

import static dev.snowtag.cli.doctor.ProbeSession.REQUEST_TAG;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.doctor.Check.Status;
import dev.snowtag.cli.doctor.Requests.Reply;
import dev.snowtag.emulator.Emulator;
import java.sql.Connection;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each probe, on an account that has the one quirk which it looks for. */
class ProbesTest {
  private interface Quirk extends UnaryOperator<Requests> {}

  private record Case(Quirk quirk, String found, String remedy) {}

  private static final Map<String, Case> CASES =
      Map.ofEntries(
          entry(
              "first-query",
              new Case(rewriting("ID(1)", "ID(2)"), "is not the SHOW", "existing=replace")),
          entry(
              "refused-query",
              new Case(rewriting("ID(-2)", "ID(-3)"), "does not count", "existing=replace")),
          entry(
              "show-parameters",
              new Case(
                  afterTagged(ProbeSession.setTag(REQUEST_TAG)),
                  "the next one the request's tag",
                  "Do not roll")),
          entry(
              "alter-session",
              new Case(
                  rewriting("\"new\"", "\"session\""), "untagged one is undone", "Do not roll")),
          entry("script-sets-tag", new Case(restoring(), "has the session's tag", "enabled=false")),
          entry("block-sets-tag", new Case(restoring(), "has the session's tag", "enabled=false")),
          entry(
              "tag-limit",
              new Case(
                  rewriting("CURRENT_QUERY_TAG()", "LEFT(CURRENT_QUERY_TAG(), 1000)"),
                  "does not arrive whole",
                  "format={caller}")),
          entry(
              "view-sees-tag",
              new Case(rewriting("CURRENT_QUERY_TAG()", "''"), "sees no tag", "enabled=false")),
          entry("inside-script", hiding("inside_script")),
          entry("inside-callers-call", hiding("inside_caller")),
          entry("inside-owners-call", hiding("inside_owner")),
          entry(
              "query-types",
              new Case(
                  rewriting("query_type,", "REPLACE(query_type, 'MULTI_STATEMENT', 'BATCH'),"),
                  "MULTI_STATEMENT is BATCH",
                  "report")),
          entry(
              "result-cache",
              new Case(reusing("query_text, query_tag"), "not reused", "constant template")),
          entry(
              "exact-doubles",
              new Case(rewriting("'ARROW'", "'JSON'"), "cut in Arrow", "cast doubles")),
          entry(
              "request-format",
              new Case(
                  account -> (sql, parameters) -> account.send(sql, Map.of()),
                  "gets cut doubles",
                  "JDBC_QUERY_RESULT_FORMAT=ARROW")),
          entry("double-text", new Case(rewriting("00EE", "EE"), "does not give", "Parquet")),
          entry(
              "row-guard",
              new Case(rewriting("n > 2", "n > 0"), "though no row takes it", "declared types")),
          entry(
              "procedure-connection",
              new Case(
                  rewriting("SELECT 6 * 7", "SELECT 'private'::INT"),
                  "(error ",
                  "Do not register stored procedures")));

  @AutoClose private static Emulator emulator;

  @BeforeAll
  static void start() {
    emulator = Emulator.start();
  }

  static Stream<String> probes() {
    return Probe.ALL.stream().map(Probe::name);
  }

  @ParameterizedTest
  @MethodSource("probes")
  void anAccountThatDiffersFailsItAndGetsTheRemedy(String name) throws Exception {
    Case differing = CASES.get(name);

    Check check = ask(name, differing.quirk());

    assertThat(check.status()).as(check.found()).isEqualTo(Status.FAILED);
    assertThat(check.found()).contains(differing.found()).doesNotContain("private");
    assertThat(check.remedy()).contains(differing.remedy());
  }

  @Test
  void aResultThatIsReusedWhateverItsTagPasses() throws Exception {
    assertThat(ask("result-cache", reusing("query_text")).status()).isEqualTo(Status.OK);
  }

  @Test
  void aJobWhoseSessionLostItsTagFails() {
    Properties seen = new Properties();
    seen.setProperty(TrialJob.TAG_KEPT, "false");

    Check check = AgentChecks.kept(new AgentTrial("run", seen, ""));

    assertThat(check.status()).isEqualTo(Status.FAILED);
    assertThat(check.remedy()).contains("Do not roll the agent out");
  }

  private static Check ask(String name, Quirk quirk) throws Exception {
    try (Connection connection = emulator.connect()) {
      ProbeSession session = new ProbeSession(quirk.apply(Requests.on(connection)));
      session.useScratch("public");
      Probe probe = Probe.ALL.stream().filter(it -> it.name().equals(name)).findAny().orElseThrow();
      return probe.check(session, "a grant");
    }
  }

  private static Quirk rewriting(String from, String to) {
    return account -> (sql, parameters) -> account.send(sql.replace(from, to), parameters);
  }

  private static Quirk afterTagged(String statement) {
    return account ->
        (sql, parameters) -> {
          Reply reply = account.send(sql, parameters);
          if (parameters.containsKey("QUERY_TAG")) {
            account.send(statement, Map.of());
          }
          return reply;
        };
  }

  private static Quirk restoring() {
    return afterTagged(ProbeSession.setTag(ProbeSession.SESSION_TAG));
  }

  private static Case hiding(String alias) {
    return new Case(
        rewriting(
            "WHERE end_time",
            "WHERE RTRIM(query_text, ';') <> 'SELECT 1 AS " + alias + "' AND end_time"),
        "are not in its session",
        "children=session");
  }

  /** Only the first of the queries that agree in these columns takes a warehouse. */
  private static Quirk reusing(String columns) {
    return rewriting(
        "warehouse_size",
        "IFF(ROW_NUMBER() OVER (PARTITION BY "
            + columns
            + " ORDER BY start_time) = 1, 'X-Small', NULL)");
  }
}
