// The page's one state. It lives in the address's fragment, so a view can be reloaded and sent,
// and Back steps out of it.

/**
 * Which queries are meant. `where` gives a key's value, or null for queries that lack the key.
 * `about` is a finding's number, and `beside` a query whose whole execution of a step is meant.
 */
export const NO_FILTERS = {
  search: '',
  where: new Map(),
  status: '',
  about: '',
  beside: '',
  frames: [],
  from: '',
  to: '',
};

/** How they are shown. An empty choice leaves it to the view. */
const FIRST_PAGES = {
  page: '',
  runPage: '',
  stepPage: '',
  costPage: '',
  advicePage: '',
  finding: '',
  waterfall: '',
  open: [],
};
const NO_CHOICES = {
  weight: '',
  by: '',
  before: '',
  after: '',
  sort: '',
  runSort: '',
  stepSort: '',
  costSort: '',
  ...FIRST_PAGES,
};

const TEXTS = Object.entries({ ...NO_FILTERS, ...NO_CHOICES })
  .filter(([, value]) => value === '')
  .map(([name]) => name);
const NAMES = new Set([...TEXTS, 'without', 'frame', 'open']);

function parse(fragment) {
  const parameters = new URLSearchParams(fragment.slice(1));
  const where = new Map();
  const unknown = [];
  for (const [name, value] of parameters) {
    if (name.startsWith('where.')) where.set(name.slice('where.'.length), value);
    else if (name === 'without') where.set(value, null);
    else if (!NAMES.has(name)) unknown.push(name);
  }
  return {
    ...Object.fromEntries(TEXTS.map(name => [name, parameters.get(name) ?? ''])),
    where,
    frames: parameters.getAll('frame'),
    open: parameters.getAll('open'),
    unknown,
  };
}

function print(state) {
  return new URLSearchParams([
    ...TEXTS.filter(name => state[name]).map(name => [name, state[name]]),
    ...[...state.where].map(([key, value]) =>
      value === null ? ['without', key] : [`where.${key}`, value],
    ),
    ...state.frames.map(frame => ['frame', frame]),
    ...state.open.map(id => ['open', id]),
  ]).toString();
}

export const currentState = () => parse(location.hash);

/** Equal for states that select the same queries, and empty where nothing is filtered. */
export const filtersOf = state => print({ ...state, ...NO_CHOICES });

let draw;

/** The control that made the present step of the browser's history, and may still add to it. */
let author = null;

/** Draws the state now, and whenever it changes. `arrive` follows for an address from outside. */
export function drawWith(drawState, arrive) {
  draw = () => drawState(currentState());
  const follow = () => {
    author = null;
    draw();
    if (history.state === null) arrive();
    history.replaceState('visited', '');
  };
  addEventListener('popstate', follow);
  addEventListener('pageshow', event => event.persisted && follow());
  history.replaceState(null, '');
  follow();
}

/** Changes in a row `by` one control, such as the keys of a search, are one step for Back. */
export function go(changes, { by = null } = {}) {
  const before = currentState();
  const after = { ...before, ...changes };
  if (filtersOf(after) !== filtersOf(before)) {
    Object.assign(after, FIRST_PAGES, changes);
  }
  if (print(after) !== print(before)) {
    const continues = by !== null && by === author;
    history[continues ? 'replaceState' : 'pushState']('visited', '', `#${print(after)}`);
    author = by;
  }
  draw();
}

/** Changes the last step of the history, unseen, if this control made it. */
export function amend(changes, by) {
  if (by !== author) return;
  history.replaceState('visited', '', `#${print({ ...currentState(), ...changes })}`);
}

/** The change that sets these keys' values beside the present ones. Undefined removes a key. */
export function where(...pairs) {
  const all = new Map([...currentState().where, ...pairs]);
  return { where: new Map([...all].filter(([, value]) => value !== undefined)) };
}
