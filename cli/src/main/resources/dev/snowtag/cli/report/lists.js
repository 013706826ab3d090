// The lists of values and the fields for times. Each shows the state, and keeps none of its own.
import { end, everyQuery, fields, figures, keys, report, varies } from './data.js';
import { byId, element, fill, withAttributes } from './dom.js';
import { cut, dateAndTime, number, withMillis } from './format.js';
import { timeOf } from './period.js';
import { select } from './selection.js';
import { valueName } from './stacks.js';
import { go, where } from './state.js';
import { valuesOf } from './sums.js';

const MOST_OPTIONS = 2000;
const TYPING_PAUSE = 1500;
const USUAL_KEYS = ['app', 'run', 'step', 'scope', 'owner', ...report.labels.slice(0, 3)];
const collator = new Intl.Collator('en', { numeric: true });

export const STATUS = keys.has('status') ? 'query status' : 'status';

const keyList = (name, state) => ({
  name,
  identity: `where.${name}`,
  column: keys.get(name),
  chosen: state.where.get(name),
  change: value => where([name, value]),
});

const statusList = state => ({
  name: STATUS,
  identity: 'status',
  column: fields.status,
  chosen: state.status || undefined,
  change: value => ({ status: value ?? '' }),
});

let typed = { text: '' };

/**
 * What has been typed into a closed list chooses the first value that begins so. The browser's own
 * search would start after the present value, and forget its text at each redraw.
 */
function typeInto({ name, identity, change }, values, event) {
  const continues = typed.identity === identity && event.timeStamp - typed.at < TYPING_PAUSE;
  const isText = event.key.length === 1 && !(event.ctrlKey || event.metaKey || event.altKey);
  if (!isText || (event.key === ' ' && !continues)) return;
  event.preventDefault();
  const text = (continues ? typed.text : '') + event.key.toLowerCase();
  // Where a name turns out to be none of the list's, its beginning must not stand for it.
  const fitting = values.filter(value => valueName(name, value).toLowerCase().startsWith(text));
  const [first] = fitting.sort((a, b) => collator.compare(a ?? '', b ?? ''));
  go(change(first), { by: identity });
  typed = { identity, text, at: performance.now() };
}

/** A list offers the values that the other filters leave. Of very many, it has the latest. */
function listOf(filter, queries, state) {
  const { name, identity, column, chosen, change } = filter;
  const among = chosen === undefined ? queries : select({ ...state, ...change(undefined) }).queries;
  const all = valuesOf(column, among);
  const offered = new Set([...all.slice(-MOST_OPTIONS), ...(chosen === undefined ? [] : [chosen])]);
  const values = [undefined, ...[...offered].sort((a, b) => collator.compare(a ?? '', b ?? ''))];
  const textOf = value => cut(value === undefined ? `Any ${name}` : valueName(name, value), 80);
  const more = `${number(all.length - MOST_OPTIONS)} earlier: type a name`;
  const list = element(
    chosen === undefined ? 'select' : 'select.chosen',
    values.map(value => new Option(textOf(value), '', false, value === chosen)),
    all.length > MOST_OPTIONS && withAttributes(new Option(more), { disabled: '' }),
  );
  list.classList.toggle('long', values.length > 100);
  list.onchange = () => go(change(values[list.selectedIndex]));
  list.onkeydown = event => typeInto(filter, all, event);
  return withAttributes(list, { name: identity, 'aria-label': name, 'data-focus': identity });
}

const listedKeys = [...new Set([...USUAL_KEYS, 'warehouse_name'])].filter(
  name => keys.has(name) && varies(keys.get(name)),
);

const ENDS = {
  from: figures.start[report.earlier],
  to: everyQuery.reduce((latest, query) => Math.max(latest, end(query)), 0),
};

for (const [name, millis] of Object.entries(ENDS)) {
  byId(name).placeholder = dateAndTime(millis);
  byId(name).onchange = event => go({ [name]: event.target.value.trim() });
}
fill(byId('zone'), report.zone);

/** A field shows its time on the report's clocks, however the address spells it. */
function drawTime(field, text) {
  const millis = timeOf(text);
  field.value = Number.isNaN(millis) ? text : withMillis(millis).replace(/\.000$/, '');
  field.classList.toggle('chosen', text !== '');
}

export const lists = {
  draw({ queries }, state) {
    const all = listedKeys.map(name => keyList(name, state));
    if (varies(fields.status)) all.push(statusList(state));
    fill(
      byId('values'),
      all.map(list => listOf(list, queries, state)),
    );
    for (const name of Object.keys(ENDS)) drawTime(byId(name), state[name]);
  },
};
