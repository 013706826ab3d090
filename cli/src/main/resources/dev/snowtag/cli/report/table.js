// Tables whose rows can be chosen, sorted and paged.
import { report } from './data.js';
import { button, element, enabledIf, fill, onClick, repeatable, withAttributes } from './dom.js';
import { oneTabStop } from './focus.js';
import { amountsUpTo, money, number } from './format.js';

// A column has a `name`, a `style` (its cells' classes) and `cell(item)`. One that sorts also has
// `rank(item)`, and `descending` if its largest should come first.

/** A column of numbers. `format` gets the number, and the item. */
export const figureColumn = (name, rank, format) => ({
  name,
  style: 'figure',
  rank,
  cell: item => format(rank(item), item),
  descending: true,
});

/** A column of credits and, where there is a price, one of money, with the decimals that suit these items. */
export function creditColumns(items, creditsOf) {
  const most = items.reduce((largest, item) => Math.max(largest, creditsOf(item) || 0), 0);
  const cost = amountsUpTo(money(most));
  return [
    figureColumn('Credits', creditsOf, amountsUpTo(most)),
    report.price !== null && {
      name: 'Cost',
      style: 'figure',
      cell: item => cost(money(creditsOf(item))),
    },
  ].filter(Boolean);
}

function cellOf(column, ...content) {
  return withAttributes(element(`td.${column.style}`, content), { 'data-name': column.name });
}

export const plainRow = (columns, item) =>
  element(
    'tr',
    columns.map(column => cellOf(column, column.cell(item))),
  );

/** A row that acts on a click anywhere in it. For the keyboard, its first cell is a button. */
export function activeRow(columns, item, identity, action) {
  const row = plainRow(columns, item);
  const handle = button('button.handle', identity, () => {}, [...row.firstChild.childNodes]);
  fill(row.firstChild, handle);
  row.className = 'active';
  return onClick(row, () => {
    handle.focus({ preventScroll: true });
    action();
  });
}

/** Reads a choice such as `Took` or `-Took`, where the minus asks for the largest first. */
export function orderOf(columns, choice, usual) {
  const find = text =>
    columns.find(column => column.rank && column.name === text.replace(/^-/, ''));
  const known = find(choice) ? choice : usual;
  return { column: find(known), descending: known.startsWith('-') };
}

export const sortedBy = ({ column, descending }, items) =>
  items.toSorted((a, b) => (column.rank(a) - column.rank(b)) * (descending ? -1 : 1));

function heading(table, column, order, onSort) {
  const cell = withAttributes(element(`th.${column.style}`), { scope: 'col' });
  if (!column.rank) {
    fill(cell, column.name);
    return cell;
  }
  const sorted = column === order.column;
  const descending = sorted ? !order.descending : column.descending;
  const sort = () => onSort((descending ? '-' : '') + column.name);
  fill(cell, repeatable('button', `${table.id} by ${column.name}`, sort, column.name));
  if (sorted) cell.setAttribute('aria-sort', order.descending ? 'descending' : 'ascending');
  return cell;
}

export function drawTable(table, { columns, rows, footer, order, onSort }) {
  fill(
    table,
    element(
      'thead',
      element(
        'tr',
        columns.map(column => heading(table, column, order, onSort)),
      ),
    ),
    element('tbody', rows),
    footer && element('tfoot', footer),
  );
  oneTabStop([...table.querySelectorAll('.handle')]);
}

/** The items on a page, of which the first is 1. A page past either end is the nearest one. */
export function pageOf(items, wanted, size) {
  const last = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(Math.max(Math.floor(wanted) || 1, 1), last);
  const from = (page - 1) * size;
  return { page, last, from, count: items.length, items: [...items.slice(from, from + size)] };
}

export function drawPager(pager, { page, last, from, count, items }, onPage) {
  const turn = (name, to) =>
    enabledIf(
      to >= 1 && to <= last,
      repeatable('button.plain', `${pager.id} ${name}`, () => onPage(String(to)), name),
    );
  const shown = `${number(from + 1)} to ${number(from + items.length)} of ${number(count)}`;
  fill(
    pager,
    last > 1 && [element('span', shown), turn('Previous', page - 1), turn('Next', page + 1)],
  );
}
