// Credits by key and by period. Every charge was worked out before any filter, by the relation
// behind `snowtag cost`, so the page only adds them.
import { charges, report } from './data.js';
import { marked, Sums, sumOf, sumsBy } from './sums.js';

const { bounds, compared } = report.periods;
const IDLE = -1;

const idleByPeriod = new Float64Array(bounds.length - 1);
charges.query.forEach((query, i) => {
  if (query === IDLE) idleByPeriod[charges.period[i]] += charges.credits[i];
});

const sum = amounts => amounts.reduce((all, each) => all + each, 0);

/** Idle time belongs to no query, so any filter leaves it out. */
export const hasIdle = selection => !selection.filters && report.hasIdle;

export function creditsOf(selection) {
  const { credits } = sumOf(selection.spenders);
  return hasIdle(selection) ? credits + sum(idleByPeriod) : credits;
}

/** Calls `add(query, period, credits)` for each charge of the selected queries. */
export function eachCharge({ spenders }, add) {
  const selected = marked(spenders);
  for (let i = 0; i < charges.query.length; i++) {
    const query = charges.query[i];
    if (query !== IDLE && selected[query]) add(query, charges.period[i], charges.credits[i]);
  }
}

export function idleRow() {
  const [before, after] = [0, 1].map(half =>
    compared ? sum(idleByPeriod.slice(compared[half], compared[half + 1])) : 0,
  );
  const spent = sum(idleByPeriod);
  return Object.assign(new Sums(), { isIdle: true, priced: 1, spent, before, after, idleByPeriod });
}

/** A row for each value of a column, with its credits `before` and `after` in the compared periods. */
export function spendingBy(column, selection) {
  const rows = sumsBy(column, selection.spenders);
  const rowByCode = new Array(column.values.length);
  for (const row of rows) rowByCode[row.code] = Object.assign(row, { before: 0, after: 0 });
  // As in `snowtag cost`, a query counts where it began, and its credits where they were spent.
  for (const query of selection.spenders.subarray(0, -selection.queries.length)) {
    rowByCode[column.codes[query]].count--;
  }
  if (compared) {
    eachCharge(selection, (query, period, credits) => {
      if (period < compared[0] || period >= compared[2]) return;
      const row = rowByCode[column.codes[query]];
      if (period < compared[1]) row.before += credits;
      else row.after += credits;
    });
  }
  return rows;
}
