package dev.snowtag.cli.cost;

import org.jspecify.annotations.Nullable;

/**
 * What some queries cost.
 *
 * @param credits all that are known
 * @param estimated the part of them that is an estimate
 * @param idle the part of them that is a share of idle time
 * @param partlyUnknown whether any ran on a warehouse that nothing gives a price for
 */
record Amount(
    long queries,
    double credits,
    double estimated,
    double idle,
    double cloud,
    boolean partlyUnknown) {
  static final Amount NONE = new Amount(0, 0, 0, 0, 0, false);

  static Amount ofIdle(double credits) {
    return new Amount(0, credits, 0, credits, 0, false);
  }

  Amount plus(Amount other) {
    return new Amount(
        queries + other.queries,
        credits + other.credits,
        estimated + other.estimated,
        idle + other.idle,
        cloud + other.cloud,
        partlyUnknown || other.partlyUnknown);
  }

  /** Null in place of a zero that only means that no price is known. */
  @Nullable Double knownCredits() {
    return partlyUnknown && credits == 0 ? null : credits;
  }
}
