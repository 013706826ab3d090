package dev.snowtag.cli.advise.activity;

import dev.snowtag.cli.advise.bill.Busy;
import dev.snowtag.cli.advise.bill.Replay;
import dev.snowtag.cli.advise.bill.Timeline;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.source.Row;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When the warehouses were busy, with anybody's queries, and what that cost each cell. */
public final class Warehouses {
  /** What a cell used of them in the period. */
  public static final class Use {
    final Busy busy = new Busy();
    private boolean isPriced;
    private double credits;
    private double modelled;
    private boolean isPaidByQuery;

    /** Null where nothing gives a price. */
    @Nullable Double credits() {
      return isPriced ? credits : null;
    }

    /** Our own estimate, also where Snowflake has a figure. */
    double modelled() {
      return modelled;
    }

    /** Whether it ran where no idle time is billed, as on an adaptive warehouse. */
    public boolean isPaidByQuery() {
      return isPaidByQuery;
    }
  }

  /**
   * Queries that start within one slot come back as one piece of work. That changes no bill, as a
   * slot is too short for a warehouse to suspend in it. Credits come back in trillionths.
   */
  private static final String SQL =
      """
      WITH pieces AS (
        SELECT *, IFF(to_ms <= %2$s, 1::FLOAT,
          GREATEST(%2$s - from_ms, 0)::FLOAT / GREATEST(to_ms - from_ms, 1)::FLOAT) AS in_period
        FROM %1$s b)
      SELECT warehouse, cluster_id::NUMBER(9) AS cluster_number, (rate * 1000000)::NUMBER(15) AS millionths,
        cell_id, MIN(from_ms)::NUMBER(13) AS first_ms, MAX(to_ms)::NUMBER(13) AS last_ms,
        SUM(to_ms - from_ms)::NUMBER(15) AS busy_ms, (SUM(credits * in_period) * 1e12)::NUMBER(18) AS spent,
        (SUM(modelled_credits * in_period) * 1e12)::NUMBER(18) AS modelled
      FROM pieces p LEFT JOIN sent s ON s.query_id = p.query_id
      GROUP BY warehouse, cluster_id, rate, cell_id, FLOOR(from_ms::FLOAT / %3$s)
      ORDER BY first_ms, last_ms, cell_id\
      """;

  private static final long MINUTE_MS = 60_000;

  private final Credits credits;
  private final String slices;
  private final Map<String, Duration> suspends;
  private final Timeline busy = new Timeline();
  private @Nullable Replay replay;

  /** Works out each query's share, whose sorts need more memory than anything that follows. */
  Warehouses(Facts facts) {
    credits = Credits.of(facts);
    suspends = facts.source().autoSuspend();
    slices = credits.busy();
  }

  /** Fills in each cell's {@link Use}. */
  void read(Sent sent, Map<Long, Cell> cells) {
    long slotMs =
        suspends.values().stream()
            .mapToLong(Duration::toMillis)
            .filter(millis -> millis > 0)
            .reduce(MINUTE_MS, Math::min);
    if (areKnown()) {
      sent.forEach(
          SQL.formatted(slices, sent.facts.period().until().toEpochMilli(), slotMs),
          row -> {
            Cell cell = cells.get(row.number("cell_id"));
            add(row, cell == null ? new Use() : cell.use());
          });
    }
  }

  private void add(Row row, Use use) {
    Long spent = row.optionalNumber("spent");
    if (spent != null) {
      use.isPriced = true;
      use.credits += spent / 1e12;
    }
    use.modelled += row.number("modelled") / 1e12;
    Long rate = row.optionalNumber("millionths");
    if (rate == null) {
      use.isPaidByQuery = true;
    } else {
      busy.add(
          new Timeline.Place(
              Objects.requireNonNullElse(row.optionalText("warehouse"), ""),
              Math.max(1, row.number("cluster_number"))),
          row.number("first_ms"),
          row.number("last_ms"),
          row.number("busy_ms"),
          rate / 1e6,
          use.busy);
    }
  }

  /** False for a source that gives no credits, such as a journal alone. */
  public boolean areKnown() {
    return credits.whyUnknown().isEmpty();
  }

  public Replay replay() {
    if (replay == null) {
      replay = new Replay(busy, suspends, credits.bills());
    }
    return replay;
  }
}
