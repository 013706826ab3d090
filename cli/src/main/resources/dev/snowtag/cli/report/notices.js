// What the address asks for, and the page cannot show. Nothing in it is passed over in silence.
import { figures, keys, queryWithId, report } from './data.js';
import { button, byId, element, fill } from './dom.js';
import { WEIGHTS } from './flame.js';
import { cut } from './format.js';
import { chosenComparison } from './growth.js';
import { timeOf } from './period.js';
import { reveal } from './queries.js';

const quoted = text => `“${cut(text, 80)}”`;

function* ofTimes(state) {
  for (const text of [state.from, state.to]) {
    if (text && Number.isNaN(timeOf(text))) {
      yield `${quoted(text)} is not a time, so it is not used. Write one like 2026-12-08 14:30.`;
    }
  }
  if (timeOf(state.from) >= timeOf(state.to)) yield 'The chosen time ends before it begins.';
  if ((state.before || state.after) && chosenComparison(state) === null) {
    yield 'The periods to compare are not both among the whole bars of the chart of cost.';
  }
}

function* ofQueries({ queries }, state) {
  for (const id of new Set([...state.open, state.waterfall, state.beside].filter(Boolean))) {
    const query = queryWithId(id);
    if (query < report.earlier) {
      yield `No query with the ID ${quoted(id)} began in this report.`;
    } else if (state.open.includes(id) && !queries.includes(query)) {
      const show = button('button.link', `show ${id}`, () => reveal(query), 'Show it');
      yield [`The filters hide the query ${quoted(id)}. `, show];
    } else if ([state.waterfall, state.beside].includes(id) && !(figures.unit[query] >= 0)) {
      yield `The query ${quoted(id)} ran in no step.`;
    }
  }
}

function* ofNames(state) {
  for (const name of state.unknown)
    yield `The address has ${quoted(name)}, which means nothing here.`;
  for (const name of [...state.where.keys(), state.by]) {
    if (name && !keys.has(name)) yield `No query of this report has the key ${quoted(name)}.`;
  }
  if (state.weight && !WEIGHTS.has(state.weight)) {
    yield `This report cannot weigh call paths by ${quoted(state.weight)}.`;
  }
}

export const notices = {
  uses: ['open', 'waterfall', 'by', 'weight', 'before', 'after', 'unknown'],
  draw(selection, state) {
    const all = [...ofTimes(state), ...ofQueries(selection, state), ...ofNames(state)];
    fill(
      byId('notices'),
      all.slice(0, 3).map(notice => element('p', notice)),
    );
  },
};
