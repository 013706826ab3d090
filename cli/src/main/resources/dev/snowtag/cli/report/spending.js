// Credits by key and by bar. Every charge was worked out before any filter, as for `snowtag cost`,
// so the page only adds them.
import { bounds, lengthOf } from './bars.js';
import { charges, report } from './data.js';
import { oneLine } from './format.js';
import { valueName } from './stacks.js';
import { marked, Sums, sumOf, sumsBy } from './sums.js';

const IDLE = -1;

/** Idle time belongs to no query, so any filter leaves it out. */
const hasIdle = selection => !selection.filters && report.hasIdle;

const idleCredits = charges.credits.reduce(
  (sum, credits, i) => (charges.query[i] === IDLE ? sum + credits : sum),
  0,
);

export function creditsOf(selection) {
  const { credits } = sumOf(selection.spenders);
  return hasIdle(selection) ? credits + idleCredits : credits;
}

/** Calls `add(index, bar, credits)` for each selected charge of a row, with the row's index. */
function eachCharge(column, rows, selection, add) {
  selection.marks ??= marked(selection.spenders);
  const selected = selection.marks;
  const indexByCode = new Int32Array(column.values.length).fill(-1);
  rows.forEach((row, index) => {
    if (!row.isIdle) indexByCode[row.code] = index;
  });
  const idle = rows.findIndex(row => row.isIdle);
  for (let i = 0; i < charges.query.length; i++) {
    const query = charges.query[i];
    if (query !== IDLE && !selected[query]) continue;
    const index = query === IDLE ? idle : indexByCode[column.codes[query]];
    if (index >= 0) add(index, charges.period[i], charges.credits[i]);
  }
}

/** Each row's credits in each bar. With `groupOf`, rows are added up in `count` groups. */
export function creditsByBar(
  column,
  rows,
  selection,
  count = rows.length,
  groupOf = index => index,
) {
  const all = Array.from({ length: count }, () => new Float64Array(bounds.length - 1));
  eachCharge(column, rows, selection, (index, bar, credits) => {
    all[groupOf(index)][bar] += credits;
  });
  return all;
}

/** Gives each row its rates of spending `before` and `after`. */
export function addRates(column, rows, selection, { before, after }) {
  const [lengthBefore, lengthAfter] = [before, after].map(lengthOf);
  for (const row of rows) Object.assign(row, { before: 0, after: 0 });
  eachCharge(column, rows, selection, (index, bar, credits) => {
    if (bar >= before.from && bar < before.to) rows[index].before += credits / lengthBefore;
    if (bar >= after.from && bar < after.to) rows[index].after += credits / lengthAfter;
  });
}

/** A row for each value of a key, the dearest first, and then one for idle time. */
export function spendingBy(name, column, selection) {
  const rows = sumsBy(column, selection.spenders);
  const rowByCode = new Array(column.values.length);
  for (const row of rows) {
    rowByCode[row.code] = row;
    row.name = oneLine(valueName(name, row.value), 300);
  }
  // As in `snowtag cost`, a query counts where it began, and its credits where they were spent.
  for (const query of selection.spenders.subarray(0, -selection.queries.length)) {
    rowByCode[column.codes[query]].count--;
  }
  rows.sort((a, b) => b.credits - a.credits);
  const idle = { name: '(idle)', isIdle: true, priced: 1, spent: idleCredits };
  return hasIdle(selection) ? [...rows, Object.assign(new Sums(), idle)] : rows;
}
