// Who pays, and what grew.
import { RATE } from './bars.js';
import { costChart, styleOf } from './costChart.js';
import { key, keys, report } from './data.js';
import { breakable, byId, choose, element, fill, percent, withStyle } from './dom.js';
import { amountsUpTo, number, shareText } from './format.js';
import {
  canCompare,
  chosenComparison,
  chosenSentence,
  comparisonControls,
  findRise,
  foundSentences,
} from './growth.js';
import { addRates, spendingBy } from './spending.js';
import { go, where } from './state.js';
import { total } from './sums.js';
import {
  activeRow,
  creditColumns,
  drawPager,
  drawTable,
  figureColumn,
  orderOf,
  pageOf,
  plainRow,
  sortedBy,
} from './table.js';

const PAGE = 12;

/** The broadest key that tells the queries apart. */
const usualKey =
  ['team', 'app', 'site', 'query_tag', 'user_name', 'warehouse_name'].find(
    name => key(name).values.length > 2,
  ) ?? [...keys.keys(), 'app'][0];

const growth = row => row.after - row.before;

function growthCell(row, rate) {
  const size = rate(Math.abs(growth(row)));
  if (!/[1-9]/.test(size)) return element('span.quiet', 'none');
  const share =
    row.before > 0 ? `${number(Math.round((100 * Math.abs(growth(row))) / row.before))}%` : 'new';
  return `${growth(row) > 0 ? '+' : '−'}${size} (${share})`;
}

function shareCell(share) {
  const gauge = withStyle(element('i'), { '--share': percent(share) });
  return element('div.share', gauge, element('span', shareText(share)));
}

function columnsOf(name, whole, withGrowth) {
  const [rate, cloud] = [Math.max(whole.before, whole.after), whole.cloud].map(amountsUpTo);
  return [
    {
      name,
      style: 'name',
      cell: row => [row.style && element(`i.swatch.${row.style}`), breakable(row.name)],
    },
    {
      name: 'Share',
      style: 'gauge',
      cell: row =>
        row !== whole && row.credits !== null && shareCell(row.credits / whole.credits || 0),
    },
    figureColumn(
      'Queries',
      row => row.count,
      (count, row) => !row.isIdle && number(count),
    ),
    ...creditColumns([whole], row => row.credits),
    withGrowth && figureColumn(`Growth ${RATE}`, growth, (_, row) => growthCell(row, rate)),
    whole.cloud > 0 &&
      figureColumn(
        'Cloud services',
        row => row.cloud,
        (credits, row) => !row.isIdle && cloud(credits),
      ),
  ].filter(Boolean);
}

function totalOf(rows) {
  const sum = figure => rows.reduce((all, row) => all + row[figure], 0);
  return Object.assign(total(rows), { name: 'Total', before: sum('before'), after: sum('after') });
}

/** Whatever the key, the site is what a person has to open. */
function risesOf(name, rows, selection) {
  const sites = () => spendingBy('site', key('site'), selection).filter(row => row.value);
  return [
    findRise(name, key(name), rows, selection),
    name !== 'site' && findRise('site', key('site'), sites(), selection),
  ].filter(Boolean);
}

function drawRows(name, rows, whole, withGrowth, state) {
  const columns = columnsOf(name, whole, withGrowth);
  const order = orderOf(columns, state.costSort, '-Credits');
  const page = pageOf(sortedBy(order, rows), state.costPage, PAGE);
  const choice = row => () => go(where([name, row.value]));
  drawTable(byId('cost-table'), {
    columns,
    rows: page.items.map(row =>
      row.isIdle
        ? plainRow(columns, row)
        : activeRow(columns, row, `cost ${row.code}`, choice(row)),
    ),
    footer: plainRow(columns, whole),
    order,
    onSort: costSort => go({ costSort, costPage: '' }),
  });
  drawPager(byId('cost-pager'), page, costPage => go({ costPage }));
}

byId('cost-key').onchange = event => go({ by: event.target.value, costPage: '' });

export const cost = {
  section: 'cost',
  uses: ['by', 'before', 'after', 'costSort', 'costPage'],
  draw(selection, state) {
    if (!report.priced) return false;
    const name = keys.has(state.by) ? state.by : usualKey;
    const rows = spendingBy(name, key(name), selection);
    rows.forEach((row, place) => {
      row.style = styleOf(row, place);
    });
    // A filter by time would cut the two stretches unevenly.
    const compares = canCompare && selection.period === null;
    const chosen = compares ? chosenComparison(state) : null;
    const rises = compares && !chosen ? risesOf(name, rows, selection) : [];
    const comparison = chosen ?? rises[0] ?? null;
    if (comparison) addRates(key(name), rows, selection, comparison);
    const whole = totalOf(rows);

    choose(byId('cost-key'), [...new Set([name, ...keys.keys()])].sort(), name);
    fill(
      byId('growth'),
      compares && (chosen ? chosenSentence(name, rows, whole, chosen) : foundSentences(rises)),
    );
    fill(byId('comparison'), compares && comparisonControls(comparison, chosen !== null));
    fill(byId('cost-chart'), costChart(key(name), rows, selection, comparison));
    drawRows(name, rows, whole, comparison !== null, state);
    fill(
      byId('cost-notes'),
      report.costNotes.join(' '),
      selection.filters && report.hasIdle && ' Idle time is left out while a filter is on.',
      selection.period && ' A query that crosses an end of the chosen time counts whole.',
    );
    return true;
  },
};
