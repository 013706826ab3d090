// The table of runs, where there are several. Choosing one filters the page by it.
import { combine, key, report } from './data.js';
import { byId, fill } from './dom.js';
import { jumpToTop } from './focus.js';
import { amountsUpTo, dateAndTime, duration, number } from './format.js';
import { go, where } from './state.js';
import { runStatus, statusBadge } from './status.js';
import { sumsBy } from './sums.js';
import { activeRow, drawPager, drawTable, orderOf, pageOf, sortedBy } from './table.js';

const PAGE = 8;
const BEST_FIRST = ['ok', 'recovered', 'unknown', 'running', 'unfinished', 'failed'];

/** As in `snowtag runs`, each application's part in a run has a row. */
const parts = combine([key('run'), key('app')], query => key('run').of(query));

function columnsOf(runs) {
  const credits = amountsUpTo(runs.reduce((most, run) => Math.max(most, run.credits), 0));
  const sorting = (name, style, rank, cell) => ({ name, style, rank, cell, descending: true });
  const figure = (name, rank, format) => sorting(name, 'figure', rank, run => format(rank(run)));
  return [
    { name: 'Run', style: 'name', cell: run => run.value || '(empty)' },
    { name: 'App', style: 'app', cell: run => key('app').of(run.first) },
    sorting(
      'Status',
      'outcome',
      run => BEST_FIRST.indexOf(runStatus(run.first)),
      run => statusBadge(runStatus(run.first)),
    ),
    sorting(
      'Started',
      'time',
      run => run.first,
      run => dateAndTime(run.start),
    ),
    figure('Took', run => run.end - run.start, duration),
    figure('Queries', run => run.count, number),
    report.priced && figure('Credits', run => run.credits, credits),
  ].filter(Boolean);
}

function pick(run) {
  go(where(['run', run.value]));
  jumpToTop();
}

export const runTable = {
  section: 'runs',
  uses: ['runSort', 'runPage'],
  draw({ queries }, state) {
    const runs = sumsBy(parts, queries).filter(run => run.value !== null);
    if (runs.length < 2) return false;
    const columns = columnsOf(runs);
    const order = orderOf(columns, state.runSort, '-Started');
    const page = pageOf(sortedBy(order, runs.reverse()), state.runPage, PAGE);
    drawTable(byId('run-table'), {
      columns,
      rows: page.items.map(run => activeRow(columns, run, `run ${run.code}`, () => pick(run))),
      order,
      onSort: runSort => go({ runSort, runPage: '' }),
    });
    drawPager(byId('run-pager'), page, runPage => go({ runPage }));
    fill(byId('run-count'), number(runs.length));
    return true;
  },
};
