// One execution of a step: what it sent, in order, on a clock that starts with its first query.
import { elapsedTicksOf } from './axis.js';
import { copyButton } from './copy.js';
import { fields, figures, hasFailed, key } from './data.js';
import { button, byId, element, fill, keepingEnd, withAttributes } from './dom.js';
import { executions, percentile, queriesOf } from './executions.js';
import { oneTabStop } from './focus.js';
import { countQueries, duration, number, oneLine, withMillis } from './format.js';
import { phaseLegend } from './phases.js';
import { reveal, showQueries } from './queries.js';
import { originOf } from './stacks.js';
import { go, NO_FILTERS } from './state.js';
import { Strip, timesOf } from './strip.js';
import { sumOf } from './sums.js';

const MOST_ROWS = 30;

const executionAt = (step, share) => percentile(step.units, share);

/** The slowest of all is often an accident, which the 95th percentile is not. */
export const slowExecution = step => executionAt(step, 0.95);

/** A loop is one row: all queries of one site and shape. So is whatever has no room. */
function rowsOf(queries) {
  const byKind = Map.groupBy(
    queries,
    query => `${key('site').codes[query]} ${figures.shape[query]}`,
  );
  const rows = [...byKind.values()].map(members => ({ members, sums: sumOf(members) }));
  if (rows.length <= MOST_ROWS) return rows;
  const ranked = rows.toSorted(
    (a, b) => b.sums.failed - a.sums.failed || b.sums.time - a.sums.time,
  );
  const members = ranked.splice(MOST_ROWS - 1).flatMap(row => row.members);
  ranked.sort((a, b) => a.sums.first - b.sums.first);
  return [...ranked, { members, sums: sumOf(members), isRest: true }];
}

/** A row leads to its query that failed, or else to its longest. */
function labelOf({ members, sums, isRest }) {
  if (isRest) return element('span.label', 'Quicker statements');
  const longest = members.reduce((a, b) => (figures.elapsed[b] > figures.elapsed[a] ? b : a));
  const query = members.find(hasFailed) ?? longest;
  return button(
    sums.failed > 0 ? 'button.label.bad' : 'button.label',
    `fall ${query}`,
    () => reveal(query),
    keepingEnd(oneLine(originOf(query), 200)),
    element(
      fields.inside.of(query) === null ? 'code' : 'code.inside',
      oneLine(fields.sql.of(query), 200),
    ),
  );
}

function laneOf(row) {
  const { count, time, failed } = row.sums;
  const summary = `${countQueries(count)}, ${duration(time)}${failed > 0 ? `, ${number(failed)} failed` : ''}`;
  return element(
    'div.lane',
    labelOf(row),
    row.strip.canvas(summary),
    element('span.amount', count > 1 && [element('b', countQueries(count)), ' · '], duration(time)),
  );
}

const lastFailed = step =>
  step.units
    .filter(unit => executions.failed[unit])
    .reduce((a, b) => (executions.first[b] > executions.first[a] ? b : a));

function choicesOf(step, unit) {
  const choices = [
    ['Median', executionAt(step, 0.5)],
    ['95th percentile', slowExecution(step)],
    ['Slowest', executionAt(step, 1)],
    step.failed > 0 && ['Last failed', lastFailed(step)],
  ];
  return choices.filter(Boolean).map(([name, other]) =>
    withAttributes(
      button(
        'button.plain',
        name,
        () => go({ waterfall: fields.id.of(executions.first[other]) }),
        name,
      ),
      { 'aria-pressed': other === unit },
    ),
  );
}

export function drawWaterfall(step, unit) {
  const queries = queriesOf(unit);
  const sums = sumOf(queries);
  const period = { from: sums.start, to: Math.max(sums.end, sums.start + 1) };
  const width = Math.max(1, byId('fall-ticks').clientWidth);
  const rows = rowsOf(queries);
  for (const row of rows) {
    row.strip = new Strip(width, period);
    for (const query of row.members) row.strip.add(query);
  }
  const trace = key('trace_id').of(sums.first);
  const list = () => showQueries({ ...NO_FILTERS, beside: fields.id.of(sums.first) });
  fill(byId('fall-name'), `One execution of ${oneLine(step.name, 200)}`);
  fill(byId('fall-choices'), step.units.length > 1 && choicesOf(step, unit));
  fill(
    byId('fall-summary'),
    `At ${withMillis(sums.start)} it sent ${countQueries(sums.count)}. `,
    `They took ${duration(executions.time[unit])} in Snowflake, and ${duration(sums.end - sums.start)} from first to last. `,
    button('button.link', 'fall queries', list, 'Show its queries'),
    ' ',
    trace && copyButton('trace_id', trace, 'Copy its trace ID'),
  );
  fill(byId('fall-ticks'), elapsedTicksOf(period.to - period.from, width));
  fill(byId('fall-lanes'), rows.map(laneOf));
  fill(byId('fall-legend'), phaseLegend(timesOf(rows.map(row => row.strip))));
  oneTabStop([...byId('fall-lanes').querySelectorAll('button')]);
}
