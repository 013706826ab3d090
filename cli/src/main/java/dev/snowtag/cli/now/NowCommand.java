package dev.snowtag.cli.now;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.Lengths;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.locks.Blocker;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.queries.QueryRecords;
import dev.snowtag.cli.queries.QueryText;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.AccountSource;
import dev.snowtag.cli.source.journal.JournalSource;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
  private static final int MOST_EXCERPTS = 4;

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
    try (History opened = new History(options.openCurrent(this::login, progress))) {
      History history = reachingOldest(opened);
      List<Query> queries =
          new Queries(history, options.selection().where(GOING_ON).where(Queries.NOT_THE_CLIS))
              .list();
      Blockers blockers = Blockers.of(history, queries);
      notes.addAll(blockers.notes());
      if (history.source() instanceof JournalSource) {
        notes.add(
            "A journal cannot tell a queued or blocked query from a running one. Add --connection or --url.");
      }
      notes.addAll(history.coverage().gaps());
      Optional<Checkout> checkout = source.checkout();
      return () -> {
        print(
            queries,
            QueryRecords.with(blockers::of),
            screen -> table(queries, blockers, checkout, screen));
        return ExitCode.OK;
      };
    }
  }

  private AccountDatabase login() {
    if (connection == null) {
      connection = options.source().connect();
    }
    return connection.borrowed();
  }

  /** An account's period is the last hour, and a query may have been stuck for longer. */
  private History reachingOldest(History history) {
    if (options.hasPeriod() || !(history.source() instanceof AccountSource account)) {
      return history;
    }
    Long oldest =
        history.one(
            Question.of("SELECT MIN(start_ms) AS oldest_ms FROM all_facts WHERE " + GOING_ON),
            row -> row.optionalNumber("oldest_ms"));
    return oldest == null ? history : new History(account.reaching(Instant.ofEpochMilli(oldest)));
  }

  private void table(
      List<Query> queries, Blockers blockers, Optional<Checkout> checkout, Screen screen) {
    if (watch != null && screen.coloured()) {
      screen.out().print(CLEAR_SCREEN);
    }
    String at = "At " + time(System.currentTimeMillis()) + " " + options.zone();
    if (queries.isEmpty()) {
      screen.line(Style.STRONG, at + ", nothing is running, queued or blocked.");
      return;
    }
    screen.line(
        Style.STRONG,
        at + ", " + Words.count(queries.size(), "query is", "queries are") + " going on.");
    screen.blank();
    Table table =
        new Table().text("").text("SITE").figure("FOR").text("APP").text("QUERY").rest("SQL");
    for (Query query : queries) {
      table.row(
          Style.PLAIN,
          Arrays.asList(
              query.outcome().name(),
              QueryText.origin(query),
              Words.duration(query.elapsedMs()),
              query.tag().get("app"),
              query.id(),
              query.sql()));
      Blocker blocker = blockers.of(query);
      if (blocker != null) {
        table.aside(Style.NOTABLE, 1, "waits for " + QueryText.describe(blocker));
      }
    }
    table.print(screen);
    Stream<Query> holders =
        queries.stream().map(blockers::of).filter(Objects::nonNull).map(Blocker::query);
    Stream.concat(holders.filter(Objects::nonNull), queries.stream())
        .map(query -> query.place().site())
        .filter(Objects::nonNull)
        .distinct()
        .limit(MOST_EXCERPTS)
        .forEach(new SourceLines(checkout, screen, "")::print);
  }
}
