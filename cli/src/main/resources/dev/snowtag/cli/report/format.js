// Numbers and times as text.
import { report } from './data.js';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const UNKNOWN = '–';

const isKnown = value => value !== null && !Number.isNaN(value);
const wholeNumbers = new Intl.NumberFormat('en-US');

export const number = value => (isKnown(value) ? wholeNumbers.format(value) : UNKNOWN);
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;
export const countQueries = count => counted(count, 'query', 'queries');

export const partOf = (part, whole) => number(part) + (part < whole ? ` of ${number(whole)}` : '');
export const shareText = share =>
  share > 0 && share < 0.0005 ? '<0.1%' : `${(100 * share).toFixed(1)}%`;

export const cut = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);
export const oneLine = (text, length) =>
  cut((text ?? '').slice(0, 10 * length).replace(/\s+/g, ' '), length);

/** Writes amounts with two decimals, or with more where the largest of them is small. */
export function amountsUpTo(largest) {
  const wanted = largest > 0 ? 2 - Math.floor(Math.log10(largest)) : 2;
  const digits = Math.max(2, Math.min(wanted, 9));
  const format = new Intl.NumberFormat('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return value => (isKnown(value) ? format.format(value) : UNKNOWN);
}

export const amount = value => amountsUpTo(value)(value);
export const money = credits => (isKnown(credits) ? credits * report.price : null);

/** What credits cost, or nothing where there is no price. */
export const costing = credits => (report.price === null ? '' : amount(money(credits)));
export const creditsText = credits =>
  `${amount(credits)} credits${costing(credits) && ` (costing ${costing(credits)})`}`;

export function duration(millis) {
  if (!isKnown(millis)) return UNKNOWN;
  const seconds = Math.floor(millis / SECOND);
  const two = value => String(Math.floor(value) % 60).padStart(2, '0');
  if (seconds === 0) return `${Math.round(millis)} ms`;
  if (seconds < 60) return `${(Math.floor(millis / 100) / 10).toFixed(1)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${two(seconds)}s`;
  return `${number(Math.floor(seconds / 3600))}h ${two(seconds / 60)}m`;
}

// Swedish spells dates as ISO 8601 does.
const times = new Intl.DateTimeFormat('sv-SE', {
  timeZone: report.zone,
  dateStyle: 'short',
  timeStyle: 'medium',
});

export const dateAndTime = millis => times.format(millis);
export const dateOf = millis => dateAndTime(millis).slice(0, 10);
export const withMillis = millis =>
  `${dateAndTime(millis)}.${String(new Date(millis).getUTCMilliseconds()).padStart(3, '0')}`;

/** How far the report's clocks are ahead of UTC at this moment. */
export const zoneOffset = millis =>
  Date.parse(`${withMillis(millis).replace(' ', 'T')}Z`) - Math.trunc(millis) || 0;

export function span(from, to) {
  const sameDay = dateOf(from) === dateOf(to);
  return `${dateAndTime(from)} to ${dateAndTime(to).slice(sameDay ? 11 : 0)}`;
}
