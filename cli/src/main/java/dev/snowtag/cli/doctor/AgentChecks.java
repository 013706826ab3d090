package dev.snowtag.cli.doctor;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.AccountSource;
import java.time.Instant;
import java.util.List;

/** Judges the agent's trial. */
final class AgentChecks {
  static final String TAGGED = "agent-tag";
  static final String KEPT = "session-tag";
  static final String REMEDY =
      "For the thin jar, give --driver its libraries too. If that is not the cause, do not roll the"
          + " agent out with this driver. "
          + Errors.REPORT;

  private static final int TRIES = 4;
  private static final long PAUSE_MS = 500;

  /** The second of the job's two queries runs under a tag of the job's. */
  private static final String OWN_KEY = "snowtag_doctor";

  private AgentChecks() {}

  /** Looks for the job's queries as {@code show} would. */
  static Check tagged(AgentTrial trial, AccountDatabase database, Progress progress)
      throws InterruptedException {
    String error = trial.seen().getProperty(TrialJob.ERROR);
    if (error != null) {
      return Check.failed(TAGGED, "The job failed: " + Errors.withoutValues(error), REMEDY);
    }
    Instant since =
        Instant.ofEpochMilli(Long.parseLong(trial.seen().getProperty(TrialJob.CLOCK)))
            .minusSeconds(5);
    String job = "a job on snowflake-jdbc " + trial.seen().getProperty(TrialJob.DRIVER);
    for (int tries = 0; tries < TRIES; tries++) {
      List<Boolean> merged =
          new History(
                  new AccountSource(
                      database, since, null, AccountSource.Choice.INFORMATION_SCHEMA, progress))
              .facts(
                  Selection.EVERYTHING.withRun(trial.run()),
                  Needs.of(Fact.CALLER).andKeys(List.of(OWN_KEY)))
              .list(
                  "SELECT %s AS own FROM facts WHERE caller IS NOT NULL"
                      .formatted(TagKeys.column(OWN_KEY)),
                  row -> row.optionalText("own") != null);
      if (merged.contains(true) && merged.contains(false)) {
        return Check.ok(TAGGED, "History has the tags of " + job + ", beside the job's own.");
      } else if (!trial.warnings().isEmpty()) {
        break;
      }
      Thread.sleep(PAUSE_MS);
    }
    return Check.failed(
        TAGGED, ("History lacks the tags of " + job + ". " + trial.warnings()).strip(), REMEDY);
  }

  static Check kept(AgentTrial trial) {
    String kept = trial.seen().getProperty(TrialJob.TAG_KEPT);
    if (kept == null) {
      return Check.unknown(KEPT, "The job failed.", "See the check named " + TAGGED + ".");
    }
    return Boolean.parseBoolean(kept)
        ? Check.ok(KEPT, "The job's session kept its own tag.")
        : Check.failed(
            KEPT,
            "The job's session had another tag after a tagged query.",
            "Do not roll the agent out with this driver. " + Errors.REPORT);
  }
}
