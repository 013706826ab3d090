package dev.snowtag.cli.advise.activity;

import dev.snowtag.cli.advise.bill.Busy;
import dev.snowtag.cli.advise.bill.Replay;
import dev.snowtag.cli.credits.Credits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** When the warehouses were busy, with anybody's queries. */
public final class Warehouses {
  /**
   * Queries that start within one slot come back as one piece of work. That changes no bill, as a
   * slot is too short for a warehouse to suspend in it.
   */
  private static final String SQL =
      """
      SELECT b.warehouse, b.cluster_id::NUMBER(9) AS cluster_id, b.rate::NUMBER(12,6) AS rate, ZEROIFNULL(run_id) AS sent_in,
        IFF(selected, origin_id, 0) AS sent_by, MIN(b.from_ms)::NUMBER(13) AS first_ms,
        MAX(b.to_ms)::NUMBER(13) AS last_ms, SUM(b.to_ms - b.from_ms)::NUMBER(15) AS work_ms
      FROM %s b LEFT JOIN sent s ON s.query_id = b.query_id
      GROUP BY 1, 2, 3, 4, 5, FLOOR(b.from_ms::FLOAT / %s)\
      """;

  private static final long MINUTE_MS = 60_000;

  private final Replay replay;
  private final Set<Replay.Work> paidByQuery = new HashSet<>();

  Warehouses(Sent sent, Credits credits) {
    Map<String, Duration> suspends = sent.facts.source().autoSuspend();
    long slotMs =
        suspends.values().stream()
            .mapToLong(Duration::toMillis)
            .filter(millis -> millis > 0)
            .reduce(MINUTE_MS, Math::min);
    Map<Replay.Place, List<Busy>> busy = new LinkedHashMap<>();
    sent.forEach(
        SQL.formatted(credits.busy(), slotMs),
        row -> {
          Double rate = row.optionalDecimal("rate");
          long runId = row.number("sent_in");
          long originId = row.number("sent_by");
          if (rate == null) {
            paidByQuery.add(new Replay.Work(runId, originId));
            return;
          }
          Replay.Place place =
              new Replay.Place(
                  Objects.requireNonNullElse(row.optionalText("warehouse"), ""),
                  Math.max(1, row.number("cluster_id")));
          busy.computeIfAbsent(place, first -> new ArrayList<>())
              .add(
                  new Busy(
                      runId,
                      originId,
                      row.number("first_ms"),
                      row.number("last_ms"),
                      row.number("work_ms"),
                      rate));
        });
    replay = new Replay(busy, suspends, credits.bills());
  }

  public Replay replay() {
    return replay;
  }

  /** Whether it ran where there is no idle time to pay for, as on an adaptive warehouse. */
  public boolean isPaidByQuery(Cell cell) {
    return paidByQuery.contains(work(cell));
  }

  public static Replay.Work work(Cell cell) {
    return new Replay.Work(cell.run().id(), cell.origin().id());
  }
}
