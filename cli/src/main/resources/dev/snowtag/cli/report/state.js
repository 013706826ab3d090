// The page's one state. It lives in the address's fragment, so a view can be reloaded and sent,
// and Back steps out of it.

/** Which queries are meant. `where` gives a key's value, or null for queries that lack the key. */
export const NO_FILTERS = {
  search: '',
  where: new Map(),
  status: '',
  shape: '',
  frames: [],
  period: null,
};

/** How they are shown. An empty choice leaves it to the view. */
const FIRST_PAGES = { page: '', runPage: '', costPage: '', advicePage: '', finding: '', open: [] };
const NO_CHOICES = { weight: '', by: '', sort: '', runSort: '', costSort: '', ...FIRST_PAGES };

const TEXTS = Object.entries({ ...NO_FILTERS, ...NO_CHOICES })
  .filter(([, value]) => value === '')
  .map(([name]) => name);

function parse(fragment) {
  const parameters = new URLSearchParams(fragment.slice(1));
  const where = new Map();
  for (const [name, value] of parameters) {
    if (name.startsWith('where.')) where.set(name.slice('where.'.length), value);
    if (name === 'without') where.set(value, null);
  }
  const [from, to] = ['from', 'to'].map(name => Date.parse(parameters.get(name)));
  return {
    ...Object.fromEntries(TEXTS.map(name => [name, parameters.get(name) ?? ''])),
    where,
    frames: parameters.getAll('frame'),
    period: from < to ? { from, to } : null,
    open: parameters.getAll('open'),
  };
}

function print(state) {
  const time = millis => new Date(millis).toISOString();
  return new URLSearchParams([
    ...TEXTS.filter(name => state[name]).map(name => [name, state[name]]),
    ...[...state.where].map(([key, value]) =>
      value === null ? ['without', key] : [`where.${key}`, value],
    ),
    ...state.frames.map(frame => ['frame', frame]),
    ...Object.entries(state.period ?? {}).map(([name, millis]) => [name, time(millis)]),
    ...state.open.map(id => ['open', id]),
  ]).toString();
}

const currentState = () => parse(location.hash);

/** Equal for states that select the same queries, and empty where nothing is filtered. */
export const filtersOf = state => print({ ...state, ...NO_CHOICES });

let draw;

/** Draws the state now, and whenever it changes. */
export function drawWith(drawState) {
  draw = () => drawState(currentState());
  addEventListener('popstate', draw);
  addEventListener('pageshow', event => event.persisted && draw());
  draw();
}

/** With `replace`, the change takes the place of the last step in the browser's history. */
export function go(changes, { replace = false } = {}) {
  const before = currentState();
  const after = { ...before, ...changes };
  if (filtersOf(after) !== filtersOf(before)) {
    Object.assign(after, FIRST_PAGES, changes);
  }
  if (print(after) !== print(before)) {
    history[replace ? 'replaceState' : 'pushState'](null, '', `#${print(after)}`);
  }
  draw();
}

/** The change that sets these keys' values beside the present ones. Undefined removes a key. */
export function where(...pairs) {
  const all = new Map([...currentState().where, ...pairs]);
  return { where: new Map([...all].filter(([, value]) => value !== undefined)) };
}
