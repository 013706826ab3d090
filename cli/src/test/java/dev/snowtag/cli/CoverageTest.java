package dev.snowtag.cli;

import static dev.snowtag.cli.Account.EMULATOR;
import static dev.snowtag.cli.Account.askUntilNow;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.emulator.History.View;
import dev.snowtag.emulator.RequestLog;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.Test;

/** Nothing is silently missing, whichever of Snowflake's histories the role may read. */
class CoverageTest {
  private static Past ago(Duration age, String run) {
    double from = (double) Duration.between(Past.T0, Instant.now().minus(age)).toSeconds();
    return query(run, from, from + 1).tag("run", run);
  }

  @Test
  void twentyFiveThousandQueriesInOneHourAreAllCountedWithoutAccountUsage() {
    // Ten end in each instant, so that pages are cut between equal times.
    Account.has(
        IntStream.range(0, 25_000)
            .mapToObj(i -> query("q" + i, 0, 1 + Math.floorDiv(i, 10)).tag("team", "busy"))
            .toList());
    EMULATOR.history().allowAccountUsage(false);

    Cli cost = Account.ask("cost", "--by", "team", "-o", "json");

    assertThat(cost.fields("team", "queries", "credits")).containsExactly("busy 25000 0.694444444");
    assertThat(cost.err())
        .contains("from INFORMATION_SCHEMA", "cannot read ACCOUNT_USAGE", "other users' queries");
  }

  @Test
  void pagingStopsWhereTheLongestQueryOfThePeriodWouldEnd() {
    Account.has(query("long", 0, 2 * 86_400).tag("run", "r"));
    Pattern end = Pattern.compile("END_TIME_RANGE_END => TO_TIMESTAMP_LTZ\\((\\d+)");

    try (RequestLog log = EMULATOR.recordRequests()) {
      assertThat(Account.ask("runs", "--history", "information-schema", "-o", "json").fields("run"))
          .containsExactly("r");
      // The period ends after one day, a query may take two, and a range is a millisecond wider.
      assertThat(log.requests().stream().flatMap(request -> end.matcher(request.sql()).results()))
          .map(found -> Long.parseLong(found.group(1)))
          .containsOnly(Past.at(3 * 86_400).toEpochMilli() + 1);
    }
  }

  @Test
  void theViewsLagIsFilledInAndNothingIsCountedTwice() {
    Account.has(
        ago(Duration.ofDays(30), "old"),
        ago(Duration.ofHours(6), "in both"),
        ago(Duration.ofHours(4), "late"),
        ago(Duration.ofSeconds(5), "new"));
    EMULATOR.history().setLag(View.QUERY_HISTORY, Duration.ofHours(5));

    assertThat(askUntilNow("runs", "--since", "60d", "-o", "json").fields("run", "queries"))
        .containsExactly("new 1", "late 1", "in both 1", "old 1");
    assertThat(askUntilNow("runs", "--history", "account-usage").out())
        .contains("in both", "the latest queries are missing")
        .doesNotContain("new");
  }

  @Test
  void aPeriodThatHistoryDoesNotReachIsCutAndSaysSo() {
    Account.has(ago(Duration.ofDays(30), "old"), ago(Duration.ofDays(6), "recent"));
    EMULATOR.history().allowAccountUsage(false);

    Cli runs = askUntilNow("runs", "--since", "60d", "-o", "json");

    assertThat(runs.fields("run")).containsExactly("recent");
    assertThat(runs.err()).contains("reaches back only 7 days");
    assertThat(askUntilNow("runs", "--history", "account-usage").err())
        .contains("GOVERNANCE_VIEWER");
  }

  @Test
  void aGeneratedRunIdSaysWhereToLook() {
    Duration age = Duration.ofDays(40);
    String run =
        DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX", Locale.ROOT)
                .format(Instant.now().minus(age).atZone(ZoneOffset.UTC))
            + "-3f9a1c";
    Account.has(ago(age, run));

    assertThat(askUntilNow("show", run, "-o", "json").fields("run")).containsExactly(run);
  }

  @Test
  void aQueryThatIsStillRunningIsListed() throws SQLException {
    Account.has();
    try (Connection connection = EMULATOR.connect();
        Statement statement = connection.createStatement()) {
      SnowflakeStatement snowflake = statement.unwrap(SnowflakeStatement.class);
      snowflake.setParameter("QUERY_TAG", "{\"snowtag\":1,\"run\":\"stuck\"}");
      ResultSet waiting = snowflake.executeAsyncQuery("CALL SYSTEM$WAIT(600)");

      Cli runs = askUntilNow("runs", "-o", "json");
      // It would outlive its connection, and show in other tests' history.
      statement.execute("SELECT SYSTEM$CANCEL_ALL_QUERIES(CURRENT_SESSION())");
      assertThatThrownBy(waiting::next).isInstanceOf(SQLException.class);

      assertThat(runs.fields("run", "status")).containsExactly("stuck running");
      assertThat((Integer) runs.rows().get(0).get("elapsed_ms")).isPositive();
    }
  }
}
