package dev.snowtag.cli.credits;

import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Period;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What each query cost. Every credit of the period is counted once.
 *
 * <p>The relations are to be written after FROM, with an alias. They read only kept results, and
 * are worked out when the first is asked for, so ask before streaming rows. Their credits are
 * FLOATs, which a result must cast to {@code NUMBER(38,12)}.
 */
public final class Credits {
  public static final Needs NEEDS =
      Needs.of(
              Fact.WAREHOUSE_NAME,
              Fact.WAREHOUSE_SIZE,
              Fact.WAREHOUSE_TYPE,
              Fact.CLUSTER_NUMBER,
              Fact.COMPILE_MS,
              Fact.QUEUE_MS,
              Fact.BLOCKED_MS,
              Fact.EXECUTION_MS,
              Fact.ATTRIBUTED_CREDITS,
              Fact.ACCELERATION_CREDITS)
          .andNeighbours();

  public static final long HOUR_MS = 3_600_000;

  /** A slice that the period or a cell cuts counts in proportion to its time. */
  private static final String CHARGES =
      """
      (SELECT query_id, warehouse, (hour_ms::FLOAT + cut_from)::NUMBER(13) AS from_ms, basis,
        IFF(cut_from = from_offset, opens, 0) AS opens,
        credits * part AS credits, estimated_credits * part AS estimated_credits,
        modelled_credits * part AS modelled_credits
      FROM (
        SELECT p.*, LEAST(cell::FLOAT + %3$s, %5$s - hour_ms::FLOAT) AS bound,
          GREATEST(from_offset, cell::FLOAT, %4$s - hour_ms::FLOAT) AS cut_from,
          COALESCE((LEAST(to_offset, bound) - cut_from) / NULLIF(to_offset - from_offset, 0), 1) AS part
        FROM %1$s p CROSS JOIN (VALUES %2$s) cells (cell)) pieces
      WHERE cut_from < bound AND (cut_from < to_offset OR cut_from = from_offset))""";

  /** What a warehouse was billed for compute in an hour. */
  public record Bill(String warehouse, long hourMs, double credits) {}

  private final Facts facts;
  private final Period period;

  private Credits(Facts facts, Period period) {
    this.facts = facts;
    this.period = period;
  }

  /**
   * The prices are worked out once for each history, whatever is selected.
   *
   * @param facts with {@link #NEEDS}
   */
  public static Credits of(Facts facts) {
    return new Credits(facts, facts.period());
  }

  /** The same for a part of the period. */
  public Credits during(Period part) {
    return new Credits(facts, part);
  }

  /** Why the source gives no credits, as advice to the user. The relations are then empty. */
  public Optional<String> whyUnknown() {
    return facts.source().noCostBecause();
  }

  /** Refuses a source that gives no credits. */
  public Credits required() {
    Optional<String> reason = whyUnknown();
    if (reason.isPresent()) {
      throw Failure.badInput(reason.get());
    }
    return this;
  }

  /**
   * For each query that ran on a warehouse in the period: {@code query_id}, {@code credits} (null
   * where nothing gives a price), {@code estimated_credits} (the part that is not Snowflake's own
   * figure), and {@code modelled_credits}. That is the estimate even where Snowflake has a figure,
   * so by it an old run compares with one that is not attributed yet.
   */
  public String byQuery() {
    return """
        (SELECT query_id, SUM(credits) AS credits, SUM(estimated_credits) AS estimated_credits,
          SUM(modelled_credits) AS modelled_credits
        FROM %s c WHERE query_id IS NOT NULL GROUP BY 1)"""
        .formatted(charges(HOUR_MS));
  }

  /**
   * The columns of {@link #byQuery}, with {@code warehouse}, {@code from_ms} and those that {@link
   * Basis} reads. Idle time has no query ID.
   *
   * @param cellMs an hour or a whole part of one. No row crosses a multiple of it.
   */
  public String charges(long cellMs) {
    return CHARGES.formatted(
        prices().slices(),
        LongStream.iterate(0, cell -> cell < HOUR_MS, cell -> cell + cellMs)
            .mapToObj(cell -> "(" + cell + ")")
            .collect(Collectors.joining(", ")),
        cellMs,
        period.since().toEpochMilli(),
        period.until().toEpochMilli());
  }

  /**
   * When each query of any user ran on a warehouse, cut at whole hours but not at the period's
   * ends: {@code query_id}, {@code warehouse}, {@code cluster_id}, {@code from_ms}, {@code to_ms},
   * the {@code rate} in credits an hour, if there is one, and that time's {@code credits} and
   * {@code modelled_credits}.
   */
  public String busy() {
    return """
        (SELECT query_id, warehouse, cluster_id, (hour_ms::FLOAT + from_offset)::NUMBER(13) AS from_ms,
          (hour_ms::FLOAT + to_offset)::NUMBER(13) AS to_ms, rate, credits, modelled_credits
        FROM %s p WHERE query_id IS NOT NULL)"""
        .formatted(prices().slices());
  }

  /** The bills of the hours that the period touches, in order of time; none if they are unknown. */
  public List<Bill> bills() {
    return facts.list(
        """
        SELECT warehouse, hour_ms, billed::NUMBER(38,12) AS billed FROM %s h
        WHERE hour_ms + 3600000 > %s AND hour_ms < %s ORDER BY hour_ms, warehouse"""
            .formatted(
                prices().hours(), period.since().toEpochMilli(), period.until().toEpochMilli()),
        row -> new Bill(row.text("warehouse"), row.number("hour_ms"), row.decimal("billed")));
  }

  /** How the credits of the selected queries were found, a sentence each. */
  public List<String> notes(boolean withIdle) {
    Optional<String> unknown = whyUnknown();
    if (unknown.isPresent()) {
      return List.of(unknown.get());
    }
    Basis basis = new Basis();
    facts.forEach(
        """
        SELECT %s FROM %s c LEFT JOIN all_facts f ON f.query_id = c.query_id
        WHERE selected OR c.query_id IS NULL GROUP BY 1"""
            .formatted(Basis.COLUMNS, charges(HOUR_MS)),
        basis::count);
    return basis.notes(facts.source(), true, withIdle);
  }

  private Prices prices() {
    return facts
        .history()
        .once(Prices.class, () -> whyUnknown().isPresent() ? Prices.NONE : Prices.of(facts));
  }
}
