package dev.snowtag.cli.show;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.TraceIds;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.queries.Neighbour;
import dev.snowtag.cli.queries.QueryRecords;
import dev.snowtag.cli.queries.QueryText;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.journal.JournalSource;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description =
        "Show a query, a run or a trace: which code sent what, with errors, time and SQL.",
    footer = {
      "  snowtag show 01b5c1c6-0002-8691-0000-a9950068a0c6 --connection prod --source .",
      "  snowtag show latest --connection prod --app orders-etl",
      "  snowtag show 3f9a1c --journal /var/log/snowtag --full"
    })
public final class ShowCommand extends QueryListCommand {
  private static final Pattern QUERY_ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  @Parameters(paramLabel = "ID", description = "A query ID, a trace ID, or a run. " + RUN_HELP)
  private String wanted = "";

  @Override
  protected @Nullable Instant usualStart() {
    return Moment.before(wanted);
  }

  @Override
  protected Answer ask(Progress progress) {
    return read(
        progress,
        history ->
            find(history, progress)
                .orElseThrow(
                    () ->
                        Failure.notFound(
                            "No run matches \""
                                + wanted
                                + "\", and no query or trace has that ID.")));
  }

  /** A run may have any name, so an ID's form only says what to try first. */
  private Optional<Answer> find(History history, Progress progress) {
    if (QUERY_ID.matcher(wanted.strip()).matches()) {
      String id = wanted.strip().toLowerCase(Locale.ROOT);
      Facts facts = history.facts(options.selection(), Queries.NEEDS.and(needs()));
      return query(facts, id).or(() -> run(facts, progress)).or(() -> olderQuery(history, id));
    }
    Facts facts = history.facts(options.selection().onlyOurs(), needs());
    return TraceIds.traceIdIn(wanted)
        .flatMap(id -> list("Trace " + id, facts.about(facts.selection().withTrace(id)), progress))
        .or(() -> run(facts, progress))
        .or(() -> query(history.facts(options.selection(), Queries.NEEDS), wanted));
  }

  private Optional<Answer> run(Facts facts, Progress progress) {
    List<String> runs = Runs.candidates(facts, wanted);
    if (runs.isEmpty() && !wanted.equals(Runs.LATEST)) {
      return Optional.empty();
    }
    String run = Runs.choose(runs, wanted);
    return list("Run " + run, facts.about(facts.selection().withRun(run)), progress);
  }

  private Optional<Answer> olderQuery(History history, String id) {
    if (options.hasPeriod()) {
      return Optional.empty();
    }
    Optional<Answer> answer =
        history
            .source()
            .around(id)
            .flatMap(
                days -> query(history.over(days).facts(options.selection(), Queries.NEEDS), id));
    answer.ifPresent(
        found -> notes.add("The query is from before the period, and was found by its ID."));
    return answer;
  }

  private Optional<Answer> query(Facts facts, String id) {
    return new Queries(facts.about(facts.selection().where("query_id = " + Sql.literal(id))))
        .list().stream().findAny().map(query -> details(query, facts));
  }

  private Answer details(Query query, Facts facts) {
    History history = facts.history();
    Blockers blockers = Blockers.of(history, List.of(query));
    notes.addAll(blockers.notes());
    Optional<Checkout> checkout = source.checkout();
    checkout.flatMap(code -> code.mismatch(query.tag().get("commit"))).ifPresent(notes::add);
    if (history.source().masksText()) {
      notes.add(
          "A journal has no phases, error messages or values. Add --connection or --url for those.");
    }
    String link =
        JournalSource.isOwnId(query.id()) ? null : Snowsight.linkTo(query.id(), history.source());
    QueryText text =
        new QueryText(
            query,
            blockers.of(query),
            forPeople() ? Neighbour.around(query, facts) : List.of(),
            link);
    return () -> {
      print(
          List.of(query),
          QueryRecords.with(blockers::of, checkout).field("snowsight_url", unused -> link),
          screen -> text.print(options.zone(), screen, checkout));
      return exitCode(Set.of(query.outcome().forRun(query.retried())));
    };
  }
}
