package dev.snowtag.cli.advise;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Example;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.rules.Kind;
import dev.snowtag.cli.advise.rules.Sighting;
import dev.snowtag.cli.output.Words;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One waste through the runs of its application: when it began, what it cost, and whether it is
 * gone.
 */
final class Trail {
  private final List<Sighting> all;
  private final List<Run> ofSender;
  private final Set<Run> judged;
  private final List<Sighting> shown;
  private final Sighting latest;
  private final List<Cell> cells;

  /**
   * @param all its sightings, the earliest first
   * @param ofSender the application's runs, in the same order
   */
  Trail(List<Sighting> all, List<Run> ofSender, Set<Run> judged) {
    this.all = all;
    this.ofSender = ofSender;
    this.judged = judged;
    shown = all.stream().filter(sighting -> judged.contains(sighting.lead().run())).toList();
    latest = shown.get(shown.size() - 1);
    cells = shown.stream().flatMap(sighting -> sighting.cells().stream()).toList();
  }

  Cell lead() {
    return latest.lead();
  }

  Waste waste(Example example, Savings savings) {
    Run run = lead().run();
    String step = only(Cell::step);
    // What keeps a warehouse awake is judged over the runs that were asked about, and no others.
    boolean isKnownLater = latest.kind() != Kind.KEEPS_AWAKE || judged.containsAll(ofSender);
    List<Run> chances =
        isKnownLater ? Mending.chances(all.get(all.size() - 1), step, ofSender) : List.of();
    boolean isLast = latest.equals(all.get(all.size() - 1));
    Mending mending = isLast && judged.containsAll(chances) ? Mending.of(all, step, chances) : null;
    String gone =
        isLast && !chances.isEmpty()
            ? " It is not in the %s since.".formatted(Words.count(chances.size(), "run", "runs"))
            : "";
    long requests = shown.stream().mapToLong(it -> it.gain().loops()).sum();
    long queryMs = Cell.sum(cells, Cell::elapsedMs);
    Double savingMs = sum(shown.stream().map(sighting -> sighting.gain().ms()));
    return new Waste(
        latest.kind(),
        run.sender().app(),
        run.sender().user(),
        lead().origin().site(),
        step,
        only(cell -> cell.origin().shape()) == null && run.isTagged() && !latest.kind().isLoop()
            ? null
            : lead().origin().shape(),
        example.labels(),
        run.name(),
        run.build().commit(),
        cells.stream().map(Cell::run).filter(Run::isTagged).distinct().count(),
        Cell.startOf(all.get(0).cells()),
        Cell.endOf(cells) - Cell.startOf(cells),
        requests,
        Cell.sum(cells, Cell::queries),
        queryMs,
        queryMs
            + (long)
                Math.ceil(shown.stream().mapToDouble(sighting -> sighting.gain().unseenMs()).sum()),
        sum(cells.stream().map(Cell::credits)),
        savingMs == null ? null : (long) (savingMs + 1e-6),
        Math.round(
            shown.stream().mapToDouble(it -> it.gain().warehouseMs()).sum()
                / Math.max(1, requests)),
        savings.credits(shown),
        mending,
        latest.evidence() + beginning() + gone,
        latest.advice(),
        example.queryId(),
        example.sql(),
        cells.stream()
            .map(
                cell ->
                    new Waste.Source(
                        cell.run().name(),
                        cell.run().sender().user(),
                        cell.step(),
                        cell.origin().id()))
            .collect(toSet()));
  }

  /** A regression's own words say when it began. */
  private String beginning() {
    Run first = all.get(0).cells().get(0).run();
    int place = ofSender.indexOf(first);
    String version = first.build().version();
    String before = place > 0 ? ofSender.get(place - 1).build().version() : null;
    return latest.kind() == Kind.REGRESSION
            || version == null
            || before == null
            || version.equals(before)
        ? ""
        : " It began with version " + version + ".";
  }

  /** The value that all of its cells have, if they have one. */
  private <T> @Nullable T only(Function<Cell, @Nullable T> value) {
    T first = value.apply(lead());
    return cells.stream().allMatch(cell -> Objects.equals(value.apply(cell), first)) ? first : null;
  }

  /** Null where all are. */
  private static @Nullable Double sum(Stream<@Nullable Double> values) {
    return values.filter(Objects::nonNull).reduce(Double::sum).orElse(null);
  }
}
