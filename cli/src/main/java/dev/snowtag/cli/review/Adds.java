package dev.snowtag.cli.review;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Traffic;
import dev.snowtag.cli.traffic.Use;
import dev.snowtag.sqltext.Shape;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Multiplies a finding of {@code check} by how often production runs that code. */
final class Adds {
  static final Needs NEEDS = Needs.of(Fact.UNIT_ID);

  private static final int DAYS_IN_A_MONTH = 30;

  private record Step(@Nullable String app, @Nullable String name) {}

  private final Traffic traffic;
  private final Checkout checkout;
  private final double days;
  private final Map<Step, Long> unitsOfStep = new HashMap<>();
  private final Map<Long, Long> unitsOfOrigin = new HashMap<>();

  Adds(Facts facts, Traffic traffic, Checkout checkout) {
    this.traffic = traffic;
    this.checkout = checkout;
    Period covered = facts.source().coverage().period();
    days =
        Duration.between(covered.since(), covered.until()).toMillis()
            / (double) Duration.ofDays(1).toMillis();
    facts.forEach(
        """
        SELECT app, step, NULL AS origin_id, COUNT(DISTINCT unit_id) AS units
        FROM facts WHERE ours GROUP BY 1, 2
        UNION ALL
        SELECT NULL, NULL, origin_id, COUNT(DISTINCT unit_id) FROM facts WHERE ours GROUP BY 3""",
        row -> {
          Long origin = row.optionalNumber("origin_id");
          if (origin == null) {
            Step step = new Step(row.optionalText("app"), row.optionalText("step"));
            unitsOfStep.put(step, row.number("units"));
          } else {
            unitsOfOrigin.put(origin, row.number("units"));
          }
        });
  }

  Finding of(CheckedChange change) {
    String step = change.step();
    String method = Frames.method(change.site());
    List<Use> uses =
        step == null
            ? traffic.through(method).stream().map(Traffic.Passage::use).distinct().toList()
            : ofThisCode(step);
    long units = step == null ? unitsThrough(uses) : unitsOf(uses);
    long added = (change.actual() - change.expected()) * units;
    Double each = creditsOfOne(change, uses);
    Double credits = each == null ? null : Double.valueOf(each * added);
    String count =
        "%s goes from %s to %s. "
            .formatted(
                step == null ? Frames.brief(method) : step,
                Words.number(change.expected()),
                Words.queries(change.actual()));
    return new Finding(
        Finding.Kind.ADDS,
        checkout.locate(change.site(), Shape.of(change.sql()), null).orElse(null),
        change.site(),
        step,
        uses,
        units == 0 ? null : Long.valueOf(added),
        credits,
        count
            + (units == 0
                ? "Production did not run it in this period, so there is no estimate."
                : estimate(noun(step), units, added, credits)));
  }

  /** Another team's service may have a step of the same name. */
  private List<Use> ofThisCode(String step) {
    List<Use> uses =
        traffic.withShape(any -> true).stream().filter(use -> step.equals(use.step())).toList();
    Set<@Nullable String> apps =
        uses.stream().filter(this::isInCheckout).map(use -> use.origin().app()).collect(toSet());
    return uses.stream().filter(use -> apps.contains(use.origin().app())).toList();
  }

  private boolean isInCheckout(Use use) {
    return use.origin().frames().stream().anyMatch(frame -> checkout.locate(frame).isPresent());
  }

  private long unitsOf(List<Use> uses) {
    return uses.stream()
        .map(use -> new Step(use.origin().app(), use.step()))
        .distinct()
        .mapToLong(step -> unitsOfStep.getOrDefault(step, 0L))
        .sum();
  }

  /** One unit may have several origins, so this is the least that there can be. */
  private long unitsThrough(List<Use> uses) {
    return uses.stream()
        .mapToLong(use -> unitsOfOrigin.getOrDefault(use.origin().id(), 0L))
        .max()
        .orElse(0);
  }

  /** What that very SQL costs in production, or else what the queries beside it do. */
  private @Nullable Double creditsOfOne(CheckedChange change, List<Use> uses) {
    Total same = Total.of(traffic.withShape(Shape.of(change.sql())::equals));
    Total total = same.credits() != null && change.sql() != null ? same : Total.of(uses);
    Double credits = total.credits();
    return credits == null || uses.isEmpty() ? null : Double.valueOf(credits / total.queries());
  }

  private static String noun(@Nullable String step) {
    return Objects.toString(step, "").matches("[A-Z]+ /.*") ? "request" : "run";
  }

  /** Less than a day says too little of a month. */
  private String estimate(String noun, long units, long added, @Nullable Double credits) {
    boolean monthly = days >= 1;
    double scale = monthly ? DAYS_IN_A_MONTH / days : 1;
    long daily = Math.round(units / days);
    String rate =
        monthly && daily >= 2
            ? Words.count(daily, noun, noun + "s") + " a day"
            : Words.count(Math.round(units * scale), noun, noun + "s")
                + (monthly ? " a month" : " in this period");
    return "At %s, that is an estimated %s %s%s%s."
        .formatted(
            rate,
            Words.queries(Math.round(Math.abs(added) * scale)),
            added > 0 ? "more" : "fewer",
            credits == null ? "" : ", or about " + Senders.credits(Math.abs(credits) * scale),
            monthly ? (credits == null ? "" : ",") + " a month" : "");
  }
}
