// What grew: two stretches of the chart to compare, which the page finds or a person chooses.
import {
  barId,
  barName,
  barsName,
  bounds,
  lengthOf,
  RATE,
  unit,
  weekdayOf,
  wholeBars,
} from './bars.js';
import { riseIn } from './change.js';
import { button, element, withAttributes } from './dom.js';
import { amount, amountsUpTo, costing } from './format.js';
import { creditsByBar } from './spending.js';
import { go } from './state.js';
import { onlyRunOf } from './wholeRuns.js';

/** A rise that is less than this share of all spending is not worth a sentence. */
const LEAST_SHARE = 0.01;

/** Each value of these comes and goes by its nature, which is no growth. */
const PASSING_KEYS = new Set([
  'run',
  'step_id',
  'trace_id',
  'span_id',
  'action_id',
  'jvm',
  'version',
  'commit',
]);

const barsOf = ({ from, to }) => Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);
const choices = barsOf(wholeBars);

export const canCompare = choices.length > 1;

function stretchOf(text) {
  const bars = text.split('/').map(id => choices.find(bar => barId(bar) === id));
  const isRange = bars.length <= 2 && bars[0] <= bars.at(-1);
  return isRange ? { from: bars[0], to: bars.at(-1) + 1 } : null;
}

const textOf = ({ from, to }) => `${barId(from)}/${barId(to - 1)}`;

/** The two stretches that the address names, or null. */
export function chosenComparison(state) {
  const [before, after] = [stretchOf(state.before), stretchOf(state.after)];
  return before && after ? { before, after } : null;
}

/** A run's first and last bars are cut by the run itself. */
function searchedBars(queries) {
  const run = onlyRunOf(queries);
  return choices.filter(bar => !run || (bounds[bar] >= run.start && bounds[bar + 1] <= run.end));
}

const rateOf = (credits, stretch) =>
  credits.subarray(stretch.from, stretch.to).reduce((sum, each) => sum + each, 0) /
  lengthOf(stretch);

/** Of the rows of a key, the one with the largest lasting rise, with the stretches around it. */
export function findRise(name, column, rows, selection) {
  const bars = searchedBars(selection.queries);
  if (unit === 'hour' || PASSING_KEYS.has(name) || bars.length === 0) return null;
  const all = { from: bars[0], to: bars.at(-1) + 1 };
  const spent = rows.reduce((sum, row) => sum + row.credits, 0);
  const least = (LEAST_SHARE * spent) / lengthOf({ from: 0, to: bounds.length - 1 });
  const candidates = rows.filter(row => row.credits > least);
  const weekdays = bars.map(bar => (unit === 'day' ? weekdayOf(bar) : 0));
  let most = null;
  creditsByBar(column, candidates, selection).forEach((credits, index) => {
    const at = riseIn(
      Float64Array.from(bars, bar => rateOf(credits, { from: bar, to: bar + 1 })),
      weekdays,
    );
    if (at === null) return;
    const [before, after] = [
      { from: all.from, to: bars[at] },
      { from: bars[at], to: all.to },
    ];
    const [was, is] = [rateOf(credits, before), rateOf(credits, after)];
    if (is - was > (most ? most.is - most.was : least)) {
      most = { name: candidates[index].name, key: name, before, after, was, is };
    }
  });
  return most;
}

function sentenceOf({ key, name, was, is }, when = '') {
  const credits = amountsUpTo(is);
  return element(
    'p',
    element('strong', `The ${key} ${name} grew most`),
    `, from ${credits(was)} to ${credits(is)} credits ${RATE}${when}.`,
    costing(is - was) && ` That costs ${costing(is - was)} more ${RATE}.`,
  );
}

/** `rises` are of the chosen key and of the sites. */
export function foundSentences(rises) {
  if (rises.length === 0)
    return element('p.quiet', 'No rise stands out from the usual ups and downs.');
  const start = rise => `, starting ${unit === 'day' ? 'on' : 'in'} ${barName(rise.after.from)}`;
  return rises.map(rise => sentenceOf(rise, start(rise)));
}

/** `rows` have their rates `before` and `after`, and so has their `whole`. */
export function chosenSentence(name, rows, whole, { before, after }) {
  const most = rows.reduce((a, b) => (b.after - b.before > a.after - a.before ? b : a));
  const rise = { key: name, name: most.name, was: most.before, is: most.after };
  if (rise.is - rise.was > LEAST_SHARE * whole.before && amount(rise.is) !== amount(rise.was)) {
    return sentenceOf(rise);
  }
  return element(
    'p.quiet',
    `No ${name} costs clearly more ${RATE} in ${barsName(after)} than in ${barsName(before)}.`,
  );
}

/** The later half against the earlier, in whole weeks where there are two. */
function halves() {
  const half = Math.floor(choices.length / 2);
  const length = unit === 'day' && half > 7 ? half - (half % 7) : half;
  const { to } = wholeBars;
  return { before: { from: to - 2 * length, to: to - length }, after: { from: to - length, to } };
}

const compare = ({ before, after }) => go({ before: textOf(before), after: textOf(after) });

/** An end that passes the other takes it along. */
function endList(comparison, side, end) {
  const { from, to } = comparison[side];
  const chosen = end === 'first' ? from : to - 1;
  const list = element(
    'select',
    choices.map(bar => new Option(barId(bar), bar, false, bar === chosen)),
  );
  list.onchange = () => {
    const bar = Number(list.value);
    const stretch =
      end === 'first'
        ? { from: bar, to: Math.max(to, bar + 1) }
        : { from: Math.min(from, bar), to: bar + 1 };
    compare({ ...comparison, [side]: stretch });
  };
  const label = `The ${end} ${unit} ${side}`;
  return withAttributes(list, { name: `${side}.${end}`, 'aria-label': label, 'data-focus': label });
}

export function comparisonControls(comparison, isChosen) {
  if (comparison === null) {
    return button('button.plain', 'compare', () => compare(halves()), 'Compare two periods');
  }
  const stretch = (side, name) =>
    element(
      'span.stretch',
      element('span', element(`i.swatch.${side}`), name),
      endList(comparison, side, 'first'),
      'to',
      endList(comparison, side, 'last'),
    );
  const reset = () => go({ before: '', after: '' });
  return [
    stretch('before', 'Before'),
    stretch('after', 'After'),
    isChosen && button('button.link', 'compare', reset, 'Let the page find the change'),
  ];
}
