// The timeline: a lane for each site of a run, or for each run or application where there are more.
import { ticksOf } from './axis.js';
import { end, fields, figures, hasFailed, key } from './data.js';
import { button, byId, element, fill, withAttributes, withStyle } from './dom.js';
import { oneTabStop } from './focus.js';
import { countQueries, duration, number, oneLine, withMillis } from './format.js';
import { describePhases, PHASES, phaseLegend, split } from './phases.js';
import { reveal } from './queries.js';
import { originOf, valueName } from './stacks.js';
import { go, where } from './state.js';
import { Strip } from './strip.js';
import { keep, namesOf, sumsBy, total } from './sums.js';
import { hideTooltip, showTooltip } from './tooltip.js';
import { drawZoom, zoomOnDrag } from './zoom.js';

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

function rowOf(lane, colourOf) {
  const sums = total(lane.groups);
  const style = sums.failed > 0 ? 'label.bad' : 'label';
  const label = lane.filter
    ? button(`button.${style}`, `lane ${lane.filter}`, () => go(where(lane.filter)), lane.name)
    : element(`span.${style}`, lane.name);
  const summary = [
    countQueries(sums.count),
    describePhases(lane.strip.times),
    sums.failed > 0 && `${number(sums.failed)} failed`,
  ];
  lane.canvas = withAttributes(element('canvas'), {
    role: 'img',
    'aria-label': summary.filter(Boolean).join('; '),
  });
  lane.strip.paint(lane.canvas, colourOf);
  return element('div.lane', withAttributes(label, { title: lane.name }), lane.canvas);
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
  showsNothing: state => state.period !== null,
  draw({ queries }, state) {
    const name = laneKey(queries);
    const { codes, values } = key(name);
    const groups = sumsBy(key(name), queries);
    const all = total(groups);
    const period = state.period ?? { from: all.start, to: Math.max(all.end, all.start + 1) };
    const lanes = lanesOf(name, groups, queries);
    withStyle(plot.parentElement, {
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

    const style = getComputedStyle(plot);
    const colours = new Map(
      ['failed', ...PHASES.map(phase => phase.style)].map(each => [
        each,
        style.getPropertyValue(`--${each}`),
      ]),
    );
    fill(
      byId('lanes'),
      lanes.map(lane => rowOf(lane, each => colours.get(each))),
    );
    oneTabStop([...byId('lanes').querySelectorAll('button')]);
    fill(byId('ticks'), [...ticksOf(period, width)]);
    const times = PHASES.map((_, phase) =>
      lanes.reduce((sum, lane) => sum + lane.strip.times[phase], 0),
    );
    fill(
      byId('legend'),
      phaseLegend(times),
      all.failed > 0 && element('li', element('i.pin'), 'Failed'),
    );
    drawZoom(period, state.period !== null);
    return true;
  },
};
