package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NowTest {
  @TempDir Path folder;

  @Test
  void eachQueryHasItsJvmSessionAndUserAndTheCommandThatStopsIt() {
    Account.has(
        Past.query("01b5-stuck", 0, 0)
            .tag("app", "shop", "run", "r", "caller", "a.Job.load", "line", 7, "jvm", "web-3:4711")
            .session(42)
            .with("USER_NAME", "SVC")
            .with("EXECUTION_STATUS", "RUNNING")
            .with("END_TIME", Instant.EPOCH));

    assertThat(Account.askUntilNow("now").succeeded().out())
        .contains("from JVM web-3:4711, session 42, user SVC", "snowtag cancel 01b5-stuck --yes");
    assertThat(Account.askUntilNow("now", "-o", "json").fields("jvm", "session_id", "user"))
        .containsExactly("web-3:4711 42 SVC");
  }

  @Test
  void aQueryWhoseJvmWasKilledMayStillBeRunningUntilSnowflakeTimesItOut() {
    double aMinuteAgo = Duration.between(Past.T0, Instant.now()).toSeconds() - 60;
    new JournalFile(folder, "it's killed", aMinuteAgo)
        .query("Job.main:1", "select ?")
        .started("Job.main:2", "call slow()");
    new JournalFile(folder, "long ago", 0).started("Job.main:3", "call slow()");

    assertThat(Cli.run("now", "--journal", folder, "-o", "json").fields("site", "status"))
        .containsExactly("a.Job.main:2 unknown");
    assertThat(Cli.run("now", "--journal", folder).out())
        .contains("1 query may still be running", "snowtag cancel --where 'run=it'\\''s killed'");
  }
}
