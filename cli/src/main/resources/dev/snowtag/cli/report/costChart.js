// Credits over time: a bar for each period, stacked by the dearest values of the key.
import { report } from './data.js';
import { button, element, percent, withAttributes, withStyle } from './dom.js';
import { oneTabStop, rowKeys } from './focus.js';
import { amountsUpTo, dateAndTime, dateOf } from './format.js';
import { eachCharge } from './spending.js';
import { go } from './state.js';
import { withTooltip } from './tooltip.js';

const { unit, bounds } = report.periods;

const MOST_LABELS = 8;

/** How many values get a colour of their own. */
export const COLOURS = 6;

export function periodName(period) {
  const start = bounds[period];
  return {
    hour: dateAndTime(start).slice(0, 16),
    day: dateOf(start),
    week: `week of ${dateOf(start)}`,
    month: dateOf(start).slice(0, 7),
  }[unit];
}

function seriesOf(column, rows, selection) {
  const series = ({ style, name }) => ({
    style,
    name,
    credits: new Float64Array(bounds.length - 1),
  });
  const coloured = rows.filter(row => row.colour !== undefined);
  const all = [...coloured.map(series), series({ style: 'series-rest', name: 'Others' })];
  const placeByCode = new Uint8Array(column.values.length).fill(coloured.length);
  coloured.forEach((row, place) => {
    placeByCode[row.code] = place;
  });
  eachCharge(selection, (query, period, credits) => {
    all[placeByCode[column.codes[query]]].credits[period] += credits;
  });
  const idle = rows.find(row => row.isIdle);
  return idle ? [...all, { ...series(idle), credits: idle.idleByPeriod }] : all;
}

/** Names some bars, evenly spread. A narrow screen shows fewer. */
function labelsOf(count) {
  const step = Math.ceil(count / MOST_LABELS);
  const labels = [];
  for (let period = Math.floor(step / 2); period < count - (step - 1) / 2; period += step) {
    const name =
      unit === 'hour' ? periodName(period).slice(11) : periodName(period).replace('week of ', '');
    labels.push(withStyle(element('span', name), { left: percent((period + 0.5) / count) }));
  }
  return labels;
}

export function costChart(column, rows, selection) {
  if (bounds.length < 3) return null;
  const series = seriesOf(column, rows, selection);
  const totals = bounds
    .slice(1)
    .map((_, period) => series.reduce((sum, each) => sum + each.credits[period], 0));
  const most = Math.max(...totals);
  if (most === 0) return null;
  const credits = amountsUpTo(most);
  const bars = totals.map((total, period) => {
    const parts = series.filter(each => each.credits[period] > 0);
    const lines = [
      `${periodName(period)}: ${credits(total)} credits`,
      ...parts.map(each => `${each.name}: ${credits(each.credits[period])}`),
    ];
    const bar = button(
      'button.bar',
      `bar ${period}`,
      () => go({ period: { from: bounds[period], to: bounds[period + 1] } }),
      parts.map(each =>
        withStyle(element(`i.${each.style}`), { height: percent(each.credits[period] / most) }),
      ),
    );
    return withTooltip(withAttributes(bar, { 'aria-label': lines.join('; ') }), () => lines);
  });
  oneTabStop(bars, rowKeys);
  return [
    element('p.quiet', `${credits(most)} credits ${unit === 'hour' ? 'an' : 'a'} ${unit}`),
    withAttributes(element('div.bars', bars), {
      role: 'group',
      'aria-label': `Credits by ${unit}`,
    }),
    element('div.bar-labels', labelsOf(totals.length)),
  ];
}
