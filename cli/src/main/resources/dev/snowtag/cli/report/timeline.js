// The timeline: a lane for each site of a run, or for each run or application where there are more.
import { ticksOf } from './axis.js';
import { end, fields, figures, hasFailed, key } from './data.js';
import { button, byId, element, fill, keepingEnd, withAttributes, withStyle } from './dom.js';
import { oneTabStop } from './focus.js';
import { countQueries, duration, number, oneLine, partOf, withMillis } from './format.js';
import { describePhases, phaseLegend, split } from './phases.js';
import { reveal } from './queries.js';
import { originOf, valueName } from './stacks.js';
import { go, where } from './state.js';
import { Strip, timesOf } from './strip.js';
import { keep, namesOf, sumsBy, total } from './sums.js';
import { hideTooltip, showTooltip } from './tooltip.js';
import { wholeRun } from './wholeRuns.js';
import { drawZoom, wholeReport, zoomOnDrag } from './zoom.js';

const MOST_LANES = 16;
const plot = byId('plot');

/** What is on the screen, for the pointer to look up. */
let shown;

function laneKey(queries) {
  const count = name => namesOf(key(name), queries).length;
  const runs = count('run');
  if (runs > 1 && runs <= MOST_LANES) return 'run';
  if (count('app') > 1) return 'app';
  return ['site', 'query_tag', 'warehouse_name'].find(name => count(name) > 0) ?? 'app';
}

function laneName(name, group, queries) {
  if (group.value === null) {
    const roots = namesOf(
      fields.root,
      keep(queries, query => key(name).codes[query] === 0),
    );
    if (roots.length === 1) return roots[0];
  }
  const app = name === 'run' && group.value !== null && key('app').of(group.first);
  return (app ? `${app} · ` : '') + valueName(name, group.value);
}

/** Lanes that failed or took longest keep their names; the rest share one. */
function lanesOf(name, groups, queries) {
  const ranked = groups.toSorted((a, b) => (b.failed > 0) - (a.failed > 0) || b.time - a.time);
  const rest = groups.length > MOST_LANES ? ranked.splice(MOST_LANES - 1) : [];
  const lanes = ranked
    .sort((a, b) => a.first - b.first)
    .map(group => ({
      name: laneName(name, group, queries),
      groups: [group],
      filter: [name, group.value],
    }));
  return rest.length > 0
    ? [...lanes, { name: `${number(rest.length)} others`, groups: rest }]
    : lanes;
}

function rowOf(lane) {
  const sums = total(lane.groups);
  const style = sums.failed > 0 ? 'label.bad' : 'label';
  const label = lane.filter
    ? button(
        `button.${style}`,
        `lane ${lane.filter}`,
        () => go(where(lane.filter)),
        keepingEnd(lane.name),
      )
    : element(`span.${style}`, lane.name);
  const summary = [
    countQueries(sums.count),
    describePhases(lane.strip.times),
    sums.failed > 0 && `${number(sums.failed)} failed`,
  ];
  lane.canvas = lane.strip.canvas(summary.filter(Boolean).join('; '));
  return element(
    'div.lane',
    withAttributes(label, { title: lane.name }),
    lane.canvas,
    element('span.amount', lane.amount),
  );
}

/** A lane that is named for a run says so where it has only a part of it. */
function amountOf(lane, name) {
  const { count, time } = total(lane.groups);
  const whole = name === 'run' && lane.filter?.[1] ? wholeRun(lane.filter[1]).count : count;
  return `${partOf(count, whole)} ${whole === 1 ? 'query' : 'queries'} · ${duration(time)}`;
}

/** An end that is open, or lies beyond the report, is the report's own. */
function periodToShow(period, all) {
  const [from, to] = period
    ? [Math.max(period.from, wholeReport.start), Math.min(period.to, wholeReport.end)]
    : [all.start, all.end];
  return { from, to: Math.max(to, from + 1) };
}

function timeAt(clientX) {
  const { left, width } = plot.getBoundingClientRect();
  const { from, to } = shown.period;
  return from + Math.max(0, Math.min((clientX - left) / width, 1)) * (to - from);
}

/** Of the queries under the pointer, a failed one, else the shortest. */
function queryAt({ clientX, clientY }) {
  const lane = shown.lanes.findIndex(({ canvas }) => {
    const { top, bottom } = canvas.getBoundingClientRect();
    return clientY >= top && clientY <= bottom;
  });
  const [from, to] = [timeAt(clientX - 4), timeAt(clientX + 4)];
  const near = keep(
    shown.queries,
    query => figures.start[query] <= to && end(query) >= from && shown.laneOf(query) === lane,
  );
  const rank = query => (hasFailed(query) ? -1 : figures.elapsed[query]);
  return near.length === 0 ? null : near.reduce((a, b) => (rank(b) < rank(a) ? b : a));
}

plot.onpointermove = event => {
  const query = event.buttons === 0 ? queryAt(event) : null;
  if (query === null) return hideTooltip();
  return showTooltip(event, [
    oneLine(originOf(query), 200),
    `${withMillis(figures.start[query])}, ${duration(figures.elapsed[query])}`,
    describePhases(split(query, [])),
    oneLine(fields.error.of(query), 200),
    oneLine(fields.sql.of(query), 200),
  ]);
};
plot.onpointerleave = hideTooltip;

zoomOnDrag(plot, timeAt, event => {
  const query = queryAt(event);
  if (query !== null) reveal(query);
});

export const timeline = {
  section: 'timeline',
  // It stays, so that the reader can move on from a stretch in which nothing ran.
  showsNothing: ({ period }) =>
    period !== null &&
    period.from < wholeReport.end &&
    period.to > Math.max(period.from, wholeReport.start),
  isPainted: true,
  draw(selection) {
    const { queries } = selection;
    const name = laneKey(queries);
    const { codes, values } = key(name);
    const groups = sumsBy(key(name), queries);
    const all = total(groups);
    const period = periodToShow(selection.period, all);
    const lanes = lanesOf(name, groups, queries);
    for (const lane of lanes) lane.amount = amountOf(lane, name);
    withStyle(plot.parentElement, {
      '--figures': Math.max(0, ...lanes.map(lane => lane.amount.length)),
      '--longest': Math.max(0, ...lanes.map(lane => lane.name.length)),
    });
    const width = Math.max(1, plot.clientWidth);
    const laneByCode = new Uint8Array(values.length);
    lanes.forEach((lane, index) => {
      lane.strip = new Strip(width, period);
      for (const group of lane.groups) laneByCode[group.code] = index;
    });
    const laneOf = query => laneByCode[codes[query]];
    for (let i = 0; i < queries.length; i++) lanes[laneOf(queries[i])].strip.add(queries[i]);
    shown = { queries, period, lanes, laneOf };

    fill(byId('lanes'), lanes.map(rowOf));
    oneTabStop([...byId('lanes').querySelectorAll('button')]);
    fill(byId('ticks'), [...ticksOf(period, width)]);
    fill(
      byId('legend'),
      phaseLegend(timesOf(lanes.map(lane => lane.strip))),
      all.failed > 0 && element('li', element('i.pin'), 'Failed'),
    );
    drawZoom(period, selection.period !== null);
    return true;
  },
};
