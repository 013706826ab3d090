package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where Snowflake names no holder, one is named only if its transaction spans the wait. */
class LockHolderTest {
  private static final int DAY = 86_400;

  @TempDir Path folder;

  private static Past change(String method, int session, double from, double to) {
    return Past.query(method, from, to)
        .session(session)
        .with("QUERY_TYPE", "UPDATE")
        .sql("update ledger set n = 1")
        .tag("app", "shop", "run", method, "caller", "a.Ledger." + method, "line", 7);
  }

  /** It waits from second 10 to second 20. */
  private static Past waiter() {
    return change("wait", 1, 10, 21).with("TRANSACTION_BLOCKED_TIME", 10_000);
  }

  private static Past commit(int session, double at) {
    return Past.query("commit", at, at + 0.1)
        .session(session)
        .with("QUERY_TYPE", "COMMIT")
        .sql("commit");
  }

  private String holder(Past... queries) {
    return new Books(folder, queries)
        .ask("show", "wait")
        .fields("blocked_by", "blocker_is_inferred")
        .get(0);
  }

  @Test
  void aChangeOfTheDayBeforeIsNoHolder() {
    Past yesterday = change("post", 2, -DAY, 1 - DAY).with("TRANSACTION_ID", 5);

    assertThat(holder(yesterday, waiter())).isEqualTo("null null");
    Account.has(yesterday, waiter().tag("run", "r"));
    assertThat(Account.ask("show", "wait").out()).contains("Blocked by  unknown");
  }

  @Test
  void aChangeThatRanIntoTheWaitIs() {
    assertThat(holder(change("post", 2, 5, 20), waiter())).isEqualTo("a.Ledger.post:7 true");
  }

  @Test
  void soIsOneWhoseCommitEndedTheWait() {
    assertThat(holder(change("post", 2, 1, 2), commit(2, 20), waiter()))
        .isEqualTo("a.Ledger.post:7 true");
  }

  @Test
  void oneThatWasCommittedBeforeTheWaitOrLongAfterIsNot() {
    assertThat(holder(change("post", 2, 1, 2), commit(2, 3), waiter())).isEqualTo("null null");
    assertThat(holder(change("post", 2, 1, 2), commit(2, 900), waiter())).isEqualTo("null null");
  }

  @Test
  void anIdleTransactionHoldsUpAQueryThatStillWaitsUntilSnowflakeAbortsIt() {
    Past blocked =
        change("wait", 1, 10, 0)
            .with("EXECUTION_STATUS", "BLOCKED")
            .with("END_TIME", Instant.EPOCH);

    Account.has(
        change("post", 2, 1, 2).with("TRANSACTION_ID", 5),
        Past.query("read", 3, 4).session(2),
        blocked);
    assertThat(Account.askUntilNow("show", "wait", "-o", "json").fields("blocked_by"))
        .containsExactly("a.Ledger.post:7");

    Account.has(change("post", 2, -DAY, 1 - DAY).with("TRANSACTION_ID", 5), blocked);
    assertThat(Account.askUntilNow("show", "wait", "-o", "json").fields("blocked_by"))
        .containsExactly("null");
  }
}
