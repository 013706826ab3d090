// Steps and their executions, as `snowtag steps` counts them. An execution is always taken whole,
// since the time of a part of one would pass for a quick request.
import { fields, figures, hasFailed, key, reported, wasRetried } from './data.js';
import { keep, sumsBy } from './sums.js';

const count = figures.unit.reduce((most, unit) => (unit >= most ? unit + 1 : most), 0);

/** By execution: its first query, and its figures. Its time is that of its requests to Snowflake. */
export const executions = {
  first: new Int32Array(count).fill(-1),
  queries: new Uint32Array(count),
  time: new Float64Array(count),
  failed: new Uint8Array(count),
};

const inSteps = keep(reported, query => figures.unit[query] >= 0);

for (const query of inSteps) {
  const unit = figures.unit[query];
  if (executions.first[unit] < 0) executions.first[unit] = query;
  executions.queries[unit]++;
  if (fields.inside.codes[query] === 0) executions.time[unit] += figures.elapsed[query];
  if (hasFailed(query) && !wasRetried(query)) executions.failed[unit] = 1;
}

export const queriesOf = unit => keep(inSteps, query => figures.unit[query] === unit);

/** The nearest rank: the least value that this share of them does not exceed. */
export const percentile = (sorted, share) => sorted[Math.ceil(share * sorted.length) - 1];

const sortedValues = (figure, units) => Float64Array.from(units, unit => figure[unit]).sort();

function dearestSite(queries) {
  const sites = sumsBy(key('site'), queries).filter(site => site.value !== null);
  return sites.sort((a, b) => b.credits - a.credits || b.time - a.time)[0]?.value ?? null;
}

function stepOf({ units, queries }) {
  const [counts, times] = [executions.queries, executions.time].map(figure =>
    sortedValues(figure, units),
  );
  const priced = queries.filter(query => figures.credits[query] >= 0);
  return {
    app: key('app').of(queries[0]),
    name: fields.step.of(queries[0]),
    units,
    queries,
    times,
    failed: units.reduce((sum, unit) => sum + executions.failed[unit], 0),
    time: times.reduce((sum, each) => sum + each, 0),
    usualQueries: percentile(counts, 0.5),
    manyQueries: percentile(counts, 0.95),
    usualTime: percentile(times, 0.5),
    longTime: percentile(times, 0.95),
    credits:
      priced.length > 0 ? priced.reduce((sum, query) => sum + figures.credits[query], 0) : null,
    get site() {
      return dearestSite(queries);
    },
  };
}

/** Each step's figures, over those of its executions that have one of these queries. */
export function stepsOf(selected) {
  const wanted = new Uint8Array(count);
  for (const query of selected) {
    if (figures.unit[query] >= 0) wanted[figures.unit[query]] = 1;
  }
  const [apps, names] = [key('app'), fields.step];
  const steps = new Map();
  for (const query of inSteps) {
    const unit = figures.unit[query];
    if (!wanted[unit]) continue;
    const code = apps.codes[query] * names.values.length + names.codes[query];
    if (!steps.has(code)) steps.set(code, { units: [], queries: [] });
    const step = steps.get(code);
    step.queries.push(query);
    if (executions.first[unit] === query) step.units.push(unit);
  }
  return [...steps.values()].map(stepOf);
}
