// Who pays, and what grew.
import { COLOURS, costChart, periodName } from './costChart.js';
import { key, keys, report } from './data.js';
import { breakable, byId, choose, element, fill, percent, withStyle } from './dom.js';
import { amountsUpTo, money, number, oneLine } from './format.js';
import { hasIdle, idleRow, spendingBy } from './spending.js';
import { valueName } from './stacks.js';
import { go, where } from './state.js';
import { total } from './sums.js';
import { activeRow, drawPager, drawTable, orderOf, pageOf, plainRow, sortedBy } from './table.js';

const PAGE = 12;
const { compared } = report.periods;

/** The broadest key that tells the queries apart. */
const usualKey =
  ['team', 'app', 'site', 'query_tag', 'user_name', 'warehouse_name'].find(
    name => key(name).values.length > 2,
  ) ?? [...keys.keys(), 'app'][0];

const growth = row => row.after - row.before;

function growthCell(row, credits) {
  const size = credits(Math.abs(growth(row)));
  if (!/[1-9]/.test(size)) return element('span.quiet', 'none');
  const share =
    row.before > 0 ? `${number(Math.round((100 * Math.abs(growth(row))) / row.before))}%` : 'new';
  return growth(row) > 0
    ? element('span.bad', `+${size} (${share})`)
    : element('span', `−${size} (${share})`);
}

function columnsOf(name, whole, withGrowth) {
  const [credits, cost, cloud] = [whole.credits, money(whole.credits), whole.cloud].map(
    amountsUpTo,
  );
  const figure = (heading, rank, cell) => ({
    name: heading,
    style: 'figure',
    rank,
    cell,
    descending: true,
  });
  const share = row => percent(row.credits / whole.credits || 0);
  return [
    {
      name,
      style: 'name',
      cell: row => [row.style && element(`i.swatch.${row.style}`), breakable(row.name)],
    },
    {
      name: 'Share',
      style: 'gauge',
      cell: row => row !== whole && withStyle(element('div.share'), { '--share': share(row) }),
    },
    figure(
      'Queries',
      row => row.count,
      row => !row.isIdle && number(row.count),
    ),
    figure(
      'Credits',
      row => row.credits ?? -1,
      row => credits(row.credits),
    ),
    report.price !== null && figure('Cost', undefined, row => cost(money(row.credits))),
    withGrowth && figure('Growth', growth, row => growthCell(row, credits)),
    whole.cloud > 0 &&
      figure(
        'Cloud services',
        row => row.cloud,
        row => !row.isIdle && cloud(row.cloud),
      ),
  ].filter(Boolean);
}

function growthSummary(rows, whole) {
  const range = (from, to) =>
    to - from === 1 ? periodName(from) : `${periodName(from)} to ${periodName(to - 1)}`;
  const credits = amountsUpTo(whole.credits);
  const most = rows.reduce((a, b) => (growth(b) > growth(a) ? b : a));
  return [
    /[1-9]/.test(credits(Math.max(0, growth(most)))) &&
      element(
        'strong',
        `${most.name} grew most, from ${credits(most.before)} to ${credits(most.after)} credits. `,
      ),
    element(
      'span.quiet',
      `Growth sets ${range(compared[1], compared[2])} against ${range(compared[0], compared[1])}.`,
    ),
  ];
}

function rowsOf(name, selection) {
  const rows = spendingBy(key(name), selection).sort((a, b) => b.credits - a.credits);
  const charted = report.periods.bounds.length > 2;
  rows.forEach((row, place) => {
    row.name = oneLine(valueName(name, row.value), 300);
    row.colour = place < COLOURS ? place : undefined;
    row.style = charted && `series-${row.colour ?? 'rest'}`;
  });
  if (!hasIdle(selection)) return rows;
  return [...rows, Object.assign(idleRow(), { name: '(idle)', style: charted && 'series-idle' })];
}

function totalOf(rows) {
  const sum = figure => rows.reduce((all, row) => all + row[figure], 0);
  return Object.assign(total(rows), { name: 'Total', before: sum('before'), after: sum('after') });
}

byId('cost-key').onchange = event => go({ by: event.target.value, costPage: '' });

export const cost = {
  section: 'cost',
  uses: ['by', 'costSort', 'costPage'],
  draw(selection, state) {
    if (!report.priced) return false;
    const name = keys.has(state.by) ? state.by : usualKey;
    const rows = rowsOf(name, selection);
    const whole = totalOf(rows);
    // A filter by time would cut the two stretches unevenly.
    const withGrowth = compared !== null && state.period === null;
    const columns = columnsOf(name, whole, withGrowth);
    choose(byId('cost-key'), [...new Set([name, ...keys.keys()])].sort(), name);
    fill(byId('cost-chart'), costChart(key(name), rows, selection));
    fill(byId('growth'), withGrowth && growthSummary(rows, whole));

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
    fill(
      byId('cost-notes'),
      report.costNotes.join(' '),
      selection.filters && report.hasIdle && ' Idle time is left out while a filter is on.',
      state.period && ' A query that crosses an end of the chosen time counts whole.',
    );
    return true;
  },
};
