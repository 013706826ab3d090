package dev.snowtag.cli.cost;

import dev.snowtag.cli.cost.Ledger.Pool;
import dev.snowtag.cli.credits.Basis;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The credits of a period, each with one payer. A query is counted where it started, and its
 * credits where they were spent.
 *
 * @param firstQuery when the first of its queries started
 * @param keysWithoutValue the keys read from history that no selected query has
 * @param notes how the figures were found, a sentence each
 */
record Cost(
    Map<Payer, Amount> amounts,
    @Nullable Instant firstQuery,
    List<String> keysWithoutValue,
    List<String> notes) {

  private static final String STARTED =
      """
      SELECT %s, %s AS local_day, COUNT(*) AS queries, MIN(start_ms) AS first_ms,
        SUM(cloud_credits)::NUMBER(38,12) AS cloud, COUNT_IF(ambiguous) AS contested
      FROM all_facts WHERE selected AND start_ms >= %s AND start_ms < %s
      GROUP BY ALL""";

  private static final String SPENT =
      """
      SELECT %s, selected, %s AS local_day, %s AS pool, %s,
        SUM(credits)::NUMBER(38,12) AS total, SUM(estimated_credits)::NUMBER(38,12) AS estimated
      FROM %s c LEFT JOIN all_facts f ON f.query_id = c.query_id
      WHERE %s
      GROUP BY ALL""";

  /**
   * @param facts with the breakdown's needs, and of at least this period
   */
  static Cost of(Breakdown breakdown, Facts facts, Period period) {
    Credits credits = Credits.of(facts).required().during(period);
    LocalDays days = breakdown.per() == null ? null : new LocalDays(breakdown.zone(), period);
    String keys = facts.groupBy(breakdown.payers().inputs());
    boolean everything = facts.selection().isEverything();
    Reader reader = new Reader(breakdown, facts.valuesOf(breakdown.payers().inputs()));
    facts.forEach(
        STARTED.formatted(
            keys,
            days == null ? "NULL::NUMBER" : days.dayAt("start_ms"),
            period.since().toEpochMilli(),
            period.until().toEpochMilli()),
        reader::started);
    // Idle time is shared among all who used a warehouse, selected or not.
    boolean readsAll = everything || breakdown.spreadsIdle();
    facts.forEach(
        SPENT.formatted(
            keys,
            days == null ? "NULL::NUMBER" : days.dayAt("from_ms"),
            breakdown.spreadsIdle() ? "warehouse" : "NULL::VARCHAR",
            Basis.COLUMNS,
            credits.charges(days == null ? Credits.HOUR_MS : days.cellMillis()),
            readsAll ? "TRUE" : "selected"),
        reader::spent);
    List<String> notes = reader.basis.notes(facts.source(), reader.first != null, readsAll);
    if (reader.contested > 0) {
      notes.add(
          "The parent of %s is ambiguous: two requests were open in one session."
              .formatted(Words.queries(reader.contested)));
    }
    return new Cost(
        reader.ledger.close(everything), reader.first, new ArrayList<>(reader.withoutValue), notes);
  }

  private static final class Reader {
    private final Breakdown breakdown;
    private final Function<Row, List<@Nullable String>> inputs;
    private final Ledger ledger = new Ledger();
    private final Basis basis = new Basis();
    private final Set<String> withoutValue;
    private @Nullable Instant first;
    private long contested;

    Reader(Breakdown breakdown, Function<Row, List<@Nullable String>> inputs) {
      this.breakdown = breakdown;
      this.inputs = inputs;
      withoutValue = new LinkedHashSet<>(breakdown.payers().inputs());
    }

    void started(Row row) {
      Instant start = Instant.ofEpochMilli(row.number("first_ms"));
      first = first == null || start.isBefore(first) ? start : first;
      contested += row.number("contested");
      ledger.add(
          payer(row),
          new Amount(row.number("queries"), 0, 0, 0, row.decimal("cloud"), false),
          null);
    }

    void spent(Row row) {
      LocalDate period = breakdown.period(row.number("local_day"));
      String warehouse = row.optionalText("pool");
      Pool pool = warehouse == null ? null : new Pool(warehouse, period);
      Amount amount =
          new Amount(
              0, row.decimal("total"), row.decimal("estimated"), 0, 0, Basis.isUnpriced(row));
      if (Basis.isIdle(row) || row.flag("selected")) {
        basis.count(row);
        ledger.add(Basis.isIdle(row) ? breakdown.idle(period) : payer(row), amount, pool);
      } else if (pool != null) {
        ledger.addUse(pool, amount.credits());
      }
    }

    private Payer payer(Row row) {
      List<@Nullable String> values = inputs.apply(row);
      withoutValue.removeIf(key -> values.get(breakdown.payers().inputs().indexOf(key)) != null);
      return breakdown.payer(values, breakdown.period(row.number("local_day")));
    }
  }
}
