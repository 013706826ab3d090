// The search box, the lists and the chips. Each shows the state, and keeps none of its own.
import { fields, keys, report, varies } from './data.js';
import { button, byId, element, fill, onClick, withAttributes } from './dom.js';
import { jumpToSection } from './focus.js';
import { cut, number, oneLine, span } from './format.js';
import { select } from './selection.js';
import { shortName, valueName } from './stacks.js';
import { go, NO_FILTERS, where } from './state.js';
import { valuesOf } from './sums.js';

const MOST_OPTIONS = 2000;
const USUAL_KEYS = ['app', 'run', 'step', 'scope', 'owner', ...report.labels.slice(0, 3)];
const collator = new Intl.Collator('en', { numeric: true });

function keyList(name, state) {
  return {
    name,
    identity: `where.${name}`,
    column: keys.get(name),
    chosen: state.where.get(name),
    change: value => where([name, value]),
  };
}

function statusList(state) {
  return {
    name: keys.has('status') ? 'query status' : 'status',
    identity: 'status',
    column: fields.status,
    chosen: state.status || undefined,
    change: value => ({ status: value ?? '' }),
  };
}

/** A list offers the values that the other filters leave. Of very many, it has the latest. */
function listOf({ name, identity, column, chosen, change }, queries, state) {
  const among = chosen === undefined ? queries : select({ ...state, ...change(undefined) }).queries;
  const all = valuesOf(column, among);
  const offered = new Set([...all.slice(-MOST_OPTIONS), ...(chosen === undefined ? [] : [chosen])]);
  const values = [undefined, ...[...offered].sort((a, b) => collator.compare(a ?? '', b ?? ''))];
  const textOf = value => cut(value === undefined ? `Any ${name}` : valueName(name, value), 80);
  const more = `${number(all.length - MOST_OPTIONS)} earlier: search for one`;
  const list = element(
    chosen === undefined ? 'select' : 'select.chosen',
    values.map(value => new Option(textOf(value), '', false, value === chosen)),
    all.length > MOST_OPTIONS && withAttributes(new Option(more), { disabled: '' }),
  );
  list.classList.toggle('long', values.length > 100);
  list.onchange = () => go(change(values[list.selectedIndex]));
  return withAttributes(list, { name: identity, 'aria-label': name, 'data-focus': identity });
}

const listedKeys = [...new Set([...USUAL_KEYS, 'warehouse_name'])].filter(
  name => keys.has(name) && varies(keys.get(name)),
);

function* chipsOf(state) {
  for (const [name, value] of state.where) {
    const text = value === null ? `no ${name}` : `${name}: ${valueName(name, value)}`;
    yield [text, where([name, undefined])];
  }
  if (state.status) yield [`${statusList(state).name}: ${state.status}`, { status: '' }];
  if (state.shape) yield [`like: ${oneLine(state.shape, 60)}`, { shape: '' }];
  if (state.frames.length > 0) yield [`under: ${shortName(state.frames.at(-1))}`, { frames: [] }];
  if (state.period) yield [span(state.period.from, state.period.to), { period: null }];
}

/** A chip that is removed hands the focus to the next one, or to the search box. */
function remove(index, change) {
  go(change);
  const left = byId('chips').querySelectorAll('.chip');
  (left[index] ?? left[index - 1] ?? byId('search')).focus({ preventScroll: true });
}

function drawChips(state) {
  const chips = [...chipsOf(state)].map(([text, change], index) =>
    withAttributes(
      button('button.chip', `chip ${text}`, () => remove(index, change), element('span', text)),
      { 'aria-label': `Remove the filter ${text}`, title: text },
    ),
  );
  const clear = button('button.link', 'clear', () => remove(0, NO_FILTERS), 'Clear all');
  fill(byId('chips'), chips, chips.length > 1 && clear);
}

/** A search is one step in the browser's history, however many keys it takes. */
let searchedAt = null;
byId('search').oninput = event => {
  go({ search: event.target.value }, { replace: searchedAt === location.hash });
  searchedAt = location.hash;
};

onClick(byId('clear'), () => remove(0, NO_FILTERS));
for (const link of byId('sections').children) link.onclick = () => jumpToSection(link.value);

export const filters = {
  draw({ queries }, state) {
    if (byId('search').value !== state.search) byId('search').value = state.search;
    const lists = listedKeys.map(name => keyList(name, state));
    if (varies(fields.status)) lists.push(statusList(state));
    fill(
      byId('lists'),
      lists.map(list => listOf(list, queries, state)),
    );
    drawChips(state);
    byId('nothing').hidden = queries.length > 0;
  },
};
