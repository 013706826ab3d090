package dev.snowtag.it.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.journal.Ledger;
import com.fasterxml.jackson.databind.JsonNode;
import dev.snowtag.emulator.History.View;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two jobs of different users under the shipped agent, and the shipped CLI. */
@Timeout(300)
class BlockedJobIT {
  private static final String HOLDER = "com.example.journal.Ledger.post:25";
  private static final String WAITER = "com.example.journal.Ledger.purge:35";

  @AutoClose private Account account;
  @TempDir private Path journal;

  @Test
  void nowNamesBothSitesAndShowNamesTheBlockerAfterwards() throws Exception {
    account = new Account();
    account.execute("create table ledger (id int, amount int)");
    account.execute("insert into ledger values (1, 10), (2, 20)");
    Process holder = start("post");
    Process waiter = null;
    try {
      assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("holding");
      waiter = start("purge");
      String id;
      while ((id = blockedQuery()) == null) {
        Thread.sleep(50);
      }

      assertThat(
              cli(
                  "now",
                  "--url",
                  account.url() + "&role=accountadmin",
                  "--source",
                  Built.ROOT + "/integration-tests/src/main"))
          .containsSubsequence(
              "BLOCKED  Ledger.purge:35",
              "waits for " + HOLDER,
              "run post",
              ".LEDGER",
              ">   25",
              "amount + 1")
          .doesNotContain("probably");
      assertThat(row("now", "--url", account.url(), "--journal", journal.toString()))
          .as("as a role that sees no locks")
          .isEqualTo("blocked " + WAITER + " " + HOLDER + " true");
      assertThat(row("now", "--journal", journal.toString()))
          .isEqualTo("running " + WAITER + " null null");

      holder.getOutputStream().close();
      assertThat(waiter.waitFor()).isZero();
      account.emulator().history().setLag(View.LOCK_WAIT_HISTORY, Duration.ZERO);
      assertThat(row("show", id, "--url", account.url()))
          .isEqualTo("ok " + WAITER + " " + HOLDER + " false");
    } finally {
      holder.destroyForcibly();
      if (waiter != null) {
        waiter.destroyForcibly();
      }
    }
  }

  private Process start(String job) throws IOException {
    return new Jvm(Jdk.current())
        .driver(Built.NEWEST_DRIVER)
        .url(account.url() + "&user=" + job)
        .agent("app=ledger,journal=" + journal + ",run=" + job)
        .process(Ledger.class.getName(), job)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private String blockedQuery() throws Exception {
    return account.execute(
        "select query_id from table(information_schema.query_history()) where execution_status = 'BLOCKED'");
  }

  private static String row(String... arguments) throws Exception {
    JsonNode rows =
        Query.parse(
            cli(
                Stream.concat(Stream.of(arguments), Stream.of("-o", "json"))
                    .toArray(String[]::new)));
    assertThat(rows).hasSize(1);
    return String.join(
        " ",
        Stream.of("status", "site", "blocked_by", "blocker_is_inferred")
            .map(field -> rows.get(0).get(field).asText())
            .toList());
  }

  private static String cli(String... arguments) throws Exception {
    return Jvm.cli().run(arguments).ok().out();
  }
}
