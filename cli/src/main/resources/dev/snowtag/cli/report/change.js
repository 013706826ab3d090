// Finds where a series of daily rates stepped up, and tells that from its usual ups and downs.

/** Bars on each side of a step. */
const FEWEST_BARS = 2;

/** The least rise that counts, and one so steep that less evidence will do, as ratios. */
const [LEAST, STEEP] = [1.2, 3];

/** It takes three weeks to know each weekday's level and scatter. */
const THREE_WEEKS = 21;

const mean = values => values.reduce((sum, each) => sum + each, 0) / values.length;

/**
 * The levels before and from `at`, and the scatter around them. Only bars of one kind are set
 * against each other, so that a Monday is no rise over a Sunday.
 */
function levelsAround(at, series, kinds) {
  const sums = { at, weight: 0, before: 0, after: 0, scatter: 0, freedom: 0 };
  for (const kind of new Set(kinds)) {
    const before = series.filter((_, bar) => kinds[bar] === kind && bar < at);
    const after = series.filter((_, bar) => kinds[bar] === kind && bar >= at);
    for (const side of [before, after]) {
      const level = mean(side);
      sums.scatter += side.reduce((sum, each) => sum + (each - level) ** 2, 0);
      sums.freedom += Math.max(0, side.length - 1);
    }
    if (before.length === 0 || after.length === 0) continue;
    const weight = 1 / (1 / before.length + 1 / after.length);
    sums.weight += weight;
    sums.before += weight * mean(before);
    sums.after += weight * mean(after);
  }
  return sums;
}

/** A t-test, whose threshold is high since the step was picked from many, and so was the series. */
function isClearRise({ weight, before, after, scatter, freedom }) {
  const ratio = (after / before) ** 2;
  const threshold = ratio > STEEP && before > 0 ? 3.5 : 4 + 20 / freedom;
  return ratio > LEAST && after - before > threshold * Math.sqrt((scatter / freedom) * weight);
}

/**
 * The index from which a series is lastingly higher, or null. `weekdays` has each bar's, from 0 for
 * Sunday. Square roots are compared, since a dearer day also varies more.
 */
export function riseIn(series, weekdays) {
  // The dearest bar counts as the next, so that it alone makes no rise.
  const ceiling = series.toSorted().at(-2);
  const roots = series.map(rate => Math.sqrt(Math.min(rate, ceiling)));
  const weekends = weekdays.map(day => day % 6 === 0);
  const alike = weekdays.map(() => 0);
  let best = null;
  for (let at = FEWEST_BARS; at <= roots.length - FEWEST_BARS; at++) {
    const step = levelsAround(at, roots, weekends);
    // Around the first weekend several steps fit alike, and the plain levels settle it.
    step.misfit = step.scatter + levelsAround(at, roots, alike).scatter / 20;
    if (step.after > step.before && (best === null || step.misfit < best.misfit)) best = step;
  }
  if (best === null) return null;
  const step = roots.length < THREE_WEEKS ? best : levelsAround(best.at, roots, weekdays);
  return isClearRise(step) ? best.at : null;
}
