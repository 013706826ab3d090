package dev.snowtag.cli.now;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.Lengths;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.queries.QueryRecords;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.account.AccountDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "now",
    description =
        "Show what is running, queued or blocked, from which code, and who holds the lock.",
    footer = {
      "  snowtag now --connection prod --watch",
      "  snowtag now --journal /var/log/snowtag"
    })
public final class NowCommand extends TabularCommand {
  private static final String GOING_ON = "status IN ('running', 'queued', 'blocked')";
  private static final String CLEAR_SCREEN = "\u001b[H\u001b[2J";

  /** Snowflake's default for STATEMENT_TIMEOUT_IN_SECONDS. */
  private static final Duration LONGEST_QUERY = Duration.ofDays(2);

  @Option(
      names = "--watch",
      paramLabel = "PAUSE",
      arity = "0..1",
      fallbackValue = "5s",
      order = 1,
      description =
          "Ask again and again, until interrupted, after a pause such as 30s. Default: 5s.")
  private @Nullable String watch;

  @Mixin private final CheckoutOption source = new CheckoutOption();

  /** Kept from round to round, since a login may ask a person to confirm it. */
  private @Nullable AccountDatabase connection;

  @Override
  protected ExitCode run() {
    long pause =
        watch == null ? 0 : Lengths.millis("--watch", watch.matches("\\d+") ? watch + "s" : watch);
    try {
      ExitCode exitCode = super.run();
      while (watch != null && !out().out().checkError()) {
        Thread.sleep(pause);
        notes.clear();
        exitCode = super.run();
      }
      return exitCode;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return ExitCode.OK;
    } finally {
      if (connection != null) {
        connection.close();
      }
    }
  }

  @Override
  protected Answer ask(Progress progress) {
    try (History opened = history(options.openCurrent(this::login, progress))) {
      Facts facts = reachingOldest(opened);
      History history = facts.history();
      List<Query> queries = goingOn(facts);
      Blockers blockers = Blockers.of(history, queries);
      notes.addAll(blockers.notes());
      if (history.source().masksText()) {
        notes.add(
            "A journal cannot tell a queued or blocked query from a running one. Add --connection or --url.");
      }
      notes.addAll(history.coverage().gaps());
      Optional<Checkout> checkout = source.checkout();
      return () -> {
        print(
            queries,
            QueryRecords.with(blockers::of, checkout),
            screen -> table(queries, blockers, checkout, screen));
        return ExitCode.OK;
      };
    }
  }

  private AccountDatabase login() {
    if (connection == null) {
      connection = options.connect();
    }
    return connection.borrowed();
  }

  /** An account's period is the last hour, and a query may have been stuck for longer. */
  private Facts reachingOldest(History history) {
    Selection selection = options.selection().where(Queries.NOT_THE_CLIS);
    Facts facts = history.facts(selection, Queries.NEEDS);
    Long oldest =
        facts.one(
            "SELECT MIN(start_ms) AS oldest_ms FROM all_facts WHERE " + GOING_ON,
            row -> row.optionalNumber("oldest_ms"));
    if (options.hasPeriod()
        || oldest == null
        || oldest >= history.period().since().toEpochMilli()) {
      return facts;
    }
    return history
        .over(history.source().reaching(Instant.ofEpochMilli(oldest)))
        .facts(selection, Queries.NEEDS);
  }

  /** Snowflake goes on with a query whose JVM has died, and a journal then never sees its end. */
  private static List<Query> goingOn(Facts facts) {
    String orphaned =
        Runs.badEnds(facts).stream()
            .filter(jvm -> jvm.state() != Jvm.State.RUNNING)
            .map(jvm -> Sql.literal(jvm.run()))
            .collect(joining(", "));
    String wanted =
        orphaned.isEmpty()
            ? GOING_ON
            : "%s OR (status = 'unknown' AND run IN (%s) AND start_ms > %s)"
                .formatted(GOING_ON, orphaned, Instant.now().minus(LONGEST_QUERY).toEpochMilli());
    Facts going = facts.about(facts.selection().where(wanted));
    // Listing none would still work out every site.
    return going.isEmpty() ? List.of() : new Queries(going).list();
  }

  private void table(
      List<Query> queries, Blockers blockers, Optional<Checkout> checkout, Screen screen) {
    if (watch != null && screen.coloured()) {
      screen.out().print(CLEAR_SCREEN);
    }
    new NowText(queries, blockers, options.source().connection())
        .print(options.zone(), screen, checkout);
  }
}
