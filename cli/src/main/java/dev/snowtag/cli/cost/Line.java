package dev.snowtag.cli.cost;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.source.Period;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of the answer to {@code cost}.
 *
 * @param previousCredits in the period before; null where that is unknown, or was not asked for
 */
record Line(Payer payer, Amount amount, @Nullable Double previousCredits) {
  private static final Comparator<Line> IN_TIME =
      comparing(line -> line.payer.period(), nullsFirst(naturalOrder()));

  private static final Comparator<Line> DEAREST_FIRST =
      Comparator.<Line, Payer.Kind>comparing(line -> line.payer.kind())
          .thenComparing(line -> -Math.round(line.amount.credits() * 1e9))
          .thenComparing(line -> line.payer.values().toString());

  /** In order of time; then the dearest first, then untagged work, then idle time. */
  static List<Line> of(Cost cost) {
    return cost.amounts().entrySet().stream()
        .map(entry -> new Line(entry.getKey(), entry.getValue(), null))
        .sorted(IN_TIME.thenComparing(DEAREST_FIRST))
        .toList();
  }

  /**
   * Each payer beside itself a period earlier, the greatest growth first. One that has gone stays,
   * with no credits.
   *
   * @param before null where the source does not reach back so far
   */
  static List<Line> compared(
      Cost cost, Period covered, @Nullable Cost before, Breakdown breakdown) {
    Per per = breakdown.per();
    LocalDate firstDay = LocalDate.ofInstant(covered.since(), breakdown.zone());
    LocalDate lastDay = LocalDate.ofInstant(covered.until().minusMillis(1), breakdown.zone());
    Map<Payer, Amount> earlier = new HashMap<>();
    Stream.of(before, per == null ? null : cost)
        .flatMap(it -> it == null ? Stream.empty() : it.amounts().entrySet().stream())
        .forEach(
            entry -> {
              LocalDate period = entry.getKey().period();
              LocalDate next = per == null || period == null ? null : per.plus(period, 1);
              if (next == null || !next.isAfter(lastDay)) {
                earlier.put(entry.getKey().in(next), entry.getValue());
              }
            });
    return Stream.concat(cost.amounts().keySet().stream(), earlier.keySet().stream())
        .distinct()
        .map(
            payer -> {
              boolean known =
                  before != null || requireNonNullElse(payer.period(), firstDay).isAfter(firstDay);
              return new Line(
                  payer,
                  cost.amounts().getOrDefault(payer, Amount.NONE),
                  known ? earlier.getOrDefault(payer, Amount.NONE).knownCredits() : null);
            })
        .sorted(
            IN_TIME
                .thenComparing(line -> -Math.round(requireNonNullElse(line.growth(), 0.0) * 1e9))
                .thenComparing(DEAREST_FIRST))
        .toList();
  }

  @Nullable Double growth() {
    Double credits = amount.knownCredits();
    return credits == null || previousCredits == null ? null : credits - previousCredits;
  }
}
