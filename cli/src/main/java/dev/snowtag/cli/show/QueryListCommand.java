package dev.snowtag.cli.show;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.queries.Fold;
import dev.snowtag.cli.queries.QueryRecords;
import dev.snowtag.cli.queries.QueryTable;
import dev.snowtag.cli.source.Jvm;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command whose answer is the queries of a run or of a trace. */
public abstract class QueryListCommand extends TabularCommand {
  private static final String AMBIGUOUS =
      "A ? marks a statement whose parent is ambiguous: two requests were open in its session.";

  @Option(
      names = "--full",
      order = 1,
      description = "Show every query, with its ID and its whole SQL.")
  private boolean full;

  @Option(
      names = "--check",
      order = 2,
      description = "Exit with 4 unless each query has ended well, or was retried with success.")
  private boolean check;

  @Option(
      names = "--by",
      paramLabel = "KEY",
      order = 3,
      description =
          "Also sum the table up by trace, step, hour or any key. A service's run gets this unasked.")
  private @Nullable String by;

  @Mixin protected final CheckoutOption source = new CheckoutOption();

  /** What {@link #list} asks first, for {@link History#expect}. */
  protected final Question question(History history, Selection selection) {
    return forPeople() && !full
        ? Fold.question(selection)
        : new Queries(history, selection).question();
  }

  /** Empty where a trace has no queries. */
  protected final Optional<Answer> list(
      String title, History history, Selection selection, Progress progress) {
    List<Jvm> badEnds = Runs.badEnds(history, selection);
    Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
    badEnds.forEach(jvm -> outcomes.add(Outcome.of(jvm)));
    if (!forPeople()) {
      return streamed(history, selection, progress, badEnds, outcomes);
    }
    List<Fold> folds =
        full
            ? new Queries(history, selection).list().stream().map(Fold::of).toList()
            : history.list(Fold.question(selection), Fold::read);
    if (folds.isEmpty() && selection.traceId() != null) {
      return Optional.empty();
    }
    folds.forEach(fold -> outcomes.add(fold.outcome().forRun(fold.retried())));
    if (folds.stream().anyMatch(Fold::ambiguous)) {
      notes.add(AMBIGUOUS);
    }
    Optional<Checkout> checkout = source.checkout();
    checkout
        .flatMap(
            code ->
                folds.stream()
                    .flatMap(it -> code.mismatch(it.keys().get("commit")).stream())
                    .findAny())
        .ifPresent(notes::add);
    QueryTable table = new QueryTable(title, folds, badEnds, selection.traceId() != null, full);
    Optional<PartsTable> parts =
        Optional.ofNullable(by)
            .or(() -> PartsTable.usualKey(folds))
            .map(key -> PartsTable.of(history, selection, key));
    return Optional.of(
        () -> {
          table.print(options.zone(), out(), checkout);
          out().blank();
          parts.ifPresent(it -> it.print(options.zone(), out()));
          return exitCode(outcomes);
        });
  }

  private Optional<Answer> streamed(
      History history,
      Selection selection,
      Progress progress,
      List<Jvm> badEnds,
      Set<Outcome> outcomes) {
    Queries queries = new Queries(history, selection);
    if (selection.traceId() != null) {
      history.expect(queries.question());
      Question count = Question.of("SELECT COUNT(*) AS queries FROM selected").about(selection);
      if (history.one(count, row -> row.number("queries")) == 0) {
        return Optional.empty();
      }
    }
    badEnds.forEach(jvm -> notes.add(Runs.describe(jvm)));
    Consumer<Query> noting =
        query -> {
          outcomes.add(query.outcome().forRun(query.retried()));
          if (query.ambiguous() && !notes.contains(AMBIGUOUS)) {
            notes.add(AMBIGUOUS);
          }
        };
    stream(
        printing -> queries.forEach(noting.andThen(printing)),
        QueryRecords.with(Blockers.onDemand(history, selection)),
        progress);
    return Optional.of(() -> exitCode(outcomes));
  }

  protected final ExitCode exitCode(Set<Outcome> outcomes) {
    return check && !outcomes.stream().allMatch(Outcome::passesCheck)
        ? ExitCode.CHECK_FAILED
        : ExitCode.OK;
  }
}
