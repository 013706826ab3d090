package dev.snowtag.cli;

import static dev.snowtag.cli.Account.EMULATOR;
import static dev.snowtag.cli.Books.HOUR;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.History.View;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.emulator.RequestLog;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the CLI asks of an account is bounded, in time and in what it reads. */
class AccountSafetyTest {
  private static final Pattern TIME = Pattern.compile("TO_TIMESTAMP_LTZ\\((\\d+)");

  @TempDir Path folder;

  @Test
  void everyStatementHasATimeout() {
    Account.has(query("a", 0, 60).tag("app", "shop", "run", "r"));
    try (RequestLog log = EMULATOR.recordRequests()) {
      Account.askUntilNow("cost").succeeded();
      Account.askUntilNow("show", "a").succeeded();
      Account.askUntilNow("now").succeeded();

      assertThat(log.requests())
          .isNotEmpty()
          .allSatisfy(
              it ->
                  assertThat(it.parameters())
                      .containsEntry("STATEMENT_TIMEOUT_IN_SECONDS", "1800"));
    }
  }

  @Test
  void aStatementThatOutlastsItsTimeoutEndsTheCommandWithTheWayOut() {
    Account.has();
    try (Emulator.Rule slow =
        EMULATOR.onRequest(request -> LockSupport.parkNanos(Duration.ofMillis(1500).toNanos()))) {
      Cli late = Account.ask("cost", "--timeout", "1s");

      assertThat(late.exitCode()).isEqualTo(1);
      assertThat(late.err()).contains("allows each one 1.0 s", "a longer --timeout");
    }
  }

  @Test
  void eachCallOfTheHistoryFunctionBringsAFullPage() {
    Account.has(
        IntStream.range(0, 25_000)
            .mapToObj(i -> query("q" + i, i, i + 1).tag("run", "r"))
            .toList());
    try (RequestLog log = EMULATOR.recordRequests()) {
      Cli runs = Account.ask("runs", "--history", "information-schema", "-o", "json");

      assertThat(runs.fields("queries")).containsExactly("25000");
      assertThat(statements(log, "END_TIME_RANGE_END")).hasSize(3);
    }
  }

  @Test
  void costReadsItsOwnHoursAndOnlyAsFarBeyondAsAQueryRan() {
    Past crossing = query("crossing", 9 * HOUR, 10.5 * HOUR).tag("app", "crossing");
    Books books =
        new Books(folder, query("earlier", 0, HOUR), crossing, query("later", 20 * HOUR, 21 * HOUR))
            .attribute(crossing, 3)
            .bill("WH", 10, 1);
    try (RequestLog log = EMULATOR.recordRequests()) {
      Cli cost = books.ask("cost", "--since", Past.at(10 * HOUR), "--until", Past.at(12 * HOUR));

      assertThat(cost.fields("app", "credits")).containsExactly("crossing 1", "null 0");
      assertThat(statements(log, "ACCOUNT_USAGE."))
          .allMatch(sql -> sql.endsWith("LIMIT 0") || sql.contains("TO_TIMESTAMP_LTZ("))
          .flatMap(sql -> TIME.matcher(sql).results().toList())
          .map(time -> Instant.ofEpochMilli(Long.parseLong(time.group(1))))
          .filteredOn(time -> time.isBefore(Instant.now().minus(Duration.ofDays(1))))
          .containsOnly(Past.at(9 * HOUR), Past.at(10 * HOUR), Past.at(12 * HOUR));
    }
  }

  @Test
  void anOldQueryIsLookedForFirstAtTheTimeInItsId() {
    double longAgo = -40 * 24 * HOUR;
    String telling =
        "%08x-0001-b181-0000-0129032279f6".formatted(Past.at(longAgo).getEpochSecond() / 60);
    Account.has(
        query(telling, longAgo, longAgo + 1),
        query("01000000-0001-b181-0000-0129032279f6", longAgo, longAgo + 1));
    try (RequestLog log = EMULATOR.recordRequests()) {
      Account.askUntilNow("show", telling).succeeded();

      assertThat(statements(log, "QUERY_HISTORY WHERE query_id ="))
          .singleElement()
          .matches(sql -> sql.contains("start_time >="));
    }
    Account.askUntilNow("show", "01000000-0001-b181-0000-0129032279f6").succeeded();
  }

