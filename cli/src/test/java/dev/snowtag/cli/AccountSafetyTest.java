package dev.snowtag.cli;

import static dev.snowtag.cli.Account.EMULATOR;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.RequestLog;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** What the CLI asks of an account is bounded, in time and in what it reads. */
class AccountSafetyTest {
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
}
