// The table of queries, a page at a time. A row opens to all that is known of its query.
import { everyQuery, fields, figures, hasFailed, key, queryWithId, report } from './data.js';
import { detailOf } from './detail.js';
import { breakable, byId, element, fill, withAttributes } from './dom.js';
import { jumpTo, jumpToSection } from './focus.js';
import { dateOf, duration, number, oneLine, withMillis } from './format.js';
import { selectionOf } from './selection.js';
import { originOf } from './stacks.js';
import { currentState, go, NO_FILTERS } from './state.js';
import { statusBadge } from './status.js';
import { keep, marked, namesOf } from './sums.js';
import {
  activeRow,
  creditColumns,
  drawPager,
  drawTable,
  figureColumn,
  orderOf,
  pageOf,
} from './table.js';

const PAGE = 50;

const oneDay = dateOf(figures.start[0]) === dateOf(figures.start.at(-1));
const manyRuns = ['app', 'run'].some(name => namesOf(key(name), everyQuery).length > 1);

const COLUMNS = [
  {
    name: 'Started',
    style: 'time',
    cell: query => withMillis(figures.start[query]).slice(oneDay ? 11 : 0, oneDay ? 23 : 19),
    rank: query => query,
  },
  {
    name: 'Status',
    style: 'outcome',
    cell: query => statusBadge(fields.status.of(query)),
    rank: query => (hasFailed(query) ? 2 : Number(fields.status.of(query) !== 'ok')),
    descending: true,
  },
  figureColumn('Took', query => figures.elapsed[query], duration),
  figureColumn('Rows', query => figures.rows[query], number),
  ...(report.priced ? creditColumns(everyQuery, query => figures.credits[query]) : []),
  {
    name: 'Site',
    style: 'origin',
    cell: query => [
      element('span', breakable(oneLine(originOf(query), 200))),
      manyRuns &&
        element('small', [key('app').of(query), key('run').of(query)].filter(Boolean).join(' · ')),
    ],
  },
  {
    name: 'SQL',
    style: 'sql',
    cell: query => [
      element(
        fields.inside.of(query) === null ? 'code' : 'code.inside',
        oneLine(fields.sql.of(query), 250),
      ),
      hasFailed(query) && element('small.bad', oneLine(fields.error.of(query), 250)),
    ],
  },
];

/** Every query in an order, which is kept, so that a new filter need not sort again. */
const orders = new Map();

function everyQueryIn({ column, descending }) {
  const name = `${column.name} ${descending}`;
  if (!orders.has(name)) {
    const ranks = new Float64Array(everyQuery.length).map((_, query) => {
      const rank = column.rank(query) * (descending ? -1 : 1);
      return Number.isNaN(rank) ? Number.MAX_VALUE : rank;
    });
    orders.set(
      name,
      everyQuery.slice().sort((a, b) => ranks[a] - ranks[b] || a - b),
    );
  }
  return orders.get(name);
}

function sorted(queries, order) {
  if (order.column === COLUMNS[0]) return order.descending ? queries.slice().reverse() : queries;
  const selected = marked(queries);
  return keep(everyQueryIn(order), query => selected[query]);
}

function rowAndDetail(query, open, page) {
  const id = fields.id.of(query);
  const isOpen = open.includes(id);
  const toggle = () =>
    go({ page: String(page), open: isOpen ? open.filter(each => each !== id) : [...open, id] });
  const row = activeRow(COLUMNS, query, `query ${query}`, toggle);
  withAttributes(row.querySelector('.handle'), { 'aria-expanded': isOpen });
  const detail =
    isOpen && withAttributes(element('td', detailOf(query)), { colspan: COLUMNS.length });
  return [row, detail && element('tr.detail', detail)];
}

export const queryTable = {
  section: 'queries',
  uses: ['sort', 'page', 'open'],
  draw({ queries }, state) {
    const order = orderOf(COLUMNS, state.sort, 'Started');
    const list = sorted(queries, order);
    const place = state.open.length > 0 ? list.indexOf(queryWithId(state.open[0])) : -1;
    const page = pageOf(list, place < 0 ? state.page : 1 + place / PAGE, PAGE);
    drawTable(byId('query-table'), {
      columns: COLUMNS,
      rows: page.items.map(query => rowAndDetail(query, state.open, page.page)),
      order,
      onSort: sort => go({ sort, page: '', open: [] }),
    });
    const turn = to => go({ page: to, open: [] });
    drawPager(byId('query-pager'), page, turn);
    drawPager(byId('query-pager-below'), page, to => {
      turn(to);
      jumpToSection('queries');
    });
    fill(byId('query-count'), number(queries.length));
    return true;
  },
};

export function jumpToOpenQuery() {
  const handle = byId('query-table').querySelector('[aria-expanded=true]');
  if (handle) jumpTo(handle);
}

/** Opens a query, and takes the reader to it. If the filters hide it, they go. */
export function reveal(query) {
  const hidden = !selectionOf(currentState()).queries.includes(query);
  go({ ...(hidden && NO_FILTERS), open: [fields.id.of(query)] });
  jumpToOpenQuery();
}

export function showQueries(filters) {
  go(filters);
  jumpToSection('queries');
}
