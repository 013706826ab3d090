// The bars of the chart of cost, by their indexes. Only the whole ones can be compared.
import { report } from './data.js';
import { DAY, dateAndTime, dateOf, HOUR } from './format.js';

export const unit = report.periods.unit;
export const bounds = report.periods.bounds;
export const wholeBars = { from: report.periods.firstWhole, to: report.periods.endOfWhole };

/** How the address names a bar. */
export const barId = bar =>
  dateAndTime(bounds[bar]).slice(0, { hour: 16, day: 10, week: 10, month: 7 }[unit]);

export const barName = bar => (unit === 'week' ? 'the week of ' : '') + barId(bar);

export const barsName = ({ from, to }) =>
  to - from === 1 ? barName(from) : `${barName(from)} to ${barName(to - 1)}`;

/** Stretches differ in length, and so do months, so they are compared by their rates. */
export const RATE = unit === 'hour' ? 'an hour' : 'a day';

export const lengthOf = ({ from, to }) =>
  Math.round((bounds[to] - bounds[from]) / (unit === 'hour' ? HOUR : DAY));

export const weekdayOf = bar => new Date(dateOf(bounds[bar])).getUTCDay();
