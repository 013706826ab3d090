package dev.snowtag.cli.advise.activity;

import dev.snowtag.cli.advise.bill.Busy;
import dev.snowtag.cli.facts.Origin;
import java.util.Collection;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The queries of one origin in one step of one run. A finding is about whole cells.
 *
 * @param requests how many units sent them, of those that are a step's execution or a trace
 * @param elapsedMs with their waits
 * @param workMs without
 * @param mostRows that one of them returned or changed
 */
public record Cell(
    long id,
    Run run,
    @Nullable String step,
    Origin origin,
    @Nullable String jdbc,
    @Nullable String library,
    Effect effect,
    boolean selected,
    boolean onMain,
    boolean isInner,
    long queries,
    long requests,
    long firstMs,
    long lastMs,
    long elapsedMs,
    long workMs,
    Warehouses.Use use,
    long rows,
    long mostRows) {

  /** What a statement does. */
  public enum Effect {
    READ,
    /** Of a session or a transaction, or a look at metadata. */
    SET_UP,
    COMMIT,
    CHANGE,
    OTHER;

    public boolean mayWrite() {
      return this == CHANGE || this == OTHER;
    }
  }

  public @Nullable Double credits() {
    return use.credits();
  }

  /** Our own estimate, by which an old run compares with one that Snowflake has not priced yet. */
  public double modelledCredits() {
    return use.modelled();
  }

  /** What a finding points to: the site, or for untagged work the shape. */
  public Object spot() {
    String site = origin.latestSite();
    return site == null ? origin.shape() : site;
  }

  /** What stays of the spot when its line moves and its SQL is edited. */
  public Object method() {
    String method = origin.siteMethod();
    return method == null ? origin.shape() : method;
  }

  public static long sum(Collection<Cell> cells, ToLongFunction<Cell> figure) {
    long sum = 0;
    for (Cell cell : cells) {
      sum += figure.applyAsLong(cell);
    }
    return sum;
  }

  /** When they kept a warehouse busy. */
  public static Busy busyOf(Collection<Cell> cells) {
    Busy busy = new Busy();
    cells.forEach(cell -> busy.addAll(cell.use.busy));
    return busy;
  }

  public static long startOf(Collection<Cell> cells) {
    return cells.stream().mapToLong(Cell::firstMs).min().orElseThrow();
  }

  public static long endOf(Collection<Cell> cells) {
    return cells.stream().mapToLong(Cell::lastMs).max().orElseThrow();
  }

  /** At least this many requests sent these. */
  public static long requestsOf(Collection<Cell> cells) {
    return cells.stream().mapToLong(Cell::requests).max().orElse(0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cell cell && cell.id == id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }
}
