package dev.snowtag.cli.doctor;

import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.source.account.AccountDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Whether Snowflake runs the very statements that each command sends. */
final class CommandChecks {
  static final String ANALYSIS = "analysis";
  static final String ASSUMED = "Snowflake runs the CLI's SQL as the emulator does.";
  static final String REMEDY =
      "Read an export with --from, or a journal with --journal, meanwhile. " + Errors.REPORT;

  private final Map<String, Future<Boolean>> commands = new LinkedHashMap<>();

  /** Starts them on the last few minutes, in which the agent's trial has left a run. */
  CommandChecks(
      Agenda agenda, Future<AgentTrial> trial, AccountDatabase account, Duration timeout) {
    List<String> options = List.of("--since", "10m", "--timeout", timeout.toSeconds() + "s");
    for (Rehearsal rehearsal : Rehearsal.ALL) {
      commands.put(
          rehearsal.name(), agenda.share(() -> rehearsal.run(runOf(trial), account, options)));
    }
  }

  private static String runOf(Future<AgentTrial> trial) throws InterruptedException {
    try {
      return trial.get().run();
    } catch (ExecutionException hasItsOwnLine) {
      return Runs.LATEST;
    }
  }

  Check check() throws InterruptedException {
    List<String> ran = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    Check worst = null;
    for (Map.Entry<String, Future<Boolean>> command : commands.entrySet()) {
      try {
        if (command.getValue().get()) {
          ran.add(command.getKey());
        } else {
          lines.add(command.getKey() + " read history, but found no run to go on with.");
        }
      } catch (ExecutionException e) {
        Check problem = Errors.check(ANALYSIS, Errors.cause(e), REMEDY);
        lines.add(command.getKey() + ": " + problem.found());
        worst = worst == null || problem.status() == Check.Status.FAILED ? problem : worst;
      }
    }
    String found = "These ran over the last ten minutes: " + String.join(", ", ran) + ".";
    return (worst == null ? Check.ok(ANALYSIS, found) : worst).listing(lines);
  }
}
