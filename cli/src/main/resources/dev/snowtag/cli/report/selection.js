// From a state's filters to the queries that pass them.
import { end, everyQuery, fields, figures, findingsOf, key, queryWithId, report } from './data.js';
import { periodOf } from './period.js';
import { search } from './search.js';
import { stacks } from './stacks.js';
import { filtersOf } from './state.js';
import { keep } from './sums.js';

function having(column, value) {
  const code = column.codeOf(value);
  return query => column.codes[query] === code;
}

function* testsOf(state) {
  for (const [name, value] of state.where) yield having(key(name), value);
  if (state.status) yield having(fields.status, state.status);
  if (state.about) {
    const about = fields.findings.values.map(list => findingsOf(list).includes(+state.about));
    yield query => about[fields.findings.codes[query]];
  }
  if (state.beside) {
    const unit = figures.unit[queryWithId(state.beside)];
    yield query => figures.unit[query] === unit;
  }
  const period = periodOf(state);
  if (period) {
    const { from, to } = period;
    yield query =>
      from < to && figures.start[query] < to && (end(query) > from || figures.start[query] >= from);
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
  if (filters !== last.filters) last = { filters, period: periodOf(state), ...select(state) };
  return last;
}
