package dev.snowtag.cli.show;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.queries.Fold;
import dev.snowtag.cli.queries.Folds;
import dev.snowtag.cli.queries.QueryRecords;
import dev.snowtag.cli.queries.QueryTable;
import dev.snowtag.cli.source.Jvm;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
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
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "KEY",
      order = 3,
      description =
          "Also sum up by trace, hour, or any keys that cost --by takes. JSON and CSV then have these sums.")
  private List<String> by = List.of();

  @Mixin protected final CheckoutOption source = new CheckoutOption();

  /** What {@link #list} reads. */
  protected final Needs needs() {
    Needs lines = (forPeople() ? full : by.isEmpty()) ? Queries.NEEDS : Folds.NEEDS;
    return lines.andKeys(by.isEmpty() ? List.of("trace_id") : PartsTable.tagKeys(by));
  }

  /** Empty where a trace has no queries. */
  protected final Optional<Answer> list(String title, Facts facts, Progress progress) {
    boolean isTrace = facts.selection().traceId() != null;
    if (isTrace && facts.isEmpty()) {
      return Optional.empty();
    }
    List<Jvm> badEnds = Runs.badEnds(facts);
    Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
    badEnds.forEach(jvm -> outcomes.add(Outcome.of(jvm)));
    if (!forPeople()) {
      badEnds.forEach(jvm -> notes.add(Runs.describe(jvm)));
      if (by.isEmpty()) {
        return Optional.of(streamed(facts, progress, outcomes));
      }
    }
    List<Fold> folds =
        full && forPeople()
            ? new Queries(facts).list().stream().map(Fold::of).toList()
            : Folds.of(facts);
    folds.forEach(fold -> outcomes.add(fold.outcome().forRun(fold.retried())));
    List<String> keys =
        by.isEmpty() ? PartsTable.usualKeys(folds) : by.stream().distinct().toList();
    PartsTable parts = keys.isEmpty() ? null : PartsTable.of(facts, keys, options.zone());
    if (parts != null) {
      notes.addAll(parts.notes(facts));
    }
    if (parts != null && !forPeople()) {
      return Optional.of(
          () -> {
            print(parts.parts(), parts.records(), screen -> parts.print(options.zone(), screen));
            return exitCode(outcomes);
          });
    }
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
    QueryTable table = new QueryTable(title, folds, badEnds, isTrace, full);
    return Optional.of(
        () -> {
          table.print(options.zone(), out(), checkout);
          out().blank();
          if (parts != null) {
            parts.print(options.zone(), out());
          }
          return exitCode(outcomes);
        });
  }

  private Answer streamed(Facts facts, Progress progress, Set<Outcome> outcomes) {
    Consumer<Query> noting =
        query -> {
          outcomes.add(query.outcome().forRun(query.retried()));
          if (query.ambiguous() && !notes.contains(AMBIGUOUS)) {
            notes.add(AMBIGUOUS);
          }
        };
    stream(
        printing -> new Queries(facts).forEach(noting.andThen(printing)),
        QueryRecords.with(Blockers.among(facts)::of, source.checkout()),
        progress);
    return () -> exitCode(outcomes);
  }

  protected final ExitCode exitCode(Set<Outcome> outcomes) {
    return check && !outcomes.stream().allMatch(Outcome::passesCheck)
        ? ExitCode.CHECK_FAILED
        : ExitCode.OK;
  }
}
