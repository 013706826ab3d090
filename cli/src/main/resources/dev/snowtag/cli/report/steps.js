// How each endpoint, listener or batch step behaves, and below it one execution of the chosen one.
import { fields, figures, queryWithId, report } from './data.js';
import { breakable, byId, element, fill, withAttributes } from './dom.js';
import { addSites, executions, stepsOf } from './executions.js';
import { counted, duration, number, oneLine } from './format.js';
import { shortName } from './stacks.js';
import { go } from './state.js';
import { knowsStatus } from './status.js';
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
import { drawWaterfall, slowExecution } from './waterfall.js';

const PAGE = 8;

function columnsOf(steps) {
  const manyApps = steps.some(step => step.app !== steps[0].app);
  const failures = count => (count > 0 ? element('span.bad', number(count)) : '0');
  return [
    {
      name: 'Step',
      style: 'name',
      cell: step => [breakable(oneLine(step.name, 200)), manyApps && element('small', step.app)],
    },
    figureColumn('Executions', step => step.units.length, number),
    knowsStatus && figureColumn('Failed', step => step.failed, failures),
    figureColumn('Queries p50', step => step.usualQueries, number),
    figureColumn('Queries p95', step => step.manyQueries, number),
    figureColumn('Time p50', step => step.usualTime, duration),
    figureColumn('Time p95', step => step.longTime, duration),
    figureColumn('Time in all', step => step.time, duration),
    ...(report.priced ? creditColumns(steps, step => step.credits) : []),
    {
      name: 'Dearest site',
      style: 'dearest',
      cell: ({ site }) => site && breakable(shortName(site)),
    },
  ].filter(Boolean);
}

function rowOf(columns, step, isChosen, page) {
  const choose = () =>
    go({ waterfall: fields.id.of(executions.first[slowExecution(step)]), stepPage: String(page) });
  const row = activeRow(columns, step, `step ${step.app} ${step.name}`, choose);
  withAttributes(row.querySelector('.handle'), { 'aria-pressed': isChosen });
  return row;
}

let last = { queries: null };

export const stepTable = {
  section: 'steps',
  uses: ['stepSort', 'stepPage', 'waterfall'],
  isPainted: true,
  draw({ queries, filters }, state) {
    if (queries !== last.queries) last = { queries, steps: stepsOf(queries) };
    const { steps } = last;
    if (steps.length === 0) return false;
    const columns = columnsOf(steps);
    const order = orderOf(columns, state.stepSort, '-Time in all');
    const sorted = sortedBy(order, steps);
    const wanted = state.waterfall ? figures.unit[queryWithId(state.waterfall)] : NaN;
    const place = sorted.findIndex(step => step.units.includes(wanted));
    const page = pageOf(sorted, place < 0 ? state.stepPage : 1 + place / PAGE, PAGE);
    const chosen = sorted[place] ?? page.items[0];
    addSites(page.items);
    drawTable(byId('step-table'), {
      columns,
      rows: page.items.map(step => rowOf(columns, step, step === chosen, page.page)),
      order,
      onSort: stepSort => go({ stepSort, stepPage: '', waterfall: '' }),
    });
    drawPager(byId('step-pager'), page, stepPage => go({ stepPage, waterfall: '' }));
    fill(
      byId('step-count'),
      counted(steps.length, 'step'),
      filters && ', from the whole executions that have a selected query',
    );
    drawWaterfall(chosen, place < 0 ? slowExecution(chosen) : wanted);
    return true;
  },
};
