// From a state's filters to the queries that pass them.
import { end, everyQuery, fields, figures, key, keys, report } from './data.js';
import { stacks } from './stacks.js';
import { filtersOf } from './state.js';
import { keep } from './sums.js';

const searched = [
  ...keys.values(),
  fields.id,
  fields.status,
  fields.error,
  fields.sql,
  fields.path,
  fields.root,
]
  .filter(column => column.values.length > 1)
  .sort((a, b) => a.values.length - b.values.length);
let lastSearch = { text: null };

/** Any white space matches any other, since a row shows its SQL on one line. */
function patternOf(text) {
  const words = text.split(/\s+/).map(word => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(words.join('\\s+'), 'i');
}

const [UNTRIED, MISS, HIT] = [0, 1, 2];

/** Each distinct value is tried at most once, and not for a query that is marked already. */
function markMatches({ values, codes }, pattern, found) {
  const results = new Uint8Array(values.length);
  results[0] = MISS;
  for (let query = 0; query < codes.length; query++) {
    if (found[query]) continue;
    const code = codes[query];
    if (results[code] === UNTRIED) results[code] = pattern.test(values[code]) ? HIT : MISS;
    if (results[code] === HIT) found[query] = 1;
  }
}

/** Marks the queries that have the text. */
function search(text) {
  if (text !== lastSearch.text) {
    const pattern = patternOf(text);
    const found = new Uint8Array(everyQuery.length);
    for (const column of searched) markMatches(column, pattern, found);
    lastSearch = { text, found };
  }
  return lastSearch.found;
}

function having(column, value) {
  const code = column.codeOf(value);
  return query => column.codes[query] === code;
}

function* testsOf(state) {
  for (const [name, value] of state.where) yield having(key(name), value);
  if (state.status) yield having(fields.status, state.status);
  if (state.shape) yield having(fields.shape, state.shape);
  if (state.period) {
    const { from, to } = state.period;
    yield query => figures.start[query] < to && (end(query) > from || figures.start[query] >= from);
  }
  if (state.frames.length > 0) {
    const below = stacks.values.map(stack =>
      state.frames.every((name, depth) => stack[depth]?.name === name),
    );
    yield query => below[stacks.codes[query]];
  }
  if (state.search.trim()) {
    const found = search(state.search.trim().slice(0, 2000));
    yield query => found[query];
  }
}

/** `queries` began in the report's period. `spenders` has also those that only ran into it. */
export function select(state) {
  const spenders = [...testsOf(state)].reduce(keep, everyQuery);
  const first = spenders.findIndex(query => query >= report.earlier);
  return { spenders, queries: spenders.subarray(first < 0 ? spenders.length : first) };
}

let last = { filters: null };

/** The same object for as long as the filters stay the same, so that views can tell. */
export function selectionOf(state) {
  const filters = filtersOf(state);
  if (filters !== last.filters) last = { filters, ...select(state) };
  return last;
}
