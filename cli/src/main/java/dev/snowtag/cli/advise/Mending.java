package dev.snowtag.cli.advise;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.rules.Groups;
import dev.snowtag.cli.advise.rules.Phrases;
import dev.snowtag.cli.advise.rules.Sighting;
import dev.snowtag.cli.facts.Frames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What was measured once a later version no longer had a waste.
 *
 * @param build the first without it
 * @param per what the figures are for, such as {@code a run}
 * @param ms how much less time in Snowflake, which is negative if it now takes longer
 * @param credits how much less its queries cost, which is not yet a lower bill
 */
public record Mending(
    Run.Build build, String per, double queries, double ms, @Nullable Double credits) {
  /** The later runs that did the same work, and so could have shown the waste. */
  static List<Run> chances(Sighting last, @Nullable String step, List<Run> ofSender) {
    Run run = last.lead().run();
    long requests = Math.min(3, Cell.requestsOf(last.cells()));
    return ofSender.stream()
        .filter(later -> later.firstMs() > run.firstMs())
        .filter(
            later ->
                step == null
                    ? gotAsFar(later, last.lead())
                    : !later.cellsOf(step).isEmpty()
                        && Cell.requestsOf(later.cellsOf(step)) >= requests)
        .toList();
  }

  /** Whether it is the same job, and did more than what came before the waste, as a crash would. */
  private static boolean gotAsFar(Run later, Cell wasteful) {
    Set<Object> earlier = new HashSet<>();
    for (Cell cell : wasteful.run().cells()) {
      if (cell.lastMs() <= wasteful.firstMs() && !cell.method().equals(wasteful.method())) {
        earlier.add(cell.method());
      }
    }
    return later.cells().stream().anyMatch(cell -> entry(cell).equals(entry(wasteful)))
        && later.cells().stream().anyMatch(cell -> !earlier.contains(cell.method()));
  }

  /** The outermost method of a path, which tells the jobs of one application apart. */
  private static String entry(Cell cell) {
    List<String> frames = cell.origin().frames();
    return frames.isEmpty() ? "" : Frames.method(frames.get(0));
  }

  /** Null unless the latest of the chances is of another build than any that showed the waste. */
  static @Nullable Mending of(List<Sighting> sightings, @Nullable String step, List<Run> chances) {
    Set<Run.Build> wasteful = new HashSet<>();
    sightings.forEach(sighting -> wasteful.add(sighting.lead().run().build()));
    List<Run> after =
        chances.stream()
            .filter(run -> run.build().isKnown() && !wasteful.contains(run.build()))
            .toList();
    if (after.isEmpty() || !after.get(after.size() - 1).equals(chances.get(chances.size() - 1))) {
      return null;
    }
    Sighting last = sightings.get(sightings.size() - 1);
    List<Run> before =
        sightings.stream()
            .flatMap(sighting -> sighting.cells().stream().map(Cell::run))
            .filter(run -> run.build().equals(last.lead().run().build()))
            .distinct()
            .toList();
    // Statements that both versions send would only add their noise.
    Set<Object> unchanged = statements(before, step);
    unchanged.retainAll(statements(after, step));
    last.cells().forEach(cell -> unchanged.remove(statement(cell)));
    boolean byRequest = step != null && Cell.requestsOf(last.cells()) > 0;
    Side old = new Side(before, step, unchanged, byRequest);
    Side mended = new Side(after, step, unchanged, byRequest);
    ToDoubleFunction<Cell> time = cell -> cell.isInner() ? 0 : (double) cell.elapsedMs();
    ToDoubleFunction<Cell> count = cell -> (double) cell.queries();
    ToDoubleFunction<Cell> turns =
        cell -> statement(cell).equals(statement(last.lead())) ? (double) cell.queries() : 0;
    // A loop that now has less to go through is still there.
    if (last.kind().isLoop()
        && mended.mean(turns)
            > Math.min(0.5 * old.mean(turns), Math.max(1, 0.1 * old.mean(turns)))) {
      return null;
    }
    return new Mending(
        after.get(0).build(),
        byRequest ? Phrases.perUnit(step) : "a run",
        old.mean(count) - mended.mean(count),
        old.mean(time) - mended.mean(time),
        last.lead().credits() == null
            ? null
            : old.mean(Cell::modelledCredits) - mended.mean(Cell::modelledCredits));
  }

  private record Side(
      List<Run> runs, @Nullable String step, Set<Object> leftOut, boolean byRequest) {
    double mean(ToDoubleFunction<Cell> figure) {
      double sum = 0;
      long units = 0;
      for (Run run : runs) {
        List<Cell> cells = run.cellsOf(step);
        sum +=
            cells.stream()
                .filter(cell -> !leftOut.contains(statement(cell)))
                .mapToDouble(figure)
                .sum();
        units += byRequest ? Math.max(1, Cell.requestsOf(cells)) : 1;
      }
      return sum / units;
    }
  }

  private static Set<Object> statements(List<Run> runs, @Nullable String step) {
    Set<Object> statements = new HashSet<>();
    runs.forEach(run -> run.cellsOf(step).forEach(cell -> statements.add(statement(cell))));
    return statements;
  }

  private static Object statement(Cell cell) {
    return Groups.key(cell.method(), cell.origin().shape());
  }
}
