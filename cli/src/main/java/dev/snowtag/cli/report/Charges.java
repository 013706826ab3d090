package dev.snowtag.cli.report;

import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.report.QueryColumns.Figure;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Row;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;

/** When each query spent its credits, so that the page can add them by period under any filter. */
final class Charges {
  private final QueryColumns queries;
  private final NumberColumn query = new NumberColumn();
  private final NumberColumn from = new NumberColumn();
  private final NumberColumn credits = new NumberColumn();
  private int count;
  private long first = Long.MAX_VALUE;
  private long last;
  private boolean hasIdle;
  private boolean estimated;

  Charges(QueryColumns queries) {
    this.queries = queries;
  }

  static Question question(Selection selection, long cellMillis) {
    return Question.named("report_charges")
        .about(selection)
        .with("cell_ms", cellMillis)
        .with("with_idle", selection.isEverything());
  }

  /** Takes a row of {@link #question}, and adds it to its query's credits. */
  void add(Row row) {
    String id = row.optionalText("query_id");
    int index = queries.rowOf(id);
    if (id != null && index < 0) {
      return; // It reached an account's history after the queries were read.
    }
    long at = row.number("from_ms");
    double spent = row.decimal("spent");
    if (id != null) {
      queries.figure(Figure.CREDITS).add(index, spent);
    }
    query.set(count, index);
    from.set(count, at);
    credits.set(count++, spent);
    first = Math.min(first, at);
    last = Math.max(last, at);
    hasIdle |= id == null;
    estimated |= row.flag("estimated");
  }

  boolean isEmpty() {
    return count == 0;
  }

  boolean hasIdle() {
    return hasIdle;
  }

  boolean estimated() {
    return estimated;
  }

  Periods periods(Period covered, ZoneId zone) {
    Period spent =
        new Period(Instant.ofEpochMilli(Math.min(first, last)), Instant.ofEpochMilli(last + 1));
    return Periods.of(spent, covered, zone);
  }

  void write(Blocks blocks, Periods periods) throws IOException {
    NumberColumn period = new NumberColumn();
    for (int i = 0; i < count; i++) {
      period.set(i, periods.indexOf((long) from.get(i)));
    }
    query.write(blocks, "charge.query", count);
    period.write(blocks, "charge.period", count);
    credits.write(blocks, "charge.credits", count);
  }
}
