package dev.snowtag.cli.queries;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Queries.Order;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.tables.TableFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "queries",
    description = "Find queries by key, table, SQL, failure or slowness, each with its site.",
    footer = {
      "  snowtag queries --table orders --since 12h --connection prod",
      "  snowtag queries --where tenant=acme --failed --connection prod",
      "  snowtag queries --slowest 10 --journal /var/log/snowtag"
    })
public final class QueriesCommand extends TabularCommand {
  private static final int TABLE_ROWS = 50;

  @Mixin private final TextFilters filters = new TextFilters();

  @Option(names = "--failed", order = 4, description = "It failed.")
  private boolean failed;

  @Option(
      names = "--slowest",
      paramLabel = "N",
      order = 5,
      description = "The N that took longest.")
  private @Nullable Integer slowest;

  @Option(
      names = "--limit",
      paramLabel = "N",
      order = 6,
      description = "The latest N. Default: 50 in a table, else all.")
  private @Nullable Integer limit;

  @Mixin private final CheckoutOption source = new CheckoutOption();

  @Override
  protected Answer ask(Progress progress) {
    int most =
        slowest != null
            ? slowest
            : limit != null ? limit : forPeople() ? TABLE_ROWS : Integer.MAX_VALUE;
    if (most < 1 || (slowest != null && limit != null)) {
      throw Failure.badInput("Give one of --slowest and --limit, with at least 1.");
    }
    Selection selection = selection();
    filters.check();
    return read(
        progress,
        history -> find(history, selection, filters.table(history.source()), most, progress));
  }

  private Answer find(
      History history,
      Selection selection,
      Optional<TableFilter> filter,
      int most,
      Progress progress) {
    Facts facts = history.facts(filters.narrow(selection, filter), Queries.NEEDS);
    Queries queries = new Queries(facts);
    queries.orderBy(slowest != null ? Order.SLOWEST : Order.LATEST);
    if (most < Integer.MAX_VALUE) {
      // One more tells whether any are left out.
      queries.limitTo(most + 1);
    }
    AtomicLong found = new AtomicLong();
    Records.Rows<Query> rows =
        consumer -> {
          Consumer<Query> counting =
              query -> {
                if (found.incrementAndGet() <= most) {
                  consumer.accept(query);
                }
              };
          filter.ifPresentOrElse(
              it -> queries.forEach(it::matches, counting), () -> queries.forEach(counting));
        };
    List<Query> listed = new ArrayList<>();
    if (forPeople()) {
      rows.forEach(listed::add);
    } else {
      Records<Query> records = QueryRecords.with(Blockers.among(facts)::of, source.checkout());
      filter.ifPresent(it -> records.field("access", it::accessBy));
      stream(rows, records, progress);
    }
    if (found.get() == 0 && filters.hasText() && history.source().masksText()) {
      notes.add("A journal has a ? for each value, and no comments.");
    }
    if (found.get() > most && slowest == null) {
      notes.add("These are the latest " + Words.number((long) most) + "; --limit shows more.");
    }
    filter.ifPresent(it -> notes.add(it.note()));
    Optional<Checkout> checkout = source.checkout();
    checkout
        .flatMap(
            code ->
                listed.stream()
                    .limit(1)
                    .flatMap(it -> code.mismatch(it.tag().get("commit")).stream())
                    .findAny())
        .ifPresent(notes::add);
    return () -> {
      if (forPeople()) {
        table(listed, filter, checkout, out());
        out().blank();
      }
      return ExitCode.OK;
    };
  }

  private Selection selection() {
    Selection selection = options.selection();
    if (!selection.keys().getOrDefault("app", List.of()).contains("snowtag")) {
      selection = selection.where(Queries.NOT_THE_CLIS);
    }
    return failed ? selection.where("status = 'failed'") : selection;
  }

  private void table(
      List<Query> queries,
      Optional<TableFilter> filter,
      Optional<Checkout> checkout,
      Screen screen) {
    if (queries.isEmpty()) {
      screen.line(Style.PLAIN, "No query matches.");
      return;
    }
    Table table =
        new Table()
            .text("")
            .text("SITE")
            .text(filter.isPresent() ? "ACCESS" : "")
            .text("STARTED")
            .figure("TOOK")
            .text("QUERY")
            .rest("SQL");
    for (Query query : queries) {
      table.row(
          QueryTable.styleOf(query.outcome()),
          Arrays.asList(
              query.outcome() == Outcome.OK ? "" : query.outcome().name(),
              new SiteNames(checkout).of(query),
              filter.map(it -> it.accessBy(query).toString()).orElse(""),
              time(query.startMs()),
              Words.duration(query.elapsedMs()),
              query.id(),
              query.sql()));
      if (query.errorCode() != null || query.errorMessage() != null) {
        table.aside(
            Style.BAD, 1, Words.oneLine(QueryText.error(query.errorCode(), query.errorMessage())));
      }
    }
    table.print(screen);
    new SourceLines(checkout, screen, "").print(queries.get(0).origin());
  }
}
