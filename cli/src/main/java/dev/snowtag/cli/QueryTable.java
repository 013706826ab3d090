package dev.snowtag.cli;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.internal.analysis.Labels;
import dev.snowtag.cli.internal.analysis.Outcome;
import dev.snowtag.cli.internal.analysis.Query;
import dev.snowtag.cli.internal.output.Screen;
import dev.snowtag.cli.internal.output.Style;
import dev.snowtag.cli.internal.output.Table;
import dev.snowtag.cli.internal.output.Words;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Queries in order, under headings, with each error spelled out and repeats folded into one row.
 */
final class QueryTable {
  private static final int CALLER_COLUMN = 4;

  private final List<Query> queries;
  private final Function<Query, @Nullable String> section;
  private final boolean full;

  QueryTable(List<Query> queries, Function<Query, @Nullable String> section, boolean full) {
    this.queries = queries;
    this.section = section;
    this.full = full;
  }

  void print(String title, ZoneId zone, Screen screen) {
    String apps =
        queries.stream()
            .map(query -> query.tag().get("app"))
            .filter(Objects::nonNull)
            .distinct()
            .collect(joining(", "));
    screen.line(Style.STRONG, Words.oneLine(apps.isEmpty() ? title : title + " of " + apps));
    screen.line(Style.PLAIN, summary(zone));
    Map<String, String> labels =
        queries.stream().map(Query::labels).distinct().reduce(Labels::common).orElseThrow();
    if (!labels.isEmpty()) {
      screen.line(Style.PLAIN, Words.oneLine("Labels: " + Labels.describe(labels)));
    }
    screen.blank();

    Table table =
        new Table().text("").figure("AT").figure("TOOK").figure("ROWS").text("CALLER").rest("SQL");
    String heading = null;
    for (int from = 0, to; from < queries.size(); from = to) {
      Query first = queries.get(from);
      to = from + 1;
      while (to < queries.size() && repeats(first, queries.get(to))) {
        to++;
      }
      if (!Objects.equals(heading, section.apply(first))) {
        heading = section.apply(first);
        table.aside(Style.HEADING, 0, heading == null ? "(no scope)" : Words.oneLine(heading));
      }
      addRow(table, queries.subList(from, to));
      addDetails(table, first);
    }
    table.print(screen);
  }

  private String summary(ZoneId zone) {
    long start = queries.get(0).startMs();
    long end = queries.stream().mapToLong(Query::endMs).max().orElse(start);
    StringJoiner summary = new StringJoiner(", ");
    summary.add("Started " + Words.time(start, zone) + " " + zone);
    summary.add("took " + Words.duration(end - start));
    summary.add(Words.queries(queries.size()));
    for (Outcome outcome : EnumSet.complementOf(EnumSet.of(Outcome.OK))) {
      long count = queries.stream().filter(query -> query.outcome() == outcome).count();
      if (count > 0) {
        summary.add(Words.number(count) + " " + outcome.word());
      }
    }
    if (Outcome.ofRun(queries) == Outcome.RECOVERED) {
      summary.add("recovered");
    }
    return summary.toString();
  }

  /** The summary says how many have no status. */
  private static boolean isQuiet(Query query) {
    return query.outcome() == Outcome.OK || query.outcome() == Outcome.UNKNOWN;
  }

  private boolean repeats(Query first, Query next) {
    return !full
        && isQuiet(first)
        && first.outcome() == next.outcome()
        && first.ambiguous() == next.ambiguous()
        && first.place().equals(next.place())
        && Objects.equals(first.parentId(), next.parentId())
        && Objects.equals(first.sql(), next.sql())
        && Objects.equals(section.apply(first), section.apply(next));
  }

  private void addRow(Table table, List<Query> same) {
    Query query = same.get(0);
    Long rows =
        same.stream().map(Query::rows).filter(Objects::nonNull).reduce(Long::sum).orElse(null);
    String inside = query.ambiguous() ? "? " : "> ";
    table.row(
        switch (query.outcome()) {
          case OK, RECOVERED, UNKNOWN -> Style.PLAIN;
          case RUNNING, QUEUED, BLOCKED -> Style.NOTABLE;
          case FAILED -> Style.BAD;
        },
        List.of(
            isQuiet(query) ? "" : query.retried() ? "RETRIED" : query.outcome().name(),
            "+" + Words.duration(query.startMs() - queries.get(0).startMs()),
            Words.duration(same.stream().mapToLong(Query::elapsedMs).sum()),
            Words.number(rows),
            query.place().brief(),
            (query.parentId() == null ? "" : inside)
                + (same.size() == 1 ? "" : "(" + Words.number((long) same.size()) + " times) ")
                + Objects.requireNonNullElse(query.sql(), "")));
  }

  private void addDetails(Table table, Query query) {
    boolean failed = query.outcome() == Outcome.FAILED;
    if (failed && (query.errorCode() != null || query.errorMessage() != null)) {
      String code = query.errorCode() == null ? "" : " " + query.errorCode();
      table.aside(
          Style.BAD,
          CALLER_COLUMN,
          "Error" + code + ": " + Objects.requireNonNullElse(query.errorMessage(), "").strip());
    }
    if (failed || full) {
      table.aside(Style.FAINT, CALLER_COLUMN, Words.oneLine("at " + query.place().full()));
      table.aside(
          Style.FAINT,
          CALLER_COLUMN,
          Words.oneLine("query " + query.id() + " " + Labels.describe(query.labels())));
    }
    if (full && query.sql() != null) {
      table.aside(Style.PLAIN, CALLER_COLUMN, query.sql().strip() + "\n");
    }
  }
}