  @Test
  void olderLoginsAreSearchedOnlyForASessionThatThePeriodLacks() {
    for (int days : new int[] {1, 200}) {
      Account.has(query("q", 0, HOUR).session(7));
      Instant created = Instant.now().minus(Duration.ofDays(4 + days));
      EMULATOR
          .history()
          .add(
              View.SESSIONS,
              List.of(
                  Map.of(
                      "SESSION_ID",
                      7,
                      "CREATED_ON",
                      created,
                      "CLIENT_APPLICATION_ID",
                      "JDBC 3.24.2")));
      try (RequestLog log = EMULATOR.recordRequests()) {
        assertThat(Account.ask("coverage", "-o", "json").fields("driver_version"))
            .containsExactly("3.24.2");
        assertThat(statements(log, "session_id BETWEEN 7 AND 7")).hasSize(days == 1 ? 0 : 1);
      }
    }
  }

  @Test
  void bindValuesTellARetryFromTheNextRowAndNeverLeaveTheServer() {
    Books books =
        new Books(
            folder,
            sent("again", 0, "private-1").failing("Lost"),
            sent("again", 2, "private-1"),
            sent("next", 4, "private-1").failing("Lost"),
            sent("next", 6, "private-2"));
    try (RequestLog log = EMULATOR.recordRequests()) {
      assertThat(books.ask("runs", "--until", Past.at(HOUR)).fields("run", "status"))
          .containsExactly("next failed", "again recovered");

      assertThat(statements(log, "bind_values"))
          .isNotEmpty()
          .map(
              sql ->
                  sql.replace("bind_values IS NULL", "")
                      .replace("HASH(query_text, bind_values", ""))
          .noneMatch(sql -> sql.contains("bind_values"));
    }
  }

  @Test
  void anErrorHasOneCodeInBothHistoriesAndInAnExport() {
    Books books = new Books(folder, query("q", 0, 1).failing("No").with("ERROR_CODE", 2003));

    for (Cli failed :
        List.of(
            books.onExport("queries", "--failed", "-o", "json"),
            books.onAccount("queries", "--failed", "-o", "json", "--history", "account-usage"),
            books.onAccount(
                "queries", "--failed", "-o", "json", "--history", "information-schema"))) {
      assertThat(failed.fields("error_code")).containsExactly("002003");
    }
  }

  @Test
  void anAccountWithHybridTablesSaysThatItsCountsAreTooLow() {
    Account.has(query("q", 0, 1).tag("run", "r"));
    assertThat(Account.ask("runs").out()).doesNotContain("hybrid");

    EMULATOR
        .history()
        .add(
            View.HYBRID_TABLES,
            List.of(
                Map.of(
                    "DATABASE_NAME",
                    "SHOP",
                    "SCHEMA_NAME",
                    "LIVE",
                    "NAME",
                    "CARTS",
                    "CREATED",
                    Past.T0)));

    assertThat(Account.ask("runs").out())
        .contains("hybrid tables, such as SHOP.LIVE.CARTS", "too low", "A journal has them all");
  }

  @Test
  void insightsAreReadFromAnExportAsFromItsAccount() {
    Past join = query("q", 0, 60).tag("run", "r", "caller", "a.Dao.pairs", "line", 9);
    Map<String, Object> insight =
        Map.of(
            "QUERY_ID", "q",
            "START_TIME", Past.at(0),
            "END_TIME", Past.at(60),
            "INSIGHT_TYPE_ID", "QUERY_INSIGHT_EXPLODING_JOIN",
            "INSIGHT_TOPIC", "JOIN",
            "SUGGESTIONS", "[\"Add a condition to the join.\"]",
            "IS_OPPORTUNITY", true);
    Books books = new Books(folder, join).add(View.QUERY_INSIGHTS, insight);

    for (Cli advice :
        List.of(books.onAccount("advise", "-o", "json"), books.onExport("advise", "-o", "json"))) {
      assertThat(advice.fields("kind", "site")).containsExactly("insight a.Dao.pairs:9");
      assertThat(advice.out()).contains("Add a condition to the join.");
    }
    assertThat(books.ask("cost", "--by", "run").fields("queries")).containsExactly("1");
  }

  private static Past sent(String run, int second, String value) {
    return query(run + second, second, second + 1)
        .tag("run", run, "caller", "a.Dao.save", "line", 3)
        .sql("update t set a = ?")
        .with("BIND_VALUES", "[\"" + value + "\"]");
  }

  private static List<String> statements(RequestLog log, String part) {
    return log.requests().stream().map(QueryRequest::sql).filter(it -> it.contains(part)).toList();
  }
}
