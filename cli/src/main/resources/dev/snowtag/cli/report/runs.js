// The runs that have a selected query, where there are several. Each row has its whole run's figures.
import { key, report } from './data.js';
import { byId, fill } from './dom.js';
import { jumpToTop } from './focus.js';
import { dateAndTime, duration, number, partOf } from './format.js';
import { go, NO_FILTERS } from './state.js';
import { runStatus, statusBadge } from './status.js';
import { sumsBy } from './sums.js';
import {
  activeRow,
  creditColumns,
  drawPager,
  drawTable,
  figureColumn,
  orderOf,
  pageOf,
  sortedBy,
} from './table.js';
import { parts, wholePart } from './wholeRuns.js';

const PAGE = 8;
const BEST_FIRST = ['ok', 'recovered', 'unknown', 'running', 'unfinished', 'failed'];

const whole = run => wholePart(run.code);

function columnsOf(runs) {
  const sorting = (name, style, rank, cell) => ({ name, style, rank, cell, descending: true });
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
      run => whole(run).first,
      run => dateAndTime(whole(run).start),
    ),
    figureColumn('Took', run => whole(run).end - whole(run).start, duration),
    sorting(
      'Queries',
      'figure',
      run => run.count,
      run => partOf(run.count, whole(run).count),
    ),
    ...(report.priced ? creditColumns(runs, run => whole(run).credits) : []),
  ];
}

/** The row is about the whole run, so that is what it leads to. */
function pick(run) {
  go({ ...NO_FILTERS, where: new Map([['run', run.value]]) });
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
    const cut = runs.some(run => run.count < whole(run).count);
    fill(byId('run-count'), number(runs.length), cut && ', each with its whole time and credits');
    return true;
  },
};
