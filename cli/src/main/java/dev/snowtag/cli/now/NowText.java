package dev.snowtag.cli.now;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.locks.Blocker;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.queries.QueryText;
import dev.snowtag.cli.queries.SiteNames;
import dev.snowtag.cli.source.journal.JournalSource;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is going on, for people.
 *
 * @param connection the name that the user gave, for the command that cancels a query
 */
record NowText(List<Query> queries, Blockers blockers, @Nullable String connection) {
  private static final int MOST_EXCERPTS = 4;

  void print(ZoneId zone, Screen screen, Optional<Checkout> checkout) {
    long now = System.currentTimeMillis();
    screen.line(Style.STRONG, "At " + Words.time(now, zone) + " " + zone + ", " + summary() + ".");
    if (queries.isEmpty()) {
      return;
    }
    screen.blank();
    Table table =
        new Table().text("").text("SITE").figure("FOR").text("APP").text("QUERY").rest("SQL");
    for (Query query : queries) {
      boolean isOrphan = query.outcome() == Outcome.UNKNOWN;
      table.row(
          Style.PLAIN,
          Arrays.asList(
              query.outcome().name(),
              new SiteNames(checkout).of(query),
              Words.duration(isOrphan ? now - query.startMs() : query.elapsedMs()),
              query.tag().get("app"),
              query.id(),
              query.sql()));
      if (isOrphan) {
        table.aside(Style.NOTABLE, 1, "may still be running: its JVM ended without the answer");
      }
      Blocker blocker = blockers.of(query);
      if (blocker != null) {
        table.aside(Style.NOTABLE, 1, "waits for " + QueryText.describe(blocker));
      }
      Optional.ofNullable(QueryText.sender(query))
          .ifPresent(sender -> table.aside(Style.FAINT, 1, Words.oneLine("from " + sender)));
      table.aside(Style.FAINT, 1, Words.oneLine(howToCancel(query)));
    }
    table.print(screen);
    Stream<Query> holders =
        queries.stream().map(blockers::of).filter(Objects::nonNull).map(Blocker::query);
    Stream.concat(holders.filter(Objects::nonNull), queries.stream())
        .map(Query::origin)
        .distinct()
        .limit(MOST_EXCERPTS)
        .forEach(new SourceLines(checkout, screen, "")::print);
  }

  private String summary() {
    long orphans = queries.stream().filter(query -> query.outcome() == Outcome.UNKNOWN).count();
    long known = queries.size() - orphans;
    String going = Words.count(known, "query is", "queries are") + " going on";
    if (orphans == 0) {
      return known == 0 ? "nothing is running, queued or blocked" : going;
    }
    return (known == 0 ? "" : going + ", and ") + Words.queries(orphans) + " may still be running";
  }

  /** A journal learns a query's ID only with its answer, so there the account must find it. */
  private String howToCancel(Query query) {
    String account = connection == null ? "" : " --connection " + word(connection);
    if (!JournalSource.isOwnId(query.id())) {
      return "to stop it: snowtag cancel " + word(query.id()) + account + " --yes";
    }
    String filters =
        Stream.of("run", "step_id")
            .filter(query.tag()::containsKey)
            .map(key -> " --where " + word(key + "=" + query.tag().get(key)))
            .collect(joining());
    return "to find it on the account, and stop it with --yes: snowtag cancel" + filters + account;
  }

  /** The line is made to be pasted into a shell, and a run's name is any text. */
  private static String word(String text) {
    return text.matches("[\\w.:=/@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
