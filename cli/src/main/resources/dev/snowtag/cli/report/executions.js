// Steps and their executions, as `snowtag steps` counts them. An execution is always taken whole,
// since the time of a part of one would pass for a quick request.
import { combine, fields, figures, hasFailed, key, reported, wasRetried } from './data.js';
import { keep, sumsBy } from './sums.js';

const inSteps = keep(reported, query => figures.unit[query] >= 0);
const count = inSteps.reduce((most, query) => Math.max(most, figures.unit[query] + 1), 0);

/** By execution: its first query, and its figures. Its time is that of its requests to Snowflake. */
export const executions = {
  first: new Int32Array(count).fill(-1),
  queries: new Uint32Array(count),
  time: new Float64Array(count),
  credits: new Float64Array(count).fill(NaN),
  failed: new Uint8Array(count),
};

for (let i = 0; i < inSteps.length; i++) {
  const query = inSteps[i];
  const unit = figures.unit[query];
  if (executions.first[unit] < 0) executions.first[unit] = query;
  executions.queries[unit]++;
  if (fields.inside.codes[query] === 0) executions.time[unit] += figures.elapsed[query];
  if (hasFailed(query) && !wasRetried(query)) executions.failed[unit] = 1;
  if (figures.credits[query] >= 0) {
    executions.credits[unit] = (executions.credits[unit] || 0) + figures.credits[query];
  }
}

const steps = count > 0 && combine([key('app'), fields.step], query => query);

/** Every execution, the quickest first, so that no filter has to sort them again. */
const byTime = new Uint32Array(count)
  .map((_, unit) => unit)
  .sort(
    (a, b) => executions.time[a] - executions.time[b] || executions.first[a] - executions.first[b],
  );

export const queriesOf = unit => keep(inSteps, query => figures.unit[query] === unit);

/** The nearest rank: the least value that this share of them does not exceed. */
export const percentile = (sorted, share) => sorted[Math.ceil(share * sorted.length) - 1];

/** `units` are its executions, the quickest first. */
function stepOf(units, code) {
  const counts = new Uint32Array(units.length);
  const step = { units, failed: 0, time: 0, credits: null };
  units.forEach((unit, index) => {
    counts[index] = executions.queries[unit];
    step.failed += executions.failed[unit];
    step.time += executions.time[unit];
    if (executions.credits[unit] >= 0) step.credits += executions.credits[unit];
  });
  counts.sort();
  return Object.assign(step, {
    app: key('app').of(steps.values[code]),
    name: fields.step.of(steps.values[code]),
    usualQueries: percentile(counts, 0.5),
    manyQueries: percentile(counts, 0.95),
    usualTime: executions.time[percentile(units, 0.5)],
    longTime: executions.time[percentile(units, 0.95)],
  });
}

/** Each step's figures, over those of its executions that have one of these queries. */
export function stepsOf(selected) {
  if (count === 0) return [];
  const wanted = new Uint8Array(count);
  for (let i = 0; i < selected.length; i++) {
    const unit = figures.unit[selected[i]];
    if (unit >= 0) wanted[unit] = 1;
  }
  const unitsByStep = steps.values.map(() => []);
  for (let i = 0; i < count; i++) {
    const unit = byTime[i];
    if (wanted[unit]) unitsByStep[steps.codes[executions.first[unit]]].push(unit);
  }
  return unitsByStep.flatMap((units, code) => (units.length > 0 ? [stepOf(units, code)] : []));
}

/** Gives each of these steps its dearest `site`, by credits or else by time. */
export function addSites(some) {
  const stepByUnit = new Uint8Array(count);
  some.forEach((step, index) => {
    for (const unit of step.units) stepByUnit[unit] = index + 1;
  });
  const queries = keep(inSteps, query => stepByUnit[figures.unit[query]] > 0);
  some.forEach((step, index) => {
    const own = keep(queries, query => stepByUnit[figures.unit[query]] === index + 1);
    const sites = sumsBy(key('site'), own).filter(site => site.value !== null);
    step.site = sites.sort((a, b) => b.credits - a.credits || b.time - a.time)[0]?.value ?? null;
  });
}
