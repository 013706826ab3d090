package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A waste as a rule saw it, usually in one run.
 *
 * @param detail tells apart the wastes of one kind at one site
 * @param lead the cell whose site and example stand for all
 */
public record Sighting(
    Kind kind,
    String detail,
    Cell lead,
    List<Cell> cells,
    Gain gain,
    String evidence,
    String advice) {

  /**
   * What mending it would bring.
   *
   * @param ms the wall time, or null where there is nothing to go by
   * @param unseenMs time that it takes and history leaves out, such as logins
   * @param warehouseMs by how much its run would need the warehouse less
   * @param stops whether the queries would not be sent at all, and nothing would move up
   * @param loops how many requests have the loop, where it is one
   */
  public record Gain(
      @Nullable Double ms, double unseenMs, double warehouseMs, boolean stops, long loops) {
    static final Gain UNKNOWN = new Gain(null, 0, 0, false, 0);

    static Gain ofWork(double ms, double unseenMs) {
      return new Gain(ms, unseenMs, ms, false, 0);
    }

    /** The warehouse works for others meanwhile. */
    static Gain ofWaiting(double ms) {
      return new Gain(ms, 0, 0, false, 0);
    }

    static Gain ofStopping(double ms) {
      return new Gain(ms, 0, ms, true, 0);
    }

    Gain inRequests(long count) {
      return new Gain(ms, unseenMs, warehouseMs, stops, count);
    }

    /** Each request still gains as much. */
    Gain inWallTime(double share) {
      return new Gain(ms == null ? null : ms * share, unseenMs, warehouseMs, stops, loops);
    }

    Gain times(double share) {
      return new Gain(ms == null ? null : ms * share, unseenMs, warehouseMs * share, stops, loops);
    }
  }

  Sighting(Kind kind, List<Cell> cells, Gain gain, String evidence, String advice) {
    this(kind, "", dearest(cells), cells, gain, evidence, advice);
  }

  static Cell dearest(List<Cell> cells) {
    return cells.stream()
        .max(Comparator.comparingLong(Cell::queries).thenComparingLong(Cell::elapsedMs))
        .orElseThrow();
  }

  static Cell slowest(List<Cell> cells) {
    return cells.stream().max(Comparator.comparingLong(Cell::elapsedMs)).orElseThrow();
  }

  Sighting with(Gain other) {
    return new Sighting(kind, detail, lead, cells, other, evidence, advice);
  }

  /**
   * Of some time of these cells, the part that is wall time, as threads may have run side by side.
   */
  static double wallTime(List<Cell> cells, double millis) {
    long whole = Cell.sum(cells, Cell::elapsedMs);
    long span = Cell.endOf(cells) - Cell.startOf(cells);
    return whole <= span ? millis : millis * span / whole;
  }
}
