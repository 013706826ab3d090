// A run's own figures, which no filter changes.
import { combine, key, reported } from './data.js';
import { sumsBy, total } from './sums.js';

/** As in `snowtag runs`, each application's part in a run counts by itself. */
export const parts = combine([key('run'), key('app')], query => key('run').of(query));

const sumsByPart = new Map(sumsBy(parts, reported).map(part => [part.code, part]));

export const wholePart = code => sumsByPart.get(code);

export const wholeRun = name =>
  Object.assign(total([...sumsByPart.values()].filter(part => part.value === name)), { name });

/** The run that all of these queries belong to, with its name and its figures, or else null. */
export function onlyRunOf(queries) {
  const { codes, values } = key('run');
  const code = queries.length > 0 ? codes[queries[0]] : 0;
  if (code === 0 || queries.some(query => codes[query] !== code)) return null;
  return wholeRun(values[code]);
}
