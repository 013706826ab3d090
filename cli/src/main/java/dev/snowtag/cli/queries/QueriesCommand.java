package dev.snowtag.cli.queries;

import static dev.snowtag.cli.source.Sql.literal;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.SourceLines;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Queries.Order;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.facts.UnknownKeys;
import dev.snowtag.cli.locks.Blockers;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.journal.JournalSource;
import dev.snowtag.cli.tables.TableFilter;
import dev.snowtag.cli.tables.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  @Option(
      names = "--where",
      paramLabel = "KEY=VALUE",
      order = 1,
      description =
          "A key has this value, or with KEY= none. Repeat it: for one key any value will do.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      order = 2,
      description = "It read or wrote this table, named as in SQL.")
  private @Nullable String table;

  @Option(
      names = "--sql",
      paramLabel = "TEXT",
      order = 3,
      description = "Its SQL has this text, in any case and spacing.")
  private @Nullable String sql;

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
    Map<String, List<String>> keys = keys();
    TableName name = table == null ? null : TableName.parse(table);
    return read(
        progress,
        history -> {
          Optional<TableFilter> filter =
              Optional.ofNullable(name).map(it -> new TableFilter(it, history.source()));
          return find(history, keys, filter, most, progress);
        });
  }

  private Answer find(
      History history,
      Map<String, List<String>> keys,
      Optional<TableFilter> filter,
      int most,
      Progress progress) {
    Selection selection = selection(keys).where(filter.map(TableFilter::candidates).orElse("TRUE"));
    Queries queries = new Queries(history, selection);
    queries.orderBy(slowest != null ? Order.SLOWEST : Order.LATEST);
    if (most < Integer.MAX_VALUE) {
      // One more tells whether any are left out.
      queries.limitTo(most + 1);
    }
    history.expect(queries.question());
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
      Records<Query> records = QueryRecords.with(Blockers.onDemand(history, selection));
      filter.ifPresent(it -> records.field("access", it::accessBy));
      stream(rows, records, progress);
    }
    if (found.get() == 0) {
      keys.keySet().forEach(key -> UnknownKeys.explain(key, history).ifPresent(notes::add));
    }
    if (found.get() == 0 && sql != null && history.source() instanceof JournalSource) {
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

  private Map<String, List<String>> keys() {
    Map<String, List<String>> keys = new LinkedHashMap<>();
    for (String condition : conditions) {
      String[] parts = condition.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw Failure.badInput(
            "--where needs KEY=VALUE, such as tenant=acme, not \"" + condition + "\".");
      }
      keys.computeIfAbsent(parts[0].strip(), unused -> new ArrayList<>()).add(parts[1]);
    }
    return keys;
  }

  private Selection selection(Map<String, List<String>> keys) {
    Selection selection = options.selection();
    if (!keys.getOrDefault("app", List.of()).contains("snowtag")) {
      selection = selection.where(Queries.NOT_THE_CLIS);
    }
    for (Map.Entry<String, List<String>> key : keys.entrySet()) {
      selection =
          selection.where(
              key.getValue().stream()
                  .map(value -> test(key.getKey(), value))
                  .collect(joining(" OR ")));
    }
    if (sql != null) {
      String text = sql.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
      selection =
          selection.where(
              "CONTAINS(LOWER(REGEXP_REPLACE(sql_text, '\\\\s+', ' ')), " + literal(text) + ")");
    }
    return failed ? selection.where("status = 'failed'") : selection;
  }

  private static String test(String key, String value) {
    String column = TagKeys.column(key);
    if (value.isEmpty()) {
      return column + " IS NULL";
    } else if (TagKeys.OF_HISTORY.contains(key)) {
      return "UPPER(" + column + ") = UPPER(" + literal(value) + ")";
    } else if (key.equals(TagKeys.SITE)) {
      // As a table shows it, without its package, and with or without its line.
      return "ENDSWITH('.' || %1$s, %2$s) OR CONTAINS('.' || %1$s, %3$s)"
          .formatted(column, literal("." + value), literal("." + value + ":"));
    }
    return column + " = " + literal(value);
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
              QueryText.origin(query),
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
    new SourceLines(checkout, screen, "").print(queries.get(0).place().site());
  }
}
