package dev.snowtag.cli.show;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.TraceIds;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.queries.Neighbour;
import dev.snowtag.cli.queries.QueryRecords;
import dev.snowtag.cli.queries.QueryText;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.account.AccountSource;
import dev.snowtag.cli.source.account.Snowsight;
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

  /** A run may have any name, so an ID's form only says what to try first. */
  @Override
  protected Answer ask(Progress progress) {
    boolean likeQuery = QUERY_ID.matcher(wanted.strip()).matches();
    String id = likeQuery ? wanted.strip().toLowerCase(Locale.ROOT) : wanted;
    return read(
        progress,
        history ->
            (likeQuery ? query(history, id) : trace(history, progress))
                .or(() -> run(history, progress))
                .or(() -> likeQuery ? Optional.empty() : query(history, id))
                .or(() -> likeQuery ? olderQuery(history, id) : Optional.empty())
                .orElseThrow(
                    () ->
                        Failure.notFound(
                            "No run matches \""
                                + wanted
                                + "\", and no query or trace has that ID.")));
  }

  private Optional<Answer> trace(History history, Progress progress) {
    return TraceIds.traceIdIn(wanted)
        .flatMap(
            trace -> {
              Selection selection = options.selection().withTrace(trace);
              history.expect(question(history, selection));
              return list("Trace " + trace, history, selection, progress);
            });
  }

  private Optional<Answer> run(History history, Progress progress) {
    history.expect(question(history, options.selection().withRun(wanted)));
    List<String> runs = Runs.candidates(history, options.selection(), wanted);
    if (runs.isEmpty() && !wanted.equals(Runs.LATEST)) {
      return Optional.empty();
    }
    String run = Runs.choose(runs, wanted);
    return list("Run " + run, history, options.selection().withRun(run), progress);
  }

  private Optional<Answer> olderQuery(History history, String id) {
    if (options.hasPeriod() || !(history.source() instanceof AccountSource account)) {
      return Optional.empty();
    }
    Optional<Answer> answer = account.around(id).flatMap(days -> query(new History(days), id));
    answer.ifPresent(
        found -> notes.add("The query is from before the period, and was found by its ID."));
    return answer;
  }

  private Optional<Answer> query(History history, String id) {
    Queries byId = new Queries(history, options.selection().where("query_id = " + Sql.literal(id)));
    history.expect(byId.question());
    return byId.list().stream().findAny().map(query -> details(query, history));
  }

  private Answer details(Query query, History history) {
    Blockers blockers = Blockers.of(history, List.of(query));
    notes.addAll(blockers.notes());
    Optional<Checkout> checkout = source.checkout();
    checkout.flatMap(code -> code.mismatch(query.tag().get("commit"))).ifPresent(notes::add);
    if (history.source() instanceof JournalSource) {
      notes.add(
          "A journal has no phases, error messages or values. Add --connection or --url for those.");
    }
    String link =
        JournalSource.isOwnId(query.id()) ? null : Snowsight.linkTo(query.id(), history.source());
    QueryText text =
        new QueryText(
            query,
            blockers.of(query),
            forPeople() ? Neighbour.around(query, history) : List.of(),
            link);
    return () -> {
      print(
          List.of(query),
          QueryRecords.with(blockers::of).field("snowsight_url", unused -> link),
          screen -> text.print(options.zone(), screen, checkout));
      return exitCode(Set.of(query.outcome().forRun(query.retried())));
    };
  }
}
